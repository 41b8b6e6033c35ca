// Saving a table test's marks and notes as they are made. `unsent` keeps what cannot be sent yet.
"use strict";

{
  const TYPING_PAUSE = 500;
  const form = document.querySelector("[data-saved-as-tapped]");
  const [score, saved] = ["#score", "#saved"].map((part) => document.querySelector(part));
  const waiting = () => unsent.under(form.action);
  const fieldOf = (choice) => [...new URLSearchParams(choice.fields)][0];
  let typing;

  function label() {
    saved.dataset.state = waiting().length ? "unsaved" : "saved";
    saved.textContent = saved.dataset[saved.dataset.state];
  }

  // Sending the whole form must not send this field again, over a mark that someone has made since.
  function noteAsShown([name, value]) {
    form.elements.was.value = JSON.stringify({ ...JSON.parse(form.elements.was.value), [name]: [value] });
  }

  function leave(button) {
    if (button?.name)
      form.append(
        Object.assign(document.createElement("input"), { type: "hidden", name: button.name, value: button.value }),
      );
    form.submit();
  }

  document.addEventListener("page", () => {
    for (const [name, value] of waiting().map(fieldOf)) form.elements[name].value = value;
    if (waiting().length) label();
  });
  form.addEventListener("input", ({ target }) => {
    unsent.keep(form.action, new URLSearchParams([[target.name, target.value]]), `${form.action} ${target.name}`);
    label();
    clearTimeout(typing);
    typing = setTimeout(unsent.send, target.type === "radio" ? 0 : TYPING_PAUSE);
  });
  document.addEventListener("replied", async (event) => {
    const { choice, cause, reply } = event.detail;
    if (choice.address !== form.action) return;
    event.preventDefault();
    // Sending the whole form shows the refusal at its field, with all that was typed.
    if (cause) return unsent.send().then(() => leave());
    noteAsShown(fieldOf(choice));
    score.textContent = reply.score;
    if (reply.overtaken) return unsent.send().then(() => location.reload());
    label();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await unsent.send();
    if (waiting().length) return;
    if (event.submitter?.name) leave(event.submitter);
    else document.activeElement.blur();
  });
  // What is kept goes only when the site is next opened here, so it is still better to stay; except to sign in.
  addEventListener("beforeunload", (event) => waiting().length && !isSignedOut() && event.preventDefault());
}
