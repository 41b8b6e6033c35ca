// A tapped term gives its meaning over the page, so that nobody has to leave their question.
"use strict";

document.addEventListener("click", (event) => {
  const sheet = document.querySelector(".meaning");
  const term = event.target.closest(".term");
  if (event.target === sheet) sheet.close();
  if (!term || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  sheet.querySelector("strong").textContent = term.textContent;
  sheet.querySelector("span").textContent = term.dataset.meaning;
  sheet.showModal();
});
