// Cutting side pots: match a bet, take as much from the others, close the pot, and say who can win it.
"use strict";

class SidePots extends ByHand {
  constructor(dock, plain) {
    super(dock);
    const { part, form, rack } = this;
    this.names = JSON.parse(this.text.names);
    const middle = [...form.querySelectorAll("[data-pot]")];
    this.open = middle.length - 1;
    this.state = {
      at: 0,
      step: this.open ? "name" : "take",
      // The size of the bet being matched, and the seats that have paid it.
      level: 0,
      paid: [],
      pots: middle.map((pot) => ({ pile: rack.read(pot), seats: [] })),
      bets: Object.fromEntries(this.taps.map(({ dataset: { key } }) => [key, rack.read(this.wager(key))])),
      back: null,
    };
    // An answer that is saved, or was sent back, stays in the form where it can be read and changed.
    const work = this.workSoFar();
    if (!work && (this.entries() || document.querySelector("#refusal"))) return;
    for (const pot of middle) pot.classList.add("is-taken");
    part.back.addEventListener("click", () => this.change((state) => (state.step = "back")));
    part.rest.addEventListener("click", () => this.takeTheRest());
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

  isAllCut() {
    return this.state.at >= this.open && !Object.keys(this.state.bets).some((seat) => this.bet(seat));
  }

  tap(seat) {
    const { step, paid, bets } = this.state;
    if (step === "name") {
      if (!this.fields(`eligible-0`).some((box) => box.value === seat)) return this.complain(this.text.folded);
      const { seats } = this.pot();
      this.change(() => (seats.includes(seat) ? seats.splice(seats.indexOf(seat), 1) : seats.push(seat)));
    } else if (step === "done") return;
    else if (!this.bet(seat)) this.complain(this.text.noBet);
    else if (step === "back") this.giveBack(seat);
    else if (this.state.at >= this.names.length) this.complain(this.text.tooMany);
    else if (paid.includes(seat)) this.complain(this.text.hasPaid);
    else {
      this.change((state) => {
        const taken = this.rack.empty();
        this.rack.take(bets[seat], taken, (state.level ||= this.bet(seat)));
        this.slide(taken, this.wager(seat), this.part.tray);
        this.rack.move(taken, this.pot().pile);
        paid.push(seat);
      });
    }
  }

  // What goes back is as much as no other bet matches; or all that is left, for one who insists.
  giveBack(seat) {
    if (!this.fields("returned-to").some((box) => box.value === seat)) return this.complain(this.text.folded);
    const { bets, paid, level } = this.state;
    const whole = (one) => this.bet(one) + (paid.includes(one) ? level : 0);
    const others = Object.keys(bets).filter((other) => other !== seat);
    const over = Math.min(whole(seat) - Math.max(...others.map(whole)), this.bet(seat));
    this.change((state) => {
      state.back = { seat, chips: over > 0 ? over : this.bet(seat) };
      this.rack.take(bets[seat], this.rack.empty(), state.back.chips);
      state.step = this.isAllCut() && !this.rack.total(this.pot().pile) ? "done" : "take";
    });
  }

  takeTheRest() {
    this.change((state) => {
      for (const bet of Object.values(state.bets)) this.rack.move(bet, this.pot().pile);
      state.step = "name";
    });
  }

  go() {
    const { step, at } = this.state;
    if (step === "done") return press(this.form);
    if (step === "back") return this.show(this.history.pop());
    if (step === "take") {
      if (at >= this.names.length) return this.complain(this.text.tooMany);
      if (!this.rack.total(this.pot().pile)) return this.complain(this.text.noSeat);
      return this.change((state) => (state.step = "name"));
    }
    if (!this.pot().seats.length) return this.complain(this.text.noSeat);
    if (this.isAllCut()) return press(this.form);
    this.change((state) => {
      Object.assign(state, { at: at + 1, step: at + 1 < this.open ? "name" : "take", level: 0, paid: [] });
      state.pots[state.at] ??= { pile: this.rack.empty(), seats: [] };
    });
  }

  render() {
    const { part, text, rack } = this;
    const { step, at, level, paid, pots, bets, back } = this.state;
    const answering = step === "done" || (step === "name" && this.isAllCut());
    const taking = !level
      ? text.askMatch
      : this.counted
        ? text.askTake
        : text.askAmount.replace("{}", this.written(level));
    part.pot.textContent = step === "take" || step === "name" ? (this.names[at] ?? "") : "";
    part.ask.textContent = { take: taking, name: text.askName, back: text.askBack, done: text.askDone }[step];
    part.back.hidden = step !== "take" || Boolean(back) || this.isAllCut();
    part.rest.hidden = step !== "take" || Boolean(level) || at >= this.names.length;
    part.type.hidden = this.history.length > 0;
    part.go.hidden = step === "take" && !rack.total(this.pot().pile);
    part.go.classList.toggle("is-primary", step !== "back" && (step !== "take" || level > 0));
    part.go.textContent = answering ? text.answer : { take: text.close, name: text.confirm, back: text.cancel }[step];
    part.tray.replaceChildren(
      ...pots.flatMap(({ pile }, place) => {
        const current = place === at && step !== "done" ? " is-current" : "";
        const [chips, figure] = this.heap(pile);
        const drawn = element("span", `cut-pot${current}`, chips, element("span", "", `${this.names[place]} `, figure));
        return this.names[place] && (current || rack.total(pile)) ? [drawn] : [];
      }),
    );
    for (const button of this.taps) {
      const seat = button.dataset.key;
      button.setAttribute("aria-pressed", (step === "name" ? this.pot().seats : paid).includes(seat));
      this.wager(seat)?.replaceChildren(...(this.bet(seat) ? this.heap(bets[seat]) : []));
      const returned = back?.seat === seat ? `↩ ${this.figure(back.chips)}` : "";
      this.seat(seat).querySelector(".tag").textContent = returned;
    }
    this.names.forEach((_name, place) => {
      const cut = this.history.length > 0 && pots[place];
      this.fields(`pot-${place}`)[0].value = this.typed(cut && rack.total(cut.pile));
      this.tick(`eligible-${place}`, cut ? cut.seats : []);
    });
    this.fields("returned")[0].value = this.typed(back?.chips);
    this.tick("returned-to", back ? [back.seat] : []);
  }
}

document.addEventListener("page", () => {
  const dock = document.querySelector(".cutter[data-by-hand][hidden]");
  if (dock) new SidePots(dock, document.querySelector(".cut-form"));
});
