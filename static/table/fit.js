// On a phone the table's rows share the screen by a guess at what else is on it. Where that is too little, they give way.
"use strict";

{
  let given = 0;

  function overflow(question) {
    const dock = document.querySelector(".drill > .dock");
    return question.getBoundingClientRect().bottom + scrollY + (dock?.offsetHeight ?? 0) - innerHeight;
  }

  document.addEventListener("page", () => {
    const [drill, question] = [".drill", ".drill > :is(.question, .example)"].map((part) =>
      document.querySelector(part),
    );
    if (!drill || innerWidth > 759) return;
    // After an answer the table stays as it was.
    if (question) given = 0;
    drill.style.setProperty("--given", `${given}px`);
    while (question && given < 300 && overflow(question) > 0) {
      given += Math.max(overflow(question), 16);
      drill.style.setProperty("--given", `${given}px`);
    }
  });
}
