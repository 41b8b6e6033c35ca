// A hand in the box: showing a stretch of play at its pace, and sending the dealer's moves. It knows no ruling.
"use strict";

{
  const DOUBLE_TAP = 450;
  const RETRY_AFTER = 1500;
  const MOST_QUEUED = 3;
  // For how many moments a call stays under the table.
  const WORDS_LAST = 2;
  // How much longer a moment stays when there are words to read, and how long the last push is looked at.
  const TO_READ = 1200;
  const TO_SEE_THE_PUSH = 2500;
  const find = (selector) => document.querySelector(selector);

  let timer;
  let shownAt = 0;
  // The move that is on its way, and those tapped since.
  let sending = null;
  let queued = [];
  let lastTap = {};

  const field = (name) => find("#box").elements[name];
  const comingUp = () => find("#play > template");
  const milliseconds = (name) => 1000 * find("#box").dataset[name];
  const placeInHand = () => `${location.pathname} ${find("#play").dataset.stretch}`;

  function after(delay, action) {
    clearTimeout(timer);
    // Nothing is played to a tab that nobody is looking at.
    timer = setTimeout(() => find("#box") && (document.hidden ? after(delay, action) : action()), delay);
  }

  function showNext() {
    const focused = find("#stage :focus")?.value;
    const moment = comingUp();
    find("#stage").replaceChildren(moment.content);
    find("#stage").classList.remove("is-still");
    moment.remove();
    find(".box-too-soon").hidden = true;
    field("moment").value++;
    if (field("moment").value - field("moment").dataset.firstShown >= WORDS_LAST) {
      for (const words of document.querySelectorAll("#said p:not([hidden])")) words.remove();
    }
    if (focused) (find(`#stage [value="${focused}"]`) ?? find("#play")).focus({ preventScroll: true });
  }

  // Say what is on the table, and set the time at which play goes on.
  function dwell(words = "") {
    const asks = find(".box-asks");
    const [beat, onward] = [milliseconds("beat"), find("#onward")];
    const extra = find(".box-remark") && words ? TO_READ : 0;
    shownAt = performance.now();
    sessionStorage.box = JSON.stringify([placeInHand(), Number(field("moment").value)]);
    document.dispatchEvent(new Event("moment"));
    showTheWays(find("#stage"));
    find("#heard").textContent = [words, asks.dataset.caption, asks.textContent].join(" ");
    clearTimeout(timer);
    onward?.focus({ preventScroll: true });
    if (!beat || "held" in find("#play").dataset) return;
    if (comingUp()) after(beat + extra, playOn);
    else if (onward) after(TO_SEE_THE_PUSH, () => onward.click());
    else after(milliseconds("hold") + extra, () => send("wait"));
  }

  function playOn() {
    showNext();
    dwell();
  }

  function begin() {
    const [place, reached] = JSON.parse(sessionStorage.box ?? "[]");
    // A reload goes on from the moment that had been reached, and does not play the stretch again.
    while (place === placeInHand() && comingUp() && Number(field("moment").value) < reached) showNext();
    find("[value=next]").hidden = milliseconds("beat") > 0;
    dwell([...document.querySelectorAll("#said p:not([hidden])")].map((words) => words.textContent).join(" "));
  }

  // Only the table is replaced, so that a finger on its way to a button still finds it.
  function showTable(page) {
    const [was, play] = [find("#play"), page.querySelector("#play")];
    const moment = (within) => `${within.dataset.stretch} ${within.querySelector("[name=moment]").value}`;
    const focused = was.querySelector(":focus")?.value;
    const hadFocus = was.contains(document.activeElement);
    play.querySelector("#stage").classList.toggle("is-still", moment(was) === moment(play));
    was.replaceWith(play);
    if (hadFocus) (find(`#stage [value="${focused}"]`) ?? play).focus({ preventScroll: true });
    begin();
    document.dispatchEvent(new Event("called"));
  }

  // The page that a move leads to; or null if it changes nothing. It is sent again until the server answers.
  async function post(form, body) {
    while (form.isConnected) {
      try {
        const response = await fetchInTime(form.action, { method: "POST", body, headers: DIRECT });
        const page = response.status === 204 ? null : parsePage(await response.text());
        if (!page || isWorthShowing(page, response.status)) {
          find("#not-sent").hidden = true;
          return page && { page, address: response.url };
        }
        if (!isSignedOut()) sayNotSent(page);
      } catch {
        sayNotSent();
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
    return null;
  }

  async function send(move) {
    const form = find("#box");
    const body = new URLSearchParams(new FormData(form));
    body.set("move", move);
    body.set("shown", Math.round(performance.now() - shownAt));
    clearTimeout(timer);
    sending = move;
    const reply = await post(form, body);
    if (!form.isConnected) return;
    sending = null;
    for (const button of form.querySelectorAll(".is-sent")) button.classList.remove("is-sent");
    if (reply && (reply.address !== form.action || !reply.page.querySelector("#box"))) {
      return showPage(reply.page, reply.address, { replace: true });
    }
    if (reply) showTable(reply.page);
    // Taps made ahead stand only while all goes as they expected.
    if (reply && (move === "wait" || comingUp() || find(".box-remark, .box-asks button"))) queued = [];
    if (queued.length) send(queued.shift());
  }

  function tapped(button) {
    const move = button.value;
    const isDouble = move === lastTap.move && performance.now() - lastTap.at < DOUBLE_TAP && move !== "next";
    lastTap = { move, at: performance.now() };
    // While the players act, only the buttons mean anything.
    if (isDouble) return;
    if (comingUp() && button.closest("#stage")) {
      find(".box-too-soon").hidden = milliseconds("beat") > 0;
      return;
    }
    if (move === "next" && comingUp() && !sending) return playOn();
    button.classList.add("is-sent");
    if (!sending) send(move);
    else if (move !== "next" && ![sending, ...queued].includes(move) && queued.length < MOST_QUEUED) queued.push(move);
  }

  document.addEventListener("page", () => {
    clearTimeout(timer);
    [sending, queued, lastTap] = [null, [], {}];
    if (!find("#box")) return;
    find("#play").focus({ preventScroll: true });
    begin();
  });

  document.addEventListener("submit", (event) => {
    if (event.target.id !== "box") return;
    event.preventDefault();
    tapped(event.submitter);
  });

  // Here a key makes its move at once. A choice's number comes before a seat's.
  addEventListener(
    "keydown",
    (event) => {
      if (!find(".is-box:not([inert])") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      const key = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
      const buttons = [...document.querySelectorAll("[data-key]")].filter((one) => one.dataset.key === key);
      const button = buttons.findLast((one) => one.offsetParent);
      if (!button) return;
      event.preventDefault();
      event.stopPropagation();
      tapped(button);
    },
    true,
  );
}
