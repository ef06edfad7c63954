// A podium, your wager, and what it cost. drill.py has priced every wager.

const money = (amount) => `$${amount.toLocaleString("en-US")}`;
const inTenths = (chance) => (Math.round(1000 * chance) / 10).toFixed(1);
const nameOf = ({ scores, seat }) => `${scores.join(" ")} ${seat}`;
const PLACES = ["The leader", "Second", "Third"];

defineGame(class extends Game {
  start() {
    this.tally = { played: 0, best: 0, lost: 0 };
    this.seen = [];
    this.deal();
  }

  // None comes again until all have been asked.
  deal() {
    const fresh = this.data.filter((question) => !this.seen.includes(nameOf(question)));
    if (!fresh.length) return ((this.seen = []), this.deal());
    this.question = this.tally.played ? fresh[Math.floor(Math.random() * fresh.length)] : fresh.find(({ reason }) => reason.startsWith("Crush"));
    this.wager = this.problem = null;
    this.typed = "";
  }

  save() {
    return { tally: this.tally, seen: this.seen, question: nameOf(this.question), wager: this.wager };
  }

  // The tally outlasts a question that a later edition drops.
  restore({ tally: { played, best, lost }, seen, question, wager }) {
    insist(within(played, 0, 1e6) && within(best, 0, played) && Number.isFinite(lost) && lost >= 0 && lost <= played);
    this.tally = { played, best, lost };
    this.seen = this.data.map(nameOf).filter((name) => seen.includes(name));
    const found = this.data.find((each) => nameOf(each) === question);
    if (!found) return this.deal();
    this.question = found;
    if (within(wager, 0, this.score)) this.wager = wager;
  }

  get score() {
    return this.question.scores[this.question.seat];
  }

  chance(wager) {
    const [start, level, slope, bend] = this.question.steps.findLast(([from]) => from <= wager);
    const n = wager - start;
    return Math.max(0, level + n * slope + (n * (n - 1) / 2) * bend);
  }

  get isBest() {
    return this.question.best.some(([least, most]) => least <= this.wager && this.wager <= most);
  }

  get cost() {
    return this.isBest ? 0 : Math.max(0, this.chance(this.question.wager) - this.chance(this.wager));
  }

  commit(typed) {
    this.typed = typed;
    const [, digits] = typed.normalize("NFKC").match(/^\s*\$?\s*(\d+|\d{1,3}(?:[,\s]\d{3})+)(?:\.00?)?\s*$/) ?? [];
    const wager = Number(digits?.replace(/\D/g, ""));
    this.problem = within(wager, 0, this.score) ? null : `Type whole dollars, from $0 to ${money(this.score)}.`;
    if (this.problem) return this.update(this.problem, "wager");
    this.wager = wager;
    const { played, best, lost } = this.tally;
    this.tally = { played: played + 1, best: best + this.isBest, lost: lost + this.cost };
    this.seen.push(nameOf(this.question));
    this.update(`${this.verdict()} ${this.question.reason}`, "Next podium");
  }

  verdict() {
    const [yours, best] = [this.wager, this.question.wager].map((wager) => inTenths(this.chance(wager)));
    const result = `${money(this.wager)} wins ${yours}%`;
    if (this.isBest) return `${result}, and no wager does better.`;
    const cost = best - yours > 0 ? (best - yours).toFixed(1) : "under 0.1"; // as a reader would subtract
    return `${result}, and ${money(this.question.wager)} wins ${best}%. You gave up ${cost} wins in 100.`;
  }

  // The nearest score that the advised wager would have passed, and yours doesn't.
  *slips() {
    for (const [words, sign] of [["Right", 1], ["Wrong", -1]]) {
      const [yours, advised] = [this.wager, this.question.wager].map((wager) => this.score + sign * wager);
      const point = this.question.points.find(([score]) => yours <= score && score < advised);
      const beside = point && `, ${point[0] === yours ? "level with" : "behind"} ${point[1]} (${money(point[0])})`;
      yield `${words}, you end on ${money(yours)}${yours ? beside ?? "" : ", and nobody wins on that"}.`;
    }
  }

  view() {
    const { scores, seat, reason, wager } = this.question, { played, best, lost } = this.tally;
    const next = () => (this.deal(), this.update(`You have ${money(this.score)}. The scores are ${this.question.scores.map(money).join(", ")}.`, "wager"));
    const box = h("input", {
      type: "text", inputmode: "numeric", autocomplete: "off", "data-key": "wager", value: this.typed,
      onkeydown: (event) => event.stopPropagation(), // or the site turns the page
    });
    const whose = (i) => (i === seat ? "You" : scores[0] === scores[1] && i < 2 ? "Joint leader" : PLACES[i]);
    return [
      h("div", { class: "podiums" }, scores.map((score, i) => h("p", { class: i === seat && "you" }, h("span", {}, whose(i)), h("b", {}, money(score))))),
      this.wager === null ? [
        h("form", { class: "settings", onsubmit: (event) => (event.preventDefault(), this.commit(box.value)) },
          h("label", {}, "Your wager ", box), h("button", { class: "primary", "data-key": "Wager" }, "Wager")),
        this.problem && h("p", { class: "news" }, this.problem),
      ] : [
        h("p", { class: "news" }, h("b", {}, this.verdict()), " ", [...this.slips()].join(" ")),
        h("p", {}, `We would wager ${money(wager)}. ${reason}`),
        h("p", {}, button("Next podium", next, { class: "primary" })),
      ],
      played > 0 && h("div", { class: "row muted" },
        h("span", {}, `Best wagers: ${best} of ${played}. On average you gave up ${inTenths(lost / played)} wins in 100.`),
        button("Clear the tally", () => (this.start(), this.update("The tally is cleared.", "wager")))),
    ];
  }
});
