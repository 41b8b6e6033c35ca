// Loads htmx, and tells the other scripts when a page has arrived, by navigation or by swap.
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

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => document.querySelector("#not-sent")?.removeAttribute("hidden"));
  }
  // A page kept in memory for Back may show a question that has since been answered.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
