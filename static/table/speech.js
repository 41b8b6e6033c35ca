// Speaking the dealer's call, for those who switch it on, where the browser has a voice for the page's language.
"use strict";

if (window.speechSynthesis) {
  const isOn = () => localStorage.speaks === "yes";
  const voice = () => {
    const voices = speechSynthesis.getVoices().filter(({ lang }) => lang.startsWith(document.documentElement.lang));
    return voices.find((one) => one.localService) ?? voices[0];
  };

  // The call that was last spoken. A browser may list its voices only after the page has come.
  let spoken;
  const offer = () => {
    const [call, button] = ["#call q", ".speaks"].map((part) => document.querySelector(part));
    if (!call || !button || !voice()) return;
    button.hidden = false;
    button.setAttribute("aria-pressed", isOn());
    if (!isOn() || call === spoken) return;
    spoken = call;
    const speech = new SpeechSynthesisUtterance(call.textContent);
    speechSynthesis.speak(Object.assign(speech, { voice: voice(), lang: voice().lang }));
  };

  speechSynthesis.onvoiceschanged = offer;
  document.addEventListener("page", () => {
    if (spoken && !spoken.isConnected) speechSynthesis.cancel();
    offer();
  });
  document.addEventListener("click", ({ target }) => {
    if (!target.closest(".speaks")) return;
    localStorage.speaks = isOn() ? "no" : "yes";
    speechSynthesis.cancel();
    spoken = null;
    offer();
  });
}
