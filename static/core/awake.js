// Keeping the screen on while a page marked `data-awake` is shown. Browsers allow it only over HTTPS, or on localhost.
"use strict";

if ("wakeLock" in navigator) {
  let lock = null;
  // One after another, or two quick pages could each take a lock, and one would never be released.
  let turn = Promise.resolve();

  const follow = async () => {
    if (!document.querySelector("[data-awake]")) await lock?.release();
    // The browser takes it back whenever the page is hidden.
    else if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock.request("screen");
  };
  // A phone that is low on battery refuses.
  const followInTurn = () => (turn = turn.then(follow).catch(() => {}));
  for (const event of ["page", "visibilitychange"]) document.addEventListener(event, followInTurn);
  // Safari may refuse until the page has been touched.
  document.addEventListener("click", followInTurn);
}
