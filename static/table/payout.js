// Awarding pots: tap the winners, cut the pot into piles, and push each to its seat. Amounts can be typed instead.
"use strict";

class Payout extends ByHand {
  constructor(dock) {
    super(dock);
    const { part, form, text } = this;
    // Calling the winners is the same, less the pushing.
    this.pushing = "pushing" in text;
    // In the box the winners are already known, and only they have a button.
    this.sides = text.sides.split(" ").filter(Boolean);
    this.pots = [...form.querySelectorAll(".pot-forms fieldset")].map(({ dataset }) => ({
      ...dataset,
      pile: this.rack.read(form.querySelector(`[data-pot="${dataset.index}"]`)),
    }));
    this.state = this.restored();
    if (this.state.step === "done") this.history.push(this.fresh());

    part.amount.addEventListener("input", () => this.renderButtons());
    part.halve.addEventListener("click", () => this.cut(2));
    part.share.addEventListener("click", () => this.cut(this.mostTied()));
    part.change.addEventListener("click", () => this.changeDown());
    part.tray.addEventListener("click", ({ target }) => this.tapInTray(target.closest("button")?.dataset));
    part["no-low"]?.addEventListener("click", () => {
      this.change(() => {
        this.award().low = ["none"];
        this.endReading();
      });
      this.settleFocus();
    });
    this.start(form.querySelector(".pot-forms"), this.workSoFar());
  }

  // `hand` is the pile being worked on, `piles` the others, and the first `shares` of those are being cut from it.
  opening(at) {
    return { at, step: this.sides[0] ?? "push", hand: [...this.pots[at].pile], piles: [], shares: 0, picked: null };
  }

  fresh() {
    return { ...this.opening(0), awards: this.pots.map(() => ({ high: [], low: [], won: {} })) };
  }

  // An answer already in the form, saved earlier or sent back, is picked up if it is whole.
  restored() {
    const kept = this.fresh();
    const whole = this.pots.every(({ index, pile }, at) => {
      const award = kept.awards[at];
      for (const side of this.sides) {
        award[side] = this.fields(`${side}-${index}`).flatMap((box) => (box.checked ? [box.value] : []));
      }
      if (!this.pushing) return award[this.sides[0]].length;
      for (const { dataset } of this.taps) {
        award.won[dataset.key] = this.toChips(this.fields(`push-${index}-${dataset.key}`)[0].value);
      }
      return Object.values(award.won).reduce((sum, won) => sum + won) === this.rack.total(pile);
    });
    return whole ? { ...kept, at: this.pots.length - 1, step: "done" } : this.fresh();
  }

  award() {
    return this.state.awards[this.state.at];
  }

  winners() {
    if (!this.sides.length) return this.taps.map((button) => button.dataset.key);
    return [...new Set([...this.award().high, ...this.award().low])].filter((seat) => seat !== "none");
  }

  mostTied() {
    return this.sides.length ? Math.max(this.award().high.length, this.award().low.length) : this.taps.length;
  }

  // The winners who have had nothing yet; or, once all have, the last of them.
  unpaid() {
    const waiting = this.winners().filter((seat) => !this.award().won[seat]);
    return waiting.length ? waiting : this.winners().slice(-1);
  }

  left() {
    return [this.state.hand, ...this.state.piles].reduce((sum, pile) => sum + this.rack.total(pile), 0);
  }

  isLastReading() {
    return this.state.step === this.sides.at(-1);
  }

  endReading() {
    const { state, sides } = this;
    state.step = sides[sides.indexOf(state.step) + 1] ?? (this.pushing ? "push" : "done");
    if (state.step === "push" && this.winners().length === 1) this.push(this.winners()[0], this.left());
  }

  go() {
    const { step } = this.state;
    if (step === "done") return press(this.form);
    if (step === "push") {
      const isPlain = this.unpaid().length === 1 && !this.state.piles.length;
      if (!this.part.amount.value.trim() && !isPlain) return this.complain(this.text.typeShare);
      this.pay(this.unpaid()[0], this.left());
    } else if (!this.award()[step].length) return this.complain(this.text.noSeat);
    else if (this.isLastReading() && !this.pushing) return press(this.form);
    else this.change(() => this.endReading());
    this.settleFocus();
  }

  tap(seat) {
    const { step } = this.state;
    if (step === "push") this.pay(seat);
    else if (step !== "done") {
      this.change(() => {
        const others = this.award()[step].filter((other) => other !== seat && other !== "none");
        this.award()[step] = this.award()[step].includes(seat) ? others : [...others, seat];
      });
    }
  }

  // Push what is typed; or else this amount; or else what is picked up, or the pile in hand.
  pay(seat, amount) {
    const typed = this.part.amount.value.trim();
    const chips = typed ? this.toChips(typed) : amount;
    if (typed && !chips) return this.complain(this.text.notChips);
    if (chips === undefined && this.isHalfCut()) return this.complain(this.text.finishCut);
    if (chips > this.left()) return this.complain(this.text.tooMuch);
    this.change(() => this.push(seat, chips));
    // In the box, a pot that is pushed is gone.
    if (!this.sides.length && this.state.step === "done") press(this.form);
  }

  push(seat, amount) {
    const { state, rack } = this;
    const pushed = rack.empty();
    if (amount === undefined) rack.move(state.hand, pushed, ...(state.picked ?? []));
    else {
      for (const pile of state.piles) rack.move(pile, state.hand);
      rack.take(state.hand, pushed, amount);
      state.shares = 0;
    }
    this.award().won[seat] = (this.award().won[seat] ?? 0) + rack.total(pushed);
    this.slide(pushed, this.dock, this.seat(seat));
    if (this.left()) this.tidy();
    else if (state.at + 1 < this.pots.length) Object.assign(state, this.opening(state.at + 1));
    else state.step = "done";
  }

  // With the hand empty, take up the next pile. With only odd chips left in it, pick one up.
  tidy() {
    const { state, rack } = this;
    state.piles = state.piles.filter((pile) => rack.total(pile));
    if (!rack.total(state.hand)) Object.assign(state, { hand: state.piles.shift(), shares: 0 });
    state.picked = this.isOddChip() ? [0, 1] : null;
  }

  isOddChip() {
    const { hand, shares } = this.state;
    return this.rack.total(hand) === hand[0] && hand[0] < shares;
  }

  // A tap on a seat would then push what is left over, where a share was surely meant.
  isHalfCut() {
    return this.state.shares > 0 && !this.state.picked && !this.isOddChip();
  }

  cuts(ways) {
    const { hand, picked } = this.state;
    return hand.some((count, at) => count >= ways && (!picked || at === picked[0]));
  }

  cut(ways) {
    const { hand, picked } = this.state;
    if (!this.cuts(ways)) {
      return this.complain(this.rack.total(hand) > hand[0] ? this.text.changeFirst : this.text.askOdd);
    }
    this.change((state) => {
      if (state.shares !== ways) state.piles.unshift(...Array.from({ length: ways }, () => this.rack.empty()));
      state.shares = ways;
      this.rack.cut(state.hand, state.piles.slice(0, ways), picked?.[0]);
      this.tidy();
    });
  }

  changeDown() {
    const { hand, picked, shares } = this.state;
    const changed = [...hand];
    if (picked) this.rack.changeDown(changed, picked[0]);
    else this.rack.evenOut(changed, shares || 2);
    if (`${changed}` === `${hand}`) return this.complain(this.text.noChange);
    this.change((state) => Object.assign(state, { hand: changed, picked: null }));
  }

  // A stack is picked up whole, then one chip of it, then put down. A pile takes what is picked up, or comes to hand.
  tapInTray({ stack, pile } = {}) {
    const { hand, picked } = this.state;
    if (stack) {
      const at = Number(stack);
      const next = picked?.[0] !== at ? [at, hand[at]] : picked[1] > 1 ? [at, 1] : null;
      this.show({ ...this.state, picked: next });
    } else if (pile) {
      this.change((state) => {
        const other = (state.piles[pile] ??= this.rack.empty());
        if (picked) this.rack.move(state.hand, other, ...picked);
        else [state.hand, state.piles[pile], state.shares] = [other, state.hand, 0];
        this.tidy();
      });
    }
  }

  // A phone's keyboard would cover the chips, so the amount takes the focus only where there is a mouse.
  settleFocus() {
    const cutting = matchMedia("(pointer: fine)").matches ? this.part.amount : this.part.halve;
    (this.state.step === "push" ? cutting : this.part.go).focus({ preventScroll: true });
  }

  render() {
    const { part, text, pots } = this;
    const { step, at, picked, awards } = this.state;
    const unpicked = this.isHalfCut() ? text.finishCut : text.askPush;
    const pushing = this.isOddChip() ? text.askOdd : picked ? text.askPlace : unpicked;
    const size = this.figure(step === "push" ? this.left() : this.rack.total(pots[at].pile));
    part.pot.textContent = step === "done" || !pots[at].name ? "" : [pots[at].name, size].filter(Boolean).join(" · ");
    part.ask.textContent = { high: text.askHigh, low: text.askLow, push: pushing, done: text.askDone }[step];
    part.amount.value = "";
    this.renderButtons();
    this.renderTray();
    pots.forEach(({ index }, place) => {
      const drawn = this.form.querySelector(`[data-pot="${index}"]`)?.classList;
      drawn?.toggle("is-current", step !== "done" && place === at);
      drawn?.toggle("is-taken", this.pushing && (place < at || (place === at && !this.sides.includes(step))));
      for (const side of this.sides) this.tick(`${side}-${index}`, awards[place][side]);
      for (const { dataset } of this.pushing ? this.taps : []) {
        this.fields(`push-${index}-${dataset.key}`)[0].value = this.typed(awards[place].won[dataset.key]);
      }
    });
    for (const button of this.taps) {
      const seat = button.dataset.key;
      const won = awards.reduce((sum, award) => sum + (award.won[seat] ?? 0), 0);
      const read = this.sides.filter((side) => (step !== "done" || !this.pushing) && this.award()[side].includes(seat));
      const isPaid = step === "done" ? won : this.award().won[seat];
      const paid = this.counted ? (isPaid ? text.paid : "") : won ? `+${this.written(won)}` : "";
      button.setAttribute("aria-pressed", read.includes(step));
      this.seat(seat).querySelector(".tag").textContent =
        `${read.map((side) => text[side]).join("\u00a0·\u00a0")} ${paid}`.trim();
    }
  }

  renderButtons() {
    const { part, text } = this;
    const { step } = this.state;
    const typed = Boolean(part.amount.value.trim());
    const cutting = step === "push" && !typed;
    const sole = this.pushing && this.isLastReading() && this.winners().length === 1 && this.award()[step].length;
    part.amount.hidden = step !== "push";
    part.halve.hidden = part.change.hidden = !cutting;
    part.halve.classList.toggle("is-primary", this.cuts(2) && !this.state.piles.length);
    part.change.classList.toggle("is-primary", !this.cuts(2) && this.state.shares > 0 && !this.isOddChip());
    part.share.hidden = !cutting || this.mostTied() < 3;
    part.share.textContent = `÷\u00a0${this.mostTied()}`;
    part.keys.textContent = step === "push" ? text.keysPush : text.keys;
    if (part["no-low"]) part["no-low"].hidden = step !== "low";
    part.go.hidden = cutting;
    const label = step === "push" || sole ? text.push : text.confirm;
    const answering = step === "done" || (this.isLastReading() && !this.pushing);
    part.go.textContent = answering ? text.answer : label.replace("{}", this.unpaid()[0]);
  }

  renderTray() {
    const { rack, text } = this;
    const { step, hand, piles, picked } = this.state;
    const button = (kind, place, label, ...children) => {
      const made = Object.assign(element("button", "", ...children), { type: "button", name: `${kind}-${place}` });
      made.dataset[kind] = place;
      made.setAttribute("aria-label", label);
      return made;
    };
    const stacks = hand.flatMap((count, at) => {
      const stack = hand.map((all, place) => (place === at ? all : 0));
      const held = picked?.[0] === at;
      const note = held && picked[1] < count ? `${picked[1]}/${count}` : `×${count}`;
      const made = button("stack", at, this.inWords(stack), rack.draw(stack, false), note);
      made.setAttribute("aria-pressed", held);
      return count ? [made] : [];
    });
    const others = piles.map((pile, place) => {
      const said = this.figure(rack.total(pile)) || this.inWords(pile);
      return button("pile", place, text.pile.replace("{}", said), ...this.heap(pile, false));
    });
    if (picked && !this.isOddChip()) {
      others.push(Object.assign(button("pile", piles.length, text.newPile, "+"), { className: "new-pile" }));
    }
    this.part.tray.hidden = step !== "push";
    this.part.tray.replaceChildren(element("div", "in-hand", ...stacks.reverse()), ...others);
  }
}

document.addEventListener("page", () => {
  const dock = document.querySelector(".pusher[data-by-hand][hidden]");
  if (dock) new Payout(dock);
});
