// Following a live round: polling for its version, and handing each answer to `unsent`.
"use strict";

{
  const POLL_EVERY = 700;
  const PATIENCE = 4000;
  const GRACE = 1000;
  const find = (selector) => document.querySelector(selector);
  let failures = 0;

  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !event.target.matches("[data-live-answer]")) return;
    event.preventDefault();
    const fields = new URLSearchParams(new FormData(event.target));
    if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
    fields.delete("csrf_token");
    unsent.keep(event.target.action, fields);
    unsent.send();
  });
  document.addEventListener("replied", (event) => {
    const { choice, page } = event.detail;
    if (choice.address !== location.origin + location.pathname) return;
    event.preventDefault();
    showPage(page, choice.address, { replace: true, stay: true });
  });

  // The projector reveals by itself, a moment late so that a tap on the last second has arrived. After a lost
  // connection it waits that moment too, for the answers that the phones have kept.
  document.addEventListener("time-up", () => {
    const reveal = find(".is-live #next");
    if (!failures) setTimeout(() => reveal?.isConnected && !failures && reveal.click(), GRACE);
  });

  async function poll(round) {
    const response = await fetchInTime(round.dataset.polls, {}, PATIENCE);
    if (!round.isConnected || response.status === SIGNED_OUT) return;
    // Signed out, or taken out of the class: the page itself says which.
    if (response.status === 404) return visit(location.pathname, { replace: true });
    const { version, turnout } = await response.json();
    if (failures) find("#not-sent").hidden = true;
    failures = 0;
    await unsent.send();
    if (!round.isConnected) return;
    if (version > Number(round.dataset.version)) await visit(location.pathname, { replace: true });
    else if (turnout && find("#turnout") && find("#turnout").textContent !== turnout)
      find("#turnout").textContent = turnout;
  }

  async function follow() {
    const round = find("[data-version]");
    if (round && !document.hidden) await poll(round).catch(() => ++failures > 2 && sayNotSent());
    setTimeout(follow, POLL_EVERY);
  }
  follow();
}
