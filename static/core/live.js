// Keeping a part of the page up to date: the one marked with how many seconds to wait between askings.
"use strict";

{
  const CONTROLS = "a, button";
  // What makes a link or a button the same one after a refresh.
  const identity = (control) => [control.href, control.form?.action, control.name, control.value].join();

  async function refresh(live) {
    const fresh = (await fetchPage(location.href).catch(() => null))?.querySelector("[data-live]");
    document.querySelector("[data-stale]")?.toggleAttribute("hidden", Boolean(fresh));
    // A button that is replaced while it is held down never gets its click.
    if (!fresh || fresh.textContent === live.textContent || live.querySelector(":active")) return;
    const focused = live.contains(document.activeElement) && identity(document.activeElement);
    live.replaceChildren(...fresh.childNodes);
    [...live.querySelectorAll(CONTROLS)].find((one) => identity(one) === focused)?.focus({ preventScroll: true });
  }

  let timer;
  document.addEventListener("page", () => {
    const live = document.querySelector("[data-live]");
    clearInterval(timer);
    if (live) timer = setInterval(() => document.hidden || refresh(live), 1000 * live.dataset.live);
  });
}
