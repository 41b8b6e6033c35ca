// Saving a table test's marks and notes as they are made. What cannot be sent waits, and is sent again.
"use strict";

{
  const TYPING_PAUSE = 500;
  const RETRY_AFTER = 2000;
  const form = document.querySelector("[data-saved-as-tapped]");
  const [score, saved, notSent] = ["#score", "#saved", "#not-sent"].map((part) => document.querySelector(part));
  const waiting = new Map();
  let queue = Promise.resolve();
  let timer;

  function label() {
    saved.dataset.state = waiting.size ? "unsaved" : "saved";
    saved.textContent = saved.dataset[saved.dataset.state];
  }

  async function send() {
    const sent = [...waiting];
    if (!sent.length) return;
    const body = new URLSearchParams([["csrf_token", form.elements.csrf_token.value], ...sent]);
    const response = await fetchInTime(form.action, { method: "POST", body, headers: { "Answer-Directly": "1" } });
    // A refusal comes as a page, which sending the whole form will show with all that was typed.
    if (response.redirected || (!response.ok && response.status < 500)) return leave();
    score.textContent = (await response.json()).score;
    for (const [name, value] of sent) if (waiting.get(name) === value) waiting.delete(name);
    notSent.hidden = true;
  }

  function save() {
    clearTimeout(timer);
    queue = queue.then(send).catch(() => {
      sayNotSent();
      timer = setTimeout(save, RETRY_AFTER);
    });
    return queue.then(label);
  }

  function leave(button) {
    waiting.clear();
    if (button?.name)
      form.append(
        Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }),
      );
    form.submit();
  }

  form.addEventListener("input", ({ target }) => {
    waiting.set(target.name, target.value);
    label();
    clearTimeout(timer);
    timer = setTimeout(save, target.type === "radio" ? 0 : TYPING_PAUSE);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await save();
    if (waiting.size) return;
    if (event.submitter?.name) leave(event.submitter);
    else document.activeElement.blur();
  });
  document.addEventListener("visibilitychange", save);
  addEventListener("beforeunload", (event) => waiting.size && event.preventDefault());
}
