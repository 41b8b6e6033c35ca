// Cutting side pots: a tap on a bet takes that much from every bet. Then say who is out of each side pot.
"use strict";

class SidePots extends ByHand {
  constructor(dock, plain) {
    super(dock);
    const { part, form, rack } = this;
    this.names = JSON.parse(this.text.names);
    const middle = [...form.querySelectorAll("[data-pot]")];
    this.open = middle.length - 1;
    this.stillIn = this.fields("eligible-0").map((box) => box.value);
    this.state = {
      // Everyone still in plays for the main pot, so a closed one needs no word.
      at: Math.min(this.open, 1),
      step: this.open > 1 ? "name" : "take",
      // Where chips have to be counted, a pot also gets the `total` that was given for it.
      pots: middle.map((pot) => ({ pile: rack.read(pot), seats: [...this.stillIn] })),
      bets: Object.fromEntries(this.taps.map(({ dataset: { key } }) => [key, rack.read(this.wager(key))])),
      back: null,
    };
    // An answer that is saved, or was sent back, stays in the form where it can be read and changed.
    const work = this.workSoFar();
    if (!work && (this.entries() || document.querySelector("#refusal"))) return;
    for (const pot of middle) pot.classList.add("is-taken");
    part.back.addEventListener("click", () => this.change((state) => (state.step = "back")));
    part.type.addEventListener("click", () => {
      for (const pot of middle) pot.classList.remove("is-taken");
      for (const gone of [dock, ...this.taps]) gone.hidden = true;
      sessionStorage.removeItem("byHand");
      plain.hidden = false;
      plain.querySelector("input").focus();
    });
    this.start(plain, work);
  }

  wager(seat) {
    return this.seat(seat).querySelector(".wager");
  }

  bet(seat) {
    return this.rack.total(this.state.bets[seat]);
  }

  pot() {
    return this.state.pots[this.state.at];
  }

  hasBetsLeft() {
    return Object.keys(this.state.bets).some((seat) => this.bet(seat));
  }

  isLastPot() {
    return this.state.at >= this.open && !this.hasBetsLeft();
  }

  tap(seat) {
    const { step } = this.state;
    if (step === "name") this.toggle(seat);
    else if (step === "total") this.complain(this.text.askTotal);
    else if (step === "done") return;
    else if (!this.bet(seat)) this.complain(this.text.noBet);
    else if (step === "back") this.giveBack(seat);
    else this.take(this.bet(seat));
  }

  toggle(seat) {
    if (!this.stillIn.includes(seat)) return this.complain(this.text.folded);
    const { seats } = this.pot();
    this.change(() => (seats.includes(seat) ? seats.splice(seats.indexOf(seat), 1) : seats.push(seat)));
  }

  // Take up to this much from every bet, and close the pot.
  take(level) {
    if (this.state.at >= this.names.length) return this.complain(this.text.tooMany);
    this.change((state) => {
      for (const [seat, bet] of Object.entries(state.bets)) {
        const taken = this.rack.empty();
        this.rack.take(bet, taken, level);
        this.slide(taken, this.wager(seat), this.part.tray);
        this.rack.move(taken, this.pot().pile);
      }
      if (this.counted && this.hasBetsLeft()) state.step = "total";
      else this.askWhoIsOut();
    });
    if (this.state.step === "total") this.part.amount.focus({ preventScroll: true });
  }

  askWhoIsOut() {
    if (this.state.at) this.state.step = "name";
    else this.openNextPot();
  }

  openNextPot() {
    const { state } = this;
    if (this.isLastPot()) return (state.step = "done");
    const seats = [...this.pot().seats];
    state.at += 1;
    state.pots[state.at] = { pile: state.pots[state.at]?.pile ?? this.rack.empty(), seats };
    state.step = state.at < this.open ? "name" : "take";
  }

  // What goes back is as much as no other bet matches; or all that is left, for one who insists.
  giveBack(seat) {
    if (!this.stillIn.includes(seat)) return this.complain(this.text.folded);
    const { bets } = this.state;
    const others = Object.keys(bets).filter((other) => other !== seat);
    const over = this.bet(seat) - Math.max(...others.map((other) => this.bet(other)));
    this.change((state) => {
      state.back = { seat, chips: over > 0 ? over : this.bet(seat) };
      this.rack.take(bets[seat], this.rack.empty(), state.back.chips);
      state.step = this.hasBetsLeft() || this.rack.total(this.pot().pile) ? "take" : "done";
    });
  }

  giveTotal() {
    const total = this.toChips(this.part.amount.value);
    if (!total) return this.complain(this.text.notChips);
    this.change(() => {
      this.pot().total = total;
      this.askWhoIsOut();
    });
  }

  go() {
    const { step } = this.state;
    if (step === "done") press(this.form);
    else if (step === "back") this.show(this.history.pop());
    else if (step === "total") this.giveTotal();
    else if (step === "take") this.rack.total(this.pot().pile) ? this.take(0) : this.complain(this.text.noSeat);
    else if (!this.pot().seats.length) this.complain(this.text.noSeat);
    else if (this.isLastPot()) press(this.form);
    else this.change(() => this.openNextPot());
  }

  // What each pot comes to. The last makes up for any total that was miscounted, so that the answer adds up.
  totals() {
    const piles = this.state.pots.map(({ pile }) => this.rack.total(pile));
    const totals = this.state.pots.map(({ total }, place) => total ?? piles[place]);
    const miscounted = totals.reduce((sum, total, place) => sum + total - piles[place], 0);
    const last = piles.findLastIndex(Boolean);
    if (this.state.pots[last].total === undefined) totals[last] = Math.max(totals[last] - miscounted, 0);
    return totals;
  }

  render() {
    const { part, text, rack } = this;
    const { step, at, pots, bets, back } = this.state;
    // Whoever was out of the pot before is out of this one already.
    const name = at > 1 && pots[at - 1].seats.length < this.stillIn.length ? text.askNameMore : text.askName;
    const asks = { take: text.askTake, total: text.askTotal, name, back: text.askBack };
    const labels = { take: text.close, total: text.confirm, name: text.confirm, back: text.cancel };
    const answering = step === "done" || (step === "name" && this.isLastPot());
    part.pot.textContent = step === "back" || step === "done" ? "" : (this.names[at] ?? "");
    part.ask.textContent = asks[step] ?? text.askDone;
    part.back.hidden = step !== "take" || Boolean(back);
    part.type.hidden = this.history.length > 0;
    part.amount.hidden = step !== "total";
    part.amount.value = "";
    part.go.hidden = step === "take" && !(rack.total(this.pot().pile) && this.hasAllInWithNoBet());
    part.go.classList.toggle("is-primary", step !== "back" && step !== "take");
    part.go.textContent = answering ? text.answer : labels[step];
    this.renderTray();
    for (const button of this.taps) {
      const seat = button.dataset.key;
      button.setAttribute("aria-pressed", step === "name" && this.pot().seats.includes(seat));
      this.wager(seat)?.replaceChildren(...(this.bet(seat) ? this.heap(bets[seat]) : []));
      const returned = back?.seat === seat ? `↩ ${this.figure(back.chips)}` : "";
      this.seat(seat).querySelector(".tag").textContent = returned;
    }
    const totals = this.history.length ? this.totals() : [];
    this.names.forEach((_name, place) => {
      this.fields(`pot-${place}`)[0].value = this.typed(totals[place]);
      this.tick(`eligible-${place}`, totals[place] ? pots[place].seats : []);
    });
    this.fields("returned")[0].value = this.typed(back?.chips);
    this.tick("returned-to", back ? [back.seat] : []);
  }

  // Such a player may have closed the pot before this round's bets.
  hasAllInWithNoBet() {
    return this.stillIn.some((seat) => this.seat(seat).matches(".is-all-in") && !this.bet(seat));
  }

  renderTray() {
    const { step, at, pots } = this.state;
    const drawn = pots.flatMap(({ pile }, place) => {
      const current = place === at && step !== "done" ? " is-current" : "";
      const [chips, figure] = this.heap(pile);
      const pot = element("span", `cut-pot${current}`, chips, element("span", "", `${this.names[place]} `, figure));
      return this.names[place] && (current || this.rack.total(pile)) ? [pot] : [];
    });
    this.part.tray.replaceChildren(...drawn);
  }
}

document.addEventListener("page", () => {
  const dock = document.querySelector(".cutter[data-by-hand][hidden]");
  if (dock) new SidePots(dock, document.querySelector(".cut-form"));
});
