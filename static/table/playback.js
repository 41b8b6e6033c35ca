// Between two decisions of a whole hand, the simulated players act at their pace.
"use strict";

document.addEventListener("page", async () => {
  const stage = document.querySelector(".playback");
  const frames = [...(stage?.querySelectorAll("template") ?? [])];
  if (!frames.length) return;

  const prompt = document.querySelector(".prompt");
  const question = prompt.textContent;
  const waiting = document.querySelectorAll(".question, details.ruling");
  const clock = document.querySelector("[data-clock]");
  const show = (playing) => {
    stage.hidden = !playing;
    for (const part of waiting) part.hidden = playing;
  };

  show(true);
  // The focus may have been in the form just hidden. Each caption is read out, and at last the question.
  prompt.focus({ preventScroll: true });
  prompt.setAttribute("aria-live", "polite");
  // The server has already allowed for these pauses: a countdown runs through them, a stopwatch waits.
  if (clock && clock.dataset.clock >= 0) clock.paused = true;
  for (const frame of frames) {
    prompt.textContent = frame.dataset.caption;
    stage.replaceChildren(frame.content);
    await new Promise((resolve) => setTimeout(resolve, 1000 * stage.dataset.pause));
  }
  stage.replaceChildren();
  show(false);
  prompt.textContent = question;
  if (clock) clock.paused = false;
  document.dispatchEvent(new Event("asked"));
});
