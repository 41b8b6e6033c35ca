// Tapping cards into the desk's fields: a rank, then a suit.
"use strict";

{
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
    aim(fields[0]);
    for (const field of fields) field.addEventListener("focus", () => aim(field));
    keypad.addEventListener("click", (event) => {
      const key = event.target.closest("button")?.dataset ?? {};
      // A rank that still waits for its suit.
      const begun = /(^|\s)(10|[2-9AJQK])$/;
      if (key.rank) target.value = `${target.value.replace(begun, "").trim()} ${key.rank}`.trimStart();
      if (key.suit && begun.test(target.value)) target.value += `${key.suit} `;
      if ("erase" in key) target.value = target.value.replace(/\S*\s*$/, "");
      if ("onward" in key) {
        aim(fields[(fields.indexOf(target) + 1) % fields.length]);
        target.scrollIntoView({ block: "center" });
      }
    });
  }
}
