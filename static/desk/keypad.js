// Tapping cards into the desk's fields: a rank, then a suit.
"use strict";

document.addEventListener("page", () => {
  const keypad = document.querySelector(".keypad");
  const fields = [...document.querySelectorAll("[data-cards]")];
  let target;

  function aim(field) {
    target?.classList.remove("is-target");
    target = field;
    target.classList.add("is-target");
  }

  if (keypad) {
    keypad.hidden = false;
    aim(fields.find((field) => field.matches("[aria-invalid]")) ?? fields[0]);
    // While an amount or a text is being typed the keys are put away, or they would write in the cards.
    keypad.closest("form").addEventListener("focusin", ({ target: field }) => {
      if (fields.includes(field)) aim(field);
      if (!field.matches("[type=text], [inputmode], textarea")) return;
      keypad.hidden = !fields.includes(field);
      target.classList.toggle("is-target", !keypad.hidden);
    });
    keypad.addEventListener("click", (event) => {
      const key = event.target.closest("button")?.dataset ?? {};
      // A rank that still waits for its suit.
      const begun = /(^|\s)(10|[2-9AJQK])$/;
      if (key.rank) target.value = `${target.value.replace(begun, "").trim()} ${key.rank}`.trimStart();
      if (key.suit && begun.test(target.value)) target.value += `${key.suit} `;
      if ("faceDown" in key) target.value = `${target.value.replace(begun, "").trim()} ?? `.trimStart();
      if ("erase" in key) target.value = target.value.replace(/\S*\s*$/, "");
      if ("onward" in key) aim(fields[(fields.indexOf(target) + 1) % fields.length]);
      if (Object.keys(key).length) target.scrollIntoView({ block: "nearest" });
    });
  }

  // A page that is swapped in ignores `autofocus`. The middle of the screen is clear of the keys.
  document.querySelector(".spot [aria-invalid]")?.focus({ preventScroll: true });
  document.querySelector(".spot [role=alert]")?.scrollIntoView({ block: "center" });
});
