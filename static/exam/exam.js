// Sending an exam's answers, and keeping in step with the server's clock. It needs no htmx: classrooms are often offline.
"use strict";

{
  const TIMEOUT = 10_000;

  // A plain form that fails to send would leave the page, and the selection with it.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.dataset.next) return;
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    try {
      const body = new URLSearchParams(new FormData(form));
      const signal = AbortSignal.timeout?.(TIMEOUT);
      const response = await fetch(form.action, { method: "POST", body, redirect: "manual", signal });
      if (response.status >= 500) throw new Error(response.statusText);
      // The server redirects once the answer is saved. Anything else is a refusal, which it will explain.
      if (response.type === "opaqueredirect") location.assign(form.dataset.next);
      else form.submit();
    } catch {
      document.querySelector("#not-sent").hidden = false;
      form.ariaBusy = "false";
    }
  });

  // A selection is not an answer until it is confirmed, and must not be lost unawares.
  const saved = document.querySelector("#saved");
  document.addEventListener("click", (event) => {
    if (event.target.closest(".question .seat-tap, .question input, [data-part=no-low]")) {
      saved.textContent = saved.dataset.unsaved;
      saved.classList.add("is-urgent");
    } else if (event.target.closest("a") && saved?.matches(".is-urgent") && !confirm(saved.dataset.warning)) {
      event.preventDefault();
    }
  });

  const marker = document.querySelector("[data-exam-clock]");

  async function askClock() {
    try {
      const { running, seconds } = await (await fetch(marker.dataset.examClock)).json();
      const clock = marker.querySelector("dd");
      if (marker.dataset.resume) return running && location.assign(marker.dataset.resume);
      if (!running || (seconds === null) !== marker.hidden) return location.assign(location.pathname);
      if (seconds !== null) setClock(clock, -seconds);
    } catch {
      // Offline for now; the countdown goes on from what it last heard.
    }
  }

  if (marker) {
    setInterval(askClock, marker.dataset.resume ? 3000 : 5000);
    document.addEventListener("time-up", askClock);
    document.addEventListener("visibilitychange", () => document.hidden || askClock());
  }
}
