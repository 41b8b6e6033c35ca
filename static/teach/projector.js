// The projector's keys. Slides are swapped in, because loading a page would leave full screen.
"use strict";

{
  const fillScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

  document.addEventListener("click", async (event) => {
    if (event.target.closest("#full-screen")) return fillScreen();
    const link = event.target.closest("[data-slide], #back");
    if (!link) return;
    event.preventDefault();
    try {
      document.body.replaceWith((await fetchPage(link.href)).body);
      history.replaceState(null, "", link.href);
      document.dispatchEvent(new Event("page"));
    } catch {
      location.assign(link.href);
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    // A clicker sends Page Down and Page Up.
    const onward = [" ", "ArrowRight", "PageDown"].includes(event.key);
    const back = ["ArrowLeft", "PageUp"].includes(event.key);
    if (event.key.toLowerCase() === "f") fillScreen();
    if (!onward && !back) return;
    event.preventDefault();
    document.querySelector(onward ? "#next" : "#back")?.click();
  });
}
