// The table takes the screen less a guess at what else is on it. Where the guess is too small, the table gives way.
"use strict";

{
  const SMALLEST_STEP = 8;
  const MOST_GIVEN = 300;
  let given = 0;

  function overflow(question) {
    const felt = document.querySelector(".felt");
    // Sideways, nothing lies under the table.
    if (getComputedStyle(felt).position === "absolute")
      return felt.getBoundingClientRect().bottom + scrollY - innerHeight;
    const dock = question.matches(".example") ? document.querySelector(".drill > .dock") : null;
    return question.getBoundingClientRect().bottom + scrollY + (dock?.offsetHeight ?? 0) - innerHeight;
  }

  function fit({ type }) {
    const drill = document.querySelector(".drill");
    if (!drill?.querySelector(".felt")) return;
    const question = drill.querySelector(":scope > :is(.question, .example), .is-presented > :is(.result, .reveal)");
    // After an answer the table stays as it was, and in the middle of a hand it never grows back.
    if (question && type !== "moment") given = 0;
    drill.classList.add("is-fitted");
    drill.style.setProperty("--above", `${Math.ceil(drill.getBoundingClientRect().top + scrollY)}px`);
    drill.style.setProperty("--given", `${given}px`);
    while (question && given < MOST_GIVEN && overflow(question) > 0) {
      given += Math.max(overflow(question), SMALLEST_STEP);
      drill.style.setProperty("--given", `${given}px`);
    }
  }
  for (const arrival of ["page", "moment"]) document.addEventListener(arrival, fit);

  // A phone's keyboard and its address bar change only the height, and must not move the table.
  let width = innerWidth;
  addEventListener("resize", (event) => {
    if (innerWidth !== width) fit(event);
    width = innerWidth;
  });
}
