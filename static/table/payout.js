// Awarding pots by tapping seats and pushing chips. It fills in the plain form, which the server grades.
"use strict";

document.addEventListener("page", () => {
  const pusher = document.querySelector(".pusher[hidden]");
  if (!pusher) return;

  const form = pusher.closest("form");
  const text = pusher.dataset;
  const part = Object.fromEntries([...pusher.querySelectorAll("[data-part]")].map((el) => [el.dataset.part, el]));
  const taps = [...form.querySelectorAll(".seat-tap")];
  // Calling the winners is the same, less the pushing.
  const pushing = "pushing" in text;
  const payees = pushing ? taps : [];
  const sides = text.sides.split(" ");
  const chip = Number(text.chip);
  const worth = (chips) => Number((chips * chip).toFixed(4));
  const shown = (chips) => worth(chips).toLocaleString(document.documentElement.lang, { maximumFractionDigits: 4 });
  const pots = [...form.querySelectorAll(".pot-forms fieldset")].map(({ dataset }) => ({
    ...dataset,
    chips: Math.round(dataset.amount / chip),
  }));
  const fields = (name) => [...form.querySelectorAll(`[name="${name}"]`)];

  // NaN unless the text is a whole number of chips. It reads amounts as the server does.
  function toChips(typed) {
    const digits = typed.replace(/[\s$€£]/g, "");
    const grouped = /^[1-9]\d{0,2}([,.]\d{3})+$/.test(digits);
    const chips = Number(grouped ? digits.replace(/[,.]/g, "") : digits.replace(",", ".")) / chip;
    return chips >= 0 && Math.abs(chips - Math.round(chips)) < 1e-6 ? Math.round(chips) : NaN;
  }

  const fresh = () => ({ at: 0, step: sides[0], to: null, awards: pots.map(() => ({ high: [], low: [], won: {} })) });
  const left = ({ at, awards }) => Object.values(awards[at].won).reduce((rest, won) => rest - won, pots[at].chips);

  // An answer already in the form, saved earlier or sent back, is picked up if it is whole.
  function restored() {
    const kept = fresh();
    pots.forEach(({ index }, at) => {
      for (const side of sides) {
        kept.awards[at][side] = fields(`${side}-${index}`)
          .filter((box) => box.checked)
          .map((box) => box.value);
      }
      for (const { dataset } of payees) {
        kept.awards[at].won[dataset.key] = toChips(fields(`push-${index}-${dataset.key}`)[0].value);
      }
    });
    const whole = pots.every((_, at) => (pushing ? left({ ...kept, at }) === 0 : kept.awards[at][sides[0]].length));
    return whole ? { ...kept, at: pots.length - 1, step: "done" } : fresh();
  }

  let state = restored();
  const history = state.step === "done" ? [fresh()] : [];
  const award = () => state.awards[state.at];

  function change(edit) {
    history.push(structuredClone(state));
    edit();
    draw();
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const unpaid = () => [...award().high, ...award().low].filter((seat) => seat !== "none" && !award().won[seat]);
  const nextToPay = () => unpaid()[0] ?? state.to;
  // While another winner waits, what is left is not all this seat's.
  const sharing = () => unpaid().some((seat) => seat !== state.to);

  // With nothing to push, the last side's winners are the answer.
  const isLastReading = () => !pushing && state.step === sides[sides.length - 1];

  function endReading() {
    state.step = sides[sides.indexOf(state.step) + 1] ?? (pushing ? "push" : "done");
    state.to = nextToPay();
  }

  function push(chips) {
    award().won[state.to] = (award().won[state.to] ?? 0) + chips;
    if (left(state) > 0) state.to = nextToPay();
    else if (state.at + 1 < pots.length) Object.assign(state, { at: state.at + 1, step: sides[0], to: null });
    else state.step = "done";
  }

  function go() {
    if (state.step === "done") return press(form);
    if (state.step !== "push") {
      if (!award()[state.step].length) return complain(text.noSeat);
      if (isLastReading()) return press(form);
      change(endReading);
    } else {
      if (!part.amount.value.trim() && sharing()) return complain(text.typeShare);
      const chips = part.amount.value.trim() ? toChips(part.amount.value) : left(state);
      if (!chips) return complain(text.notChips);
      if (chips > left(state)) return complain(text.tooMuch);
      change(() => push(chips));
    }
    settleFocus();
  }

  function complain(message) {
    part.problem.textContent = message;
  }

  // A phone's keyboard is called up only when there is a share to type.
  function settleFocus() {
    const typing = state.step === "push" && (sharing() || matchMedia("(pointer: fine)").matches);
    (typing ? part.amount : part.go).focus({ preventScroll: true });
  }

  function tap(seat) {
    if (state.step === "done") return;
    change(() => {
      if (state.step === "push") state.to = seat;
      else {
        const others = award()[state.step].filter((other) => other !== seat && other !== "none");
        award()[state.step] = award()[state.step].includes(seat) ? others : [...others, seat];
      }
    });
    if (state.step === "push") settleFocus();
  }

  function labelGo() {
    const label = part.amount.value.trim() || sharing() ? text.push : text.pushAll.replace("{}", shown(left(state)));
    part.go.textContent = { push: label, done: text.answer }[isLastReading() ? "done" : state.step] ?? text.confirm;
  }

  function draw() {
    const { step, at, to, awards } = state;
    const asks = { high: text.askHigh, low: text.askLow, push: text.askPush.replace("{}", to), done: text.askDone };
    part.pot.textContent = step === "done" ? "" : `${pots[at].name} · ${shown(pots[at].chips)}`;
    part.ask.textContent = asks[step];
    part.left.hidden = part.amount.hidden = step !== "push";
    part.left.lastElementChild.textContent = shown(left(state));
    part.amount.value = part.problem.textContent = "";
    part.undo.disabled = !history.length;
    if (part["no-low"]) part["no-low"].hidden = step !== "low";
    labelGo();

    for (const pot of form.querySelectorAll("[data-pot]")) {
      pot.classList.toggle("is-current", step !== "done" && pot.dataset.pot === pots[at].index);
    }
    for (const button of taps) {
      const seat = button.dataset.key;
      const chosen = step === "push" ? seat === to : step !== "done" && award()[step].includes(seat);
      const total = awards.reduce((sum, { won }) => sum + (won[seat] ?? 0), 0);
      const read = step === "done" && pushing ? [] : sides.filter((side) => award()[side].includes(seat));
      button.hidden = false;
      button.setAttribute("aria-pressed", chosen);
      const tag = [read.map((side) => text[side]).join("\u00a0·\u00a0"), total ? `+${shown(total)}` : ""];
      button.closest(".seat").querySelector(".tag").textContent = tag.join(" ").trim();
    }
    pots.forEach(({ index }, place) => {
      for (const side of sides) {
        for (const box of fields(`${side}-${index}`)) box.checked = awards[place][side].includes(box.value);
      }
      for (const { dataset } of payees) {
        fields(`push-${index}-${dataset.key}`)[0].value = worth(awards[place].won[dataset.key] ?? 0) || "";
      }
    });
  }

  for (const button of taps) button.addEventListener("click", () => tap(button.dataset.key));
  part.go.addEventListener("click", go);
  // These buttons change their meaning under the finger, so a double tap must count once.
  part.go.parentElement.addEventListener("click", ({ target, currentTarget, detail }) => {
    if (!detail || !target.closest("[data-part=go], [data-part=no-low]")) return;
    currentTarget.querySelector(".shield")?.remove();
    currentTarget.append(Object.assign(document.createElement("i"), { className: "shield" }));
  });
  part.amount.addEventListener("input", labelGo);
  part["no-low"]?.addEventListener("click", () => {
    change(() => {
      award().low = ["none"];
      endReading();
    });
    settleFocus();
  });
  part.undo.addEventListener("click", () => {
    state = history.pop();
    draw();
    form.dispatchEvent(new Event("input", { bubbles: true }));
    settleFocus();
  });
  // Enter moves on from a seat or the amount; Space still toggles a seat.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".seat-tap, [data-part=amount]")) return;
    event.preventDefault();
    if (!event.repeat) go();
  });

  form.querySelector(".pot-forms").hidden = true;
  pusher.hidden = false;
  draw();
});
