// What every page has: htmx, clocks, and a "page" event for when one has arrived, by navigation or by swap.
"use strict";

{
  const { htmx: url, integrity } = document.currentScript.dataset;
  const arrived = () => document.dispatchEvent(new Event("page"));

  // After load: a CDN that hangs then blocks nothing, and htmx never starts if it comes a little earlier.
  addEventListener("load", () => {
    const script = Object.assign(document.createElement("script"), { src: url, integrity, crossOrigin: "anonymous" });
    document.head.append(script);
  });
  document.addEventListener("DOMContentLoaded", arrived);
  document.addEventListener("htmx:afterSettle", arrived);

  // While `.shield` takes the taps that were meant for the last page, its Enter is ignored too; unless the user has
  // since done something else, which shows that they have seen this one.
  let seen = false;
  document.addEventListener("page", () => (seen = false));
  const ignoreLateKey = (event) => {
    seen ||= event.key !== "Enter" && !(event.key === " " && event.target.matches("button"));
    if (seen || !document.querySelector("body > .shield")?.getAnimations().length) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("keydown", ignoreLateKey, true);
  addEventListener("input", () => (seen = true), true);

  // For the server to count a newcomer's days in.
  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;
  // A page kept in memory for Back may show a question that has since been answered.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

// A clock counts up from its seconds; negative ones count down to zero.
function setClock(clock, seconds) {
  clock.zero = Date.now() - 1000 * seconds;
  clock.countsDown = seconds < 0 || Object.is(seconds, -0);
  clock.rangAt = 0;
}

const isTimeUp = () => Boolean(document.querySelector("[data-clock]")?.rangAt);
const RING_EVERY = 2000;

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    if (clock.paused) continue;
    if (!clock.zero) setClock(clock, Number(clock.dataset.clock));
    const elapsed = (Date.now() - clock.zero) / 1000;
    const seconds = Math.round(clock.countsDown ? Math.max(-elapsed, 0) : elapsed);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("is-urgent", clock.countsDown && seconds < 60);
    // It rings until the page moves on, since the server may be out of reach at zero.
    if (clock.countsDown && elapsed >= 0 && Date.now() - clock.rangAt >= RING_EVERY) {
      clock.rangAt = Date.now();
      document.dispatchEvent(new Event("time-up"));
    }
  }
}, 250);
