// Piles of chips. A pile is how many it holds of each chip in the rack; values count the smallest chip.
"use strict";

class Rack {
  // Each chip is { value, colour, face }, smallest first.
  constructor(chips) {
    this.chips = chips;
  }

  empty() {
    return this.chips.map(() => 0);
  }

  total(pile) {
    return pile.reduce((sum, count, at) => sum + count * this.chips[at].value, 0);
  }

  // Move some chips of one colour; or with no colour given, the whole pile.
  move(from, to, at, count) {
    if (at === undefined) return from.forEach((all, each) => this.move(from, to, each, all));
    from[at] -= count;
    to[at] += count;
  }

  // Change chips for the largest that make them exactly. The smallest cannot be changed.
  changeDown(pile, at, count = 1) {
    const { value } = this.chips[at];
    const smaller = this.chips.findLastIndex((chip) => chip.value < value && value % chip.value === 0);
    if (smaller < 0) return;
    pile[at] -= count;
    pile[smaller] += (count * value) / this.chips[smaller].value;
  }

  // Change down, largest first, wherever a stack does not cut evenly.
  evenOut(pile, ways) {
    for (let at = pile.length - 1; at > 0; at--) this.changeDown(pile, at, pile[at] % ways);
  }

  // Share one stack, or every stack, equally among other piles. What does not go evenly stays.
  cut(pile, shares, only) {
    pile.forEach((count, at) => {
      const each = only === undefined || at === only ? Math.floor(count / shares.length) : 0;
      for (const share of shares) this.move(pile, share, at, each);
    });
  }

  // Move an amount, or all that there is, making change where it takes that.
  take(from, to, amount) {
    let owed = Math.min(amount, this.total(from));
    while (owed) {
      const at = this.chips.findLastIndex((chip, place) => from[place] && chip.value <= owed);
      if (at < 0) this.changeDown(from, from.findIndex(Boolean));
      else {
        const count = Math.min(from[at], Math.floor(owed / this.chips[at].value));
        this.move(from, to, at, count);
        owed -= count * this.chips[at].value;
      }
    }
  }

  // The pile that the server drew in an element.
  read(element) {
    return this.chips.map(({ face }) => element?.querySelectorAll(`[data-face="${face}"] i`).length ?? 0);
  }

  // Draw a pile, largest chips first, in stacks of five that can be counted or of ten that take less room.
  draw(pile, cut) {
    const heap = element("span", cut ? "chips is-cut" : "chips");
    const tallest = cut ? 5 : 10;
    pile.forEach((count, at) => {
      for (let left = count; left > 0; left -= left % tallest || tallest) {
        const stack = element("b", `chip is-${this.chips[at].colour}`);
        stack.dataset.face = this.chips[at].face;
        stack.innerHTML = "<i></i>".repeat(left % tallest || tallest);
        heap.prepend(stack);
      }
    });
    return heap;
  }
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
