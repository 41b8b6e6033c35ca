// The keyboard and the focus of a question.
"use strict";

{
  document.addEventListener("page", () => {
    (document.querySelector("#next") ?? document.querySelector(".prompt"))?.focus({ preventScroll: true });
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
      const control = document.querySelector(`[data-key="${digit}"]:not([hidden])`);
      if (!control) return;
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
      if (event.detail > 1 && event.target.closest("#next, .question button[name=answer], [data-part=go]")) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    },
    true,
  );
}
