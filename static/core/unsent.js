// Choices on their way to the server: exam answers, live answers and table-test marks. Each stays in the browser until
// the server has taken or refused it, and is sent from any page of its own person's. It carries the time when it was
// made, so the server never puts it over a newer one. Each reply is announced by a "replied" event.
"use strict";

const unsent = (() => {
  const PREFIX = "unsent ";
  const RETRY_AFTER = 2000;
  const KEPT_FOR = 14 * 24 * 3600 * 1000;
  const waiting = new Map();
  let queue = Promise.resolve();
  let retry;
  let drawn = null;
  let clockAhead = 0;
  let lastTime = 0;

  const keyOf = (choice) => `${PREFIX}${choice.person} ${choice.subject}`;
  const stored = (key) => JSON.parse(localStorage.getItem(key));

  // By the server's clock, so that two devices agree.
  function timeNow() {
    lastTime = Math.max(Date.now() + clockAhead, lastTime + 1);
    return lastTime;
  }

  // It replaces any earlier choice on the same subject.
  function keep(address, fields, subject = address) {
    const choice = { person: drawn.dataset.person, subject, address, fields: String(fields), at: timeNow() };
    waiting.set(subject, choice);
    localStorage.setItem(keyOf(choice), JSON.stringify(choice));
  }

  function forget(subject) {
    const choice = waiting.get(subject);
    waiting.delete(subject);
    // Another tab may have kept a newer one.
    if (choice && stored(keyOf(choice))?.at <= choice.at) localStorage.removeItem(keyOf(choice));
  }

  // Returns whether the server answered.
  async function post(choice) {
    const body = new URLSearchParams(choice.fields);
    body.set("csrf_token", drawn.dataset.csrf);
    body.set("chosen_at", choice.at);
    const response = await fetchInTime(choice.address, { method: "POST", body, headers: DIRECT });
    if (response.status === SIGNED_OUT) return false;
    const isData = response.headers.get("Content-Type") === "application/json";
    const reply = isData ? await response.json() : {};
    const page = isData ? null : parsePage(await response.text());
    // A 400 is about this page's token, and not about the choice.
    if (page && (!isWorthShowing(page, response.status) || response.status === 400)) {
      sayNotSent(page);
      return false;
    }
    if (waiting.get(choice.subject) !== choice) return true;
    if (!reply.send_again) forget(choice.subject);
    const isLost = !response.ok && !reply.send_again;
    const cause = isLost && (reply.cause ?? page?.querySelector("#cause, #refusal")?.textContent);
    const detail = { choice, saved: response.ok && !reply.overtaken, cause, reply, page };
    // A page that explains a refusal itself prevents the default.
    if (document.dispatchEvent(new CustomEvent("replied", { detail, cancelable: true })) && cause) {
      document.querySelector("#not-kept span").textContent = cause;
      document.querySelector("#not-kept").hidden = false;
    }
    return true;
  }

  async function postAll() {
    clearTimeout(retry);
    if (!waiting.size || !drawn) return;
    try {
      let answered = true;
      for (const choice of [...waiting.values()]) answered = (await post(choice)) && answered;
      if (answered) document.querySelector("#not-sent").hidden = true;
    } catch {
      sayNotSent();
    }
    if (waiting.size) retry = setTimeout(send, RETRY_AFTER);
  }

  function send() {
    queue = queue.then(postAll);
    return queue;
  }

  // Take up what a reload, a closed tab or a sign-in left behind.
  document.addEventListener("page", () => {
    const arrived = document.querySelector("[data-person]");
    if (arrived?.dataset.person !== drawn?.dataset.person) waiting.clear();
    if (arrived && arrived !== drawn) clockAhead = arrived.dataset.now - Date.now();
    drawn = arrived;
    if (!drawn) return;
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const choice = stored(key);
      const isKnown = waiting.get(choice.subject)?.at >= choice.at;
      if (drawn.dataset.now - choice.at > KEPT_FOR) localStorage.removeItem(key);
      else if (choice.person === drawn.dataset.person && !isKnown) waiting.set(choice.subject, choice);
    }
    send();
  });
  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);

  const under = (address) => [...waiting.values()].filter((choice) => `${choice.address}/`.startsWith(`${address}/`));
  return { keep, forget, send, timeNow, under };
})();
