// Small comforts on ordinary pages. Each page works without them.
"use strict";

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("DOMContentLoaded", () => {
  for (const button of document.querySelectorAll("[data-print]")) {
    button.hidden = false;
    button.addEventListener("click", () => print());
  }

  const zones = document.querySelector("[data-local-zone]");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zones && [...zones.options].some((option) => option.value === zone)) zones.value = zone;

  const skill = document.querySelector("[data-shows=traps]");
  const showTraps = () => {
    for (const group of document.querySelectorAll("[data-traps]")) {
      group.hidden = group.disabled = Boolean(skill.value) && group.dataset.traps !== skill.value;
    }
  };
  skill?.addEventListener("change", showTraps);
  if (skill) showTraps();

  // Long work goes on in short requests, each showing its progress.
  document.querySelector("[data-submit-itself]")?.submit();

  const live = document.querySelector("[data-live]");
  if (!live) return;
  setInterval(async () => {
    if (document.hidden || live.contains(document.activeElement)) return;
    const fresh = (await fetchPage(location.href).catch(() => null))?.querySelector("[data-live]");
    document.querySelector("[data-stale]")?.toggleAttribute("hidden", Boolean(fresh));
    if (fresh && fresh.textContent !== live.textContent) live.replaceChildren(...fresh.childNodes);
  }, 1000 * live.dataset.live);
});
