// Saving an exam's answers as they are made, and keeping in step with the server's clock.
// It needs no htmx: classrooms are often offline.
"use strict";

{
  const POLL_EVERY = 5000;
  const TYPING_PAUSE = 300;
  const find = (selector) => document.querySelector(selector);

  // The question on screen: its form, its fields as they were when blank and as the server holds them.
  let open = null;
  // A question put aside while the clock is stopped, with whatever was half done on it.
  let putAside = null;
  let heardAt = Date.now();

  const fieldsOf = (form) => new URLSearchParams(new FormData(form)).toString();
  const isUnsaved = () => Boolean(open) && (open.inDoubt || fieldsOf(open.form) !== (open.saved ?? open.blank));

  function label() {
    if (!open) return;
    const { mark, skip, saved } = open;
    mark.dataset.state = isUnsaved() ? "unsaved" : saved ? "saved" : "blank";
    mark.textContent = mark.dataset[mark.dataset.state];
    if (skip && saved) skip.textContent = skip.dataset.saved;
  }

  document.addEventListener("page", () => {
    const [form, mark] = [find("[data-saves-itself]"), find("#saved")];
    open = form && { form, mark, skip: find("#skip") };
    if (open && mark.dataset.state !== "unsaved") open[mark.dataset.state] = fieldsOf(form);
    heardAt = Date.now();
  });

  function leaveFor(address) {
    open = null;
    location.assign(address);
  }

  // Sendings go one at a time. One whose fate is unknown is sent again first, and its token makes that harmless,
  // so an old selection can never arrive after a newer one.
  let queue = Promise.resolve();
  let unanswered = null;
  let sendings = 0;

  async function post({ address, body }) {
    const response = await fetchInTime(address, { method: "POST", body, headers: { "Answer-Directly": "1" } });
    if (response.status >= 500) throw new Error(response.statusText);
    return response;
  }

  async function send(question, fields, extra = {}) {
    question.inDoubt = true;
    label();
    if (unanswered) await post(unanswered);
    const body = new URLSearchParams(fields);
    body.set("form_token", `${body.get("form_token")}-${++sendings}`);
    for (const [name, value] of Object.entries(extra)) body.set(name, value);
    unanswered = { address: question.form.action, body };
    const response = await post(unanswered);
    unanswered = null;
    question.inDoubt = false;
    find("#not-sent").hidden = true;
    return response;
  }

  function enqueue(task) {
    const question = open;
    queue = queue
      .then(() => question && question === open && task(question))
      .catch(() => sayNotSent())
      .then(label);
    return queue;
  }

  const saveDraft = () =>
    enqueue(async (question) => {
      const fields = fieldsOf(question.form);
      if (!isUnsaved() || (fields === question.incomplete && !question.inDoubt)) return;
      const response = await send(question, fields, { draft: "1" });
      if (response.status === 422) question.incomplete = fields;
      else if (response.ok && !response.redirected) {
        question.saved = fields;
        await follow(await response.json());
      } else await askClock();
    });

  let typing;
  document.addEventListener("input", ({ target }) => {
    label();
    clearTimeout(typing);
    typing = setTimeout(saveDraft, target.matches("[inputmode]") ? TYPING_PAUSE : 0);
  });

  // A plain form that fails to send would leave the page, and the selection with it.
  document.addEventListener("submit", (event) => {
    if (event.target !== open?.form) return;
    event.preventDefault();
    enqueue(async (question) => {
      const response = await send(question, fieldsOf(question.form));
      if (response.status === 409) return askClock();
      const page = parsePage(await response.text());
      if (!isWorthShowing(page, response.status)) return sayNotSent();
      showPage(page, page.querySelector("[data-saves-itself]")?.action ?? response.url);
    });
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !isUnsaved()) return;
    event.preventDefault();
    await saveDraft();
    if (isUnsaved() && !confirm(open.mark.dataset.warning)) return;
    if (link.matches("[data-in-place]")) visit(link.href);
    else leaveFor(link.href);
  });
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
  addEventListener("online", saveDraft);

  async function follow({ running, paused, seconds }) {
    heardAt = Date.now();
    const { dataset } = find("[data-exam-clock]");
    if (dataset.resume && running) {
      if (!putAside) return location.assign(dataset.resume);
      document.body.replaceWith(putAside.body);
      [open, document.title, putAside] = [putAside.question, putAside.title, null];
      saveDraft();
    } else if (!running && (!dataset.resume || paused !== "paused" in dataset)) {
      putAside ??= open && { body: document.body, title: document.title, question: open, unsaved: isUnsaved() };
      await fetchPage(location.pathname).then(showPage, () => leaveFor(location.pathname));
      return find("#too-late")?.toggleAttribute("hidden", !putAside?.unsaved);
    }
    const countdown = find("[data-exam-clock] dd");
    if (!countdown) return;
    countdown.parentElement.hidden = seconds === null || seconds > Number(dataset.longest);
    find(".is-day")?.parentElement.toggleAttribute("hidden", seconds === null || !countdown.parentElement.hidden);
    countdown.toggleAttribute("data-clock", seconds !== null);
    setClock(countdown, -seconds);
  }

  async function askClock() {
    heardAt = Date.now();
    if (!find("[data-exam-clock]")) return;
    try {
      await follow(await (await fetch(find("[data-exam-clock]").dataset.examClock)).json());
      if (open?.inDoubt) saveDraft();
    } catch {
      // Offline for now; the countdown goes on from what it last heard.
    }
  }

  // Every answer's reply carries the clock, so only a quiet page asks.
  setInterval(() => Date.now() - heardAt >= POLL_EVERY && askClock(), 500);
  document.addEventListener("time-up", askClock);
  document.addEventListener("visibilitychange", () => (document.hidden ? saveDraft() : askClock()));
}
