// Following a live round: polling for its version, and sending an answer until it has arrived.
"use strict";

{
  const POLL_EVERY = 700;
  const PATIENCE = 4000;
  const GRACE = 1000;
  const find = (selector) => document.querySelector(selector);
  // Its token makes a second sending harmless.
  let unsent = null;
  let failures = 0;

  async function send() {
    const [answer, page] = [unsent, document.body];
    await visit(answer.address, { body: answer.body, replace: true, stay: true });
    if (document.body !== page && unsent === answer) unsent = null;
  }

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.matches("[data-live-answer]")) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(event.target));
    if (event.submitter?.name) body.append(event.submitter.name, event.submitter.value);
    unsent = { address: event.target.action, body };
    send();
  });

  // The projector reveals by itself, a moment late so that a tap on the last second has arrived.
  document.addEventListener("time-up", () => {
    const reveal = find(".is-live #next");
    setTimeout(() => reveal?.isConnected && reveal.click(), GRACE);
  });

  async function poll(round) {
    const response = await fetchInTime(round.dataset.polls, {}, PATIENCE);
    if (!round.isConnected) return;
    // Signed out, or taken out of the class: the page itself says which.
    if (response.status === 404) return visit(location.pathname, { replace: true });
    const { version, turnout } = await response.json();
    if (failures) find("#not-sent").hidden = true;
    failures = 0;
    if (unsent) await send();
    else if (version > Number(round.dataset.version)) await visit(location.pathname, { replace: true });
    else if (turnout && find("#turnout") && find("#turnout").textContent !== turnout)
      find("#turnout").textContent = turnout;
  }

  async function follow() {
    const round = find("[data-version]");
    if (round && !document.hidden) await poll(round).catch(() => ++failures > 2 && sayNotSent());
    setTimeout(follow, POLL_EVERY);
  }
  follow();
}
