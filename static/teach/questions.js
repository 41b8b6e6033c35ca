// Ticking all the questions of a topic at once.
"use strict";

document.addEventListener("page", () => {
  for (const button of document.querySelectorAll("[data-ticks-all]")) {
    const boxes = [...button.parentElement.querySelectorAll("[type=checkbox]")];
    button.hidden = false;
    button.onclick = () => {
      const checked = boxes.some((box) => !box.checked);
      for (const box of boxes) box.checked = checked;
    };
  }
});
