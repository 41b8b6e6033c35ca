// The keyboard, the focus and the timing of a question.
"use strict";

{
  const firstShown = (selector) => [...document.querySelectorAll(selector)].find((one) => one.offsetParent);

  // A phone's keyboard would cover the table, so a field takes the focus only where there is a mouse.
  const starts = [
    "#refusal",
    "#next",
    "#hint",
    ...(matchMedia("(pointer: fine)").matches ? [".question [data-first]"] : []),
    ".prompt",
  ];
  // A button that is pressed again and again keeps the focus.
  let repeated;
  document.addEventListener("click", ({ target }) => (repeated = target.closest("[data-repeats]")?.id), true);
  document.addEventListener("page", () => {
    [...(repeated ? [`#${repeated}`, "[data-repeats]"] : []), ...starts]
      .map((start) => document.querySelector(start))
      .find(Boolean)
      ?.focus({ preventScroll: true });
  });

  // The table stays still, unless Next would hide what is said. Even then it stays in view, if the reason can.
  document.addEventListener("page", () => {
    const [felt, reason, said, next] = [".felt, .house-mark", "#verdict", "#ruling", ".result"].map((part) =>
      document.querySelector(`.drill ${part}`)?.getBoundingClientRect(),
    );
    if (reason && next) scrollBy(0, Math.max(0, reason.bottom - next.top, Math.min(said.bottom - next.top, felt.top)));
  });

  // Where a small screen cannot hold a whole question, a button says that there is more, and goes to it.
  function pointBelow() {
    const cue = document.querySelector(".more-below");
    if (!cue) return;
    const parts = [
      ...document.querySelectorAll(".question > :not(.felt, .dock, .help, [hidden], input), .question .is-list > *"),
    ];
    const dock = firstShown(".question .dock");
    const fold = Math.min(dock?.getBoundingClientRect().top ?? Infinity, innerHeight);
    cue.hidden = parts.every((part) => part.getBoundingClientRect().bottom <= fold + 4);
    cue.style.bottom = `${innerHeight - fold}px`;
    cue.onclick = () => parts[0].parentElement.scrollIntoView({ block: "end" });
  }
  for (const change of ["page", "input"]) document.addEventListener(change, () => setTimeout(pointBelow));
  for (const change of ["scroll", "resize"]) addEventListener(change, pointBelow);

  // How long the question has really been in view: not while it loaded, nor while its tab was hidden.
  let shown = 0;
  let since = 0;
  document.addEventListener("page", () => ([shown, since] = [0, performance.now()]));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) shown += performance.now() - since;
    since = performance.now();
  });
  document.addEventListener(
    "submit",
    ({ target }) =>
      target.elements.shown && (target.elements.shown.value = Math.round(shown + performance.now() - since)),
    true,
  );

  document.addEventListener("keydown", (event) => {
    if (
      !document.querySelector(".drill:not([inert])") ||
      document.querySelector("dialog[open]") ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    if (event.key === "Enter" && event.repeat) {
      // A held key must not skip the feedback.
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.key === "Enter" && !event.target.closest("a, button, input, summary, select")) {
      document.querySelector("#next")?.click();
    } else if (!event.repeat && !event.target.matches("input:not([type=radio], [type=checkbox])")) {
      // By position too, because a French keyboard's top row needs Shift for its digits.
      const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
      const control = firstShown(`[data-key="${digit}"]`);
      if (!control) return;
      event.preventDefault();
      control.focus();
      // A key chooses and Enter answers, so only controls that do not submit are pressed.
      if (control.type !== "submit") control.click();
    }
  });
}
