// Coinball. The only rule here is the scoring; chances and best moves are looked up.

const VERDICTS = { r: "rush", p: "pass", e: "either", d: "decided" };
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const points = (count) => `${count} point${count === 1 ? "" : "s"}`;
const standing = (lead) => (lead === 0 ? "level" : `${Math.abs(lead)} ${lead > 0 ? "up" : "down"}`);

// A strip holds one code for each lead from `low` up. Its ends stand for all beyond.
function read([low, codes], lead, width) {
  const place = Math.max(0, Math.min(lead - low, codes.length / width - 1));
  return codes.slice(place * width, (place + 1) * width);
}

defineGame(class extends Game {
  start() {
    this.settings = { opponent: "rush", seat: "first", length: this.data.lengths[0] };
    this.hint = false;
    this.asked = false;
    this.reset();
  }

  save() {
    const { settings, hint, asked, seen } = this;
    return { settings, hint, asked, seen, tosses: this.tosses.map(({ move, right, chosen }) => ({ move, right, chosen })) };
  }

  restore({ settings: { opponent, seat, length }, hint, asked, seen, tosses }) {
    insist(Object.keys(this.data.opponents).includes(opponent) && ["first", "second"].includes(seat));
    insist(this.data.lengths.includes(length) && tosses.length <= length && within(seen, 0, tosses.length));
    this.settings = { opponent, seat, length };
    this.clear();
    for (const { move, right, chosen } of tosses) {
      insist(this.yourCall ? Object.keys(this.data.stakes).includes(move) : move === this.theirMove());
      this.toss(move, chosen === true, right === true);
    }
    insist(this.yourCall || !this.left);
    Object.assign(this, { hint: hint === true, asked: asked === true, seen });
  }

  get left() { return this.settings.length - this.tosses.length; }
  get lead() { return this.scores.you - this.scores.them; }
  get yourCall() { return (this.tosses.length % 2 === 0) === (this.settings.seat === "first"); }
  get mistakes() { return this.tosses.filter((toss) => toss.mistake); }
  get name() { return this.data.opponents[this.settings.opponent]; }

  // The chances in a full game are the chapter's answer, and so is the better seat.
  get veiled() {
    const { opponent, length } = this.settings;
    return !this.asked && (opponent === "optimal" || length === this.data.lengths.at(-1));
  }

  show(chance, digits = 1) { return percent(chance, this.data.scale, digits); }
  cost(chance) { return chance ? this.show(chance, 2) : "under 0.01%"; }

  row(seat = this.settings.seat) {
    return this.data.tables[`${this.settings.opponent} ${seat}`][this.left];
  }

  worth(column) {
    return parseInt(read(this.row()[column], this.lead, 3), 36);
  }

  verdict() { return VERDICTS[read(this.row().best, this.lead, 1)]; }
  bestMove() { return this.verdict() === "pass" ? "pass" : "rush"; }
  chance() { return this.worth(this.row().best ? this.bestMove() : "chance"); }

  theirMove() {
    if (this.settings.opponent !== "optimal") return this.settings.opponent;
    const theirs = this.row(this.settings.seat === "first" ? "second" : "first");
    return read(theirs.best, -this.lead, 1) === "p" ? "pass" : "rush";
  }

  clear() {
    this.scores = { you: 0, them: 0 };
    this.tosses = [];
    this.opening = this.chance();
    this.seen = 0; // tosses before this one are old news
  }

  reset() {
    this.clear();
    if (!this.yourCall) this.toss(this.theirMove());
  }

  // A move is `chosen` when the reader made it, rather than leaving it to best play.
  toss(move, chosen = false, right = Math.random() < 0.5) {
    const yours = this.yourCall;
    const toss = { number: this.tosses.length + 1, yours, move, chosen, lead: this.lead, right };
    if (yours && this.verdict() in this.data.stakes && this.verdict() !== move) {
      toss.mistake = true;
      toss.cost = this.worth("gap");
    }
    this.scores[toss.right === yours ? "you" : "them"] += this.data.stakes[move];
    this.tosses.push(toss);
    toss.chance = this.chance();
  }

  round(move, chosen) {
    this.seen = this.tosses.length;
    this.toss(move, chosen);
    if (this.left) this.toss(this.theirMove());
  }

  play(move) {
    this.round(move, true);
    this.update(this.spoken());
  }

  finish() {
    while (this.left) this.round(this.bestMove(), false);
    this.update(this.spoken());
  }

  restart(settings = {}, focus = undefined) {
    Object.assign(this.settings, settings);
    this.reset();
    this.update(`New game. ${this.spoken()}`, focus);
  }

  describe(toss) {
    const who = toss.yours ? "You" : "They";
    const to = toss.right === toss.yours ? "you" : "them";
    const call = `${who} ${toss.move}ed and called it ${toss.right ? "right" : "wrong"}`;
    const slip = toss.mistake ? ` That move cost you ${this.cost(toss.cost)}.` : "";
    return `${call}: ${points(this.data.stakes[toss.move])} to ${to}.${slip}`;
  }

  result() {
    const { you, them } = this.scores;
    const outcome = you > them ? "You win" : you < them ? "You lose" : "A draw";
    return `${outcome}, ${you} to ${them}. ${this.judgement()}`;
  }

  judgement() {
    const costs = this.mistakes.map((toss) => toss.cost);
    if (costs.length === 1) return `Your one mistake cost ${this.cost(costs[0])}.`;
    if (costs.length) return `The worst of your ${costs.length} mistakes cost ${this.cost(Math.max(...costs))}.`;
    const calls = this.tosses.filter((toss) => toss.yours);
    const chosen = calls.filter((toss) => toss.chosen).length;
    if (!chosen) return "Best play made every call for you.";
    if (chosen < calls.length) return `You made no mistakes in your ${chosen === 1 ? "one call" : `${chosen} calls`}.`;
    return "You made no mistakes. The rest was up to the coin.";
  }

  advice() {
    const verdict = this.verdict();
    if (verdict === "decided") return "Hint: the game is already decided.";
    if (verdict === "either") return "Hint: the two moves are exactly as good.";
    const [rush, pass] = ["rush", "pass"].map((move) => this.show(this.worth(move), 2));
    if (rush === pass) return `Hint: ${verdict}, by a hair.`;
    if (this.veiled) return `Hint: ${verdict}.`;
    return `Hint: ${verdict}. A rush gives you ${rush} and a pass ${pass}.`;
  }

  spoken() {
    const news = this.tosses.slice(this.seen).map((toss) => this.describe(toss));
    if (!this.left) return [...news, this.result()].join(" ");
    const state = `You are ${standing(this.lead)} with ${this.left} left.`;
    const chance = !this.veiled && `Your chance is ${this.show(this.chance())}.`;
    return [...news, state, chance, this.hint && this.advice()].filter(Boolean).join(" ");
  }

  view() {
    const setting = (legend, key, options) =>
      choices(legend, options, this.settings[key], (value) => this.restart({ [key]: value }));
    return [
      h("div", { class: "settings" },
        setting("Opponent", "opponent", Object.entries(this.data.opponents)),
        setting("You call", "seat", [["first", "First"], ["second", "Second"]]),
        setting("Tosses", "length", this.data.lengths.map((length) => [length, `${length}`]))),
      this.scoreboard(),
      this.veiled ? this.veil() : this.chart(),
      this.prompt(),
      this.controls(),
      this.news(),
      this.review(),
    ];
  }

  scoreboard() {
    const side = (name, key) =>
      h("p", { class: `side ${key}` }, h("span", {}, name), " ", h("b", {}, `${this.scores[key]}`));
    const clock = this.left ? `${this.left} toss${this.left === 1 ? "" : "es"} left` : "Final score";
    return h("div", { class: "scoreboard" },
      side("You", "you"), h("p", { class: "clock" }, clock), side(this.name, "them"));
  }

  veil() {
    const ask = () => {
      this.asked = true;
      this.update(`Your chance is ${this.show(this.chance())}.`);
    };
    return h("div", { class: "chart veil" },
      h("p", {}, "Your chances in this game would give the puzzle's answer away."),
      button("Show my chances", ask));
  }

  // One place just above the buttons, so that it is in sight and they never move.
  prompt() {
    if (!this.left) return h("p", { class: "prompt result" }, this.result());
    if (this.hint) return h("p", { class: "prompt hint" }, this.advice());
    return h("p", { class: "prompt" }, `You are ${standing(this.lead)}, and it is your call.`);
  }

  // Positions are percentages, so the chart stretches and its text does not.
  chart() {
    const chances = [this.opening, ...this.tosses.map((toss) => toss.chance)];
    const x = (number) => `${(100 * number) / this.settings.length}%`;
    const y = (chance) => `${100 - (100 * chance) / this.data.scale}%`;
    const now = this.tosses.length;
    const label = `Your chance after each toss: ${this.show(this.opening)} at the start, ${this.show(chances[now])} now.`;
    return h("div", { class: "chart" },
      h("p", {}, "Your chance: ", h("b", { class: "chance" }, this.show(chances[now])),
        " ", h("span", { class: "muted" }, this.left ? "with best play" : `(it began at ${this.show(this.opening)})`)),
      svg("svg", { role: "img", "aria-label": label },
        [0, this.data.scale / 2, this.data.scale].map((mark) => [
          svg("line", { class: "grid", x1: 0, x2: "100%", y1: y(mark), y2: y(mark) }),
          svg("text", { x: -8, y: y(mark), dy: "0.35em" }, this.show(mark, 0)),
        ]),
        this.tosses.map(({ number }) => svg("line", {
          class: "path", x1: x(number - 1), x2: x(number), y1: y(chances[number - 1]), y2: y(chances[number]),
        })),
        this.mistakes.map(({ number }) =>
          svg("circle", { class: "slip", r: 5, cx: x(number - 1), cy: y(chances[number - 1]) })),
        svg("circle", { class: "now", r: 4.5, cx: x(now), cy: y(chances[now]) })));
  }

  controls() {
    const over = !this.left;
    const move = (name) => button(
      `${capital(name)} for ${this.data.stakes[name]}`, () => this.play(name),
      { class: `primary once ${name}`, disabled: over });
    const toggle = () => {
      this.hint = !this.hint;
      this.update(this.hint && !over ? this.advice() : undefined);
    };
    return h("div", { class: "controls" },
      h("div", { class: "moves" }, Object.keys(this.data.stakes).map(move)),
      h("div", { class: "extras" },
        button("Hint", toggle, { "aria-pressed": this.hint }),
        button("Finish with best play", () => this.finish(), { disabled: over }),
        button("New game", () => this.restart({}, `Rush for ${this.data.stakes.rush}`), { class: over && "primary" })));
  }

  news() {
    const line = (toss) => {
      const stake = this.data.stakes[toss.move];
      const gain = toss.right === toss.yours;
      return h("p", { class: "toss" },
        h("span", { class: `coin ${gain ? "you" : "them"}`, "aria-hidden": "true" }, `${gain ? "+" : "−"}${stake}`),
        h("span", {}, this.describe(toss)));
    };
    return h("div", { class: "news" },
      !this.tosses.length && h("p", {}, "The coin is fair, so all you choose is the stake."),
      this.tosses.slice(this.seen).map(line));
  }

  review() {
    if (!this.mistakes.length) return null;
    const cell = (text) => h("td", {}, text);
    return h("div", { class: "review", tabindex: 0, role: "group", "aria-label": "Your mistakes" },
      h("table", {},
        h("caption", { class: "muted" }, `Your mistakes${this.veiled ? "" : " (rings on the chart)"} and the chance each lost`),
        h("tr", {}, ["Toss", "You were", "You chose", "Cost"].map((name) => h("th", { scope: "col" }, name))),
        this.mistakes.reverse().map((toss) =>
          h("tr", {}, [`${toss.number}`, standing(toss.lead), toss.move, this.cost(toss.cost)].map(cell)))));
  }
});
