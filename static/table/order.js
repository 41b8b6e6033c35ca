// Putting steps in order by tapping them. It fills in the numbered lists, which the server grades.
"use strict";

document.addEventListener("page", () => {
  const steps = [...document.querySelectorAll(".is-order button[hidden]")];
  const list = (step) => step.previousElementSibling.control;
  let order = steps.filter((step) => list(step).value).sort((one, other) => list(one).value - list(other).value);
  let tappedLast;

  function draw() {
    for (const step of steps) {
      step.firstElementChild.textContent = list(step).value = order.indexOf(step) + 1 || "";
      step.setAttribute("aria-pressed", order.includes(step));
    }
  }

  for (const step of steps) {
    [step.hidden, step.previousElementSibling.hidden] = [false, true];
    step.addEventListener("click", ({ detail }) => {
      // The second half of a double tap would take the number off again. A quick tap on a neighbour counts as one too.
      if (detail > 1 && step === tappedLast) return;
      tappedLast = step;
      order = order.includes(step) ? order.filter((other) => other !== step) : [...order, step];
      draw();
      step.form.dispatchEvent(new Event("input", { bubbles: true }));
      if (order.length === steps.length) step.form.querySelector(".is-primary").focus({ preventScroll: true });
    });
  }
  draw();
});
