// The keyboard, the focus and the timing of a question.
"use strict";

{
  // A phone's keyboard would cover the table, so a field takes the focus only where there is a mouse.
  const starts = [
    "#next",
    ...(matchMedia("(pointer: fine)").matches ? [".question:not([hidden]) [data-first]"] : []),
    ".prompt",
  ];
  for (const arrival of ["page", "asked"]) {
    document.addEventListener(arrival, () => {
      starts
        .map((start) => document.querySelector(start))
        .find(Boolean)
        ?.focus({ preventScroll: true });
    });
  }

  // How long the question has really been in view: not while it loaded, nor while its tab was hidden.
  let shown = 0;
  let since = 0;
  for (const arrival of ["page", "asked"]) {
    document.addEventListener(arrival, () => ([shown, since] = [0, performance.now()]));
  }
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
  document.addEventListener("time-up", () => {
    const address = document.querySelector("[data-at-zero]")?.dataset.atZero;
    if (address) location.assign(address);
  });

  document.addEventListener("keydown", (event) => {
    if (!document.querySelector(".drill") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter" && event.repeat) {
      // A held key must not skip the feedback.
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.key === "Enter" && !event.target.closest("a, button, input, summary, select")) {
      document.querySelector("#next")?.click();
    } else if (!event.repeat && !event.target.matches("input:not([type=radio], [type=checkbox])")) {
      // By position too, because a French keyboard's top row needs Shift for its digits.
      const digit = /^\d$/.test(event.key) ? event.key : /^Digit(\d)$/.exec(event.code)?.[1];
      const key = `[data-key="${digit}"]:not([hidden])`;
      // Where two rows have the same keys, they belong to the row in focus.
      const control = event.target.closest("fieldset")?.querySelector(key) ?? document.querySelector(key);
      if (!control || control.closest("[hidden]")) return;
      event.preventDefault();
      control.focus();
      // A key chooses and Enter answers, so only controls that do not submit are pressed.
      if (control.type !== "submit") control.click();
    }
  });

  // The second click of a double click would land on whatever has taken the button's place.
  document.addEventListener(
    "click",
    (event) => {
      if (
        event.detail > 1 &&
        event.target.closest("#next:not([data-repeats]), .question button[name=answer], [data-part=go]")
      ) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    },
    true,
  );
}
