// The projector's keys. Slides are swapped in, because loading a page would leave full screen.
"use strict";

{
  const fillScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

  document.addEventListener("click", ({ target }) => target.closest("#full-screen") && fillScreen());

  // Nobody scrolls a projector, so the longest workings are set smaller until they fit.
  function fit() {
    const workings = document.querySelector(".is-worked .ruling");
    const page = document.documentElement;
    for (let size = 22; workings && innerWidth >= 760 && size >= 12; size--) {
      workings.style.fontSize = `${size * Math.max(innerHeight / 720, 1)}px`;
      if (page.scrollHeight <= innerHeight) break;
    }
  }

  // A live round's table takes what room there is. When that is not enough, the words give way too.
  function fitLive() {
    const [felt, reveal] = [".is-live .felt", ".reveal"].map((part) => document.querySelector(part));
    const overflows = () => document.documentElement.scrollHeight > innerHeight;
    if (!felt || innerWidth < 760) return;
    for (let share = 1; share > 0.45; share -= 0.025) {
      felt.style.fontSize = `${Math.max(share * Math.min(innerWidth * 0.0124, 26), 9.4)}px`;
      if (reveal) reveal.style.fontSize = `${Math.max(Math.min(share + 0.3, 1) * innerHeight * 0.025, 14)}px`;
      if (!overflows()) break;
    }
  }
  for (const resize of [fit, fitLive]) {
    document.addEventListener("page", resize);
    addEventListener("resize", resize);
  }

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
