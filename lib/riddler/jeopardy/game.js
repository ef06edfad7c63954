// The page is built once and then repainted, so that a slider survives being dragged.

const dollars = (amount) => `$${amount.toLocaleString("en-US")}`;
const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// The scoring of jeopardy.planned_game; a test holds the two to the same games.
function playOut(rounds, plans) {
  const clues = [];
  let score = 0;
  rounds.forEach((board, round) => {
    const hidden = plans[round];
    const cells = upTo(board.values.length).flatMap((row) =>
      upTo(board.categories).map((column) => ({ row, column })));
    const ordinary = cells.filter((c) => !hidden.some((d) => d.row === c.row && d.column === c.column));
    for (const turn of upTo(cells.length)) {
      const double = hidden.find((d) => d.turn === turn);
      const { row, column } = double ?? ordinary.shift();
      const gain = double ? Math.max(score, board.floor) : board.values[row - 1];
      score += gain;
      clues.push({ round, row, column, turn, double, gain, score });
    }
  });
  return [...clues, { final: true, gain: score, score: 2 * score }];
}

class Jeopardy extends Game {
  start() {
    this.plans = structuredClone(this.data.start);
    this.chosen = this.plans.map(() => 0); // the Daily Double that moves next
    this.record = 0;
    this.revealed = false; // any measure against the maximum would give it away
    this.kept = null; // the reader's own boards, once a button has replaced them
    this.shown = false; // these boards began as ours, and so set no record
  }

  save() {
    const { plans, chosen, record, revealed, kept, shown } = this;
    return { plans, chosen, record, revealed, kept: kept ?? undefined, shown };
  }

  restore({ plans, chosen, record, revealed, kept, shown }) {
    this.plans = this.checked(plans);
    this.kept = kept ? this.checked(kept) : null;
    this.chosen = this.plans.map((_, round) => chosen[round]);
    insist(this.plans.every((plan, round) => within(chosen[round], 0, plan.length - 1)));
    insist(within(record, 0, this.data.maximum));
    Object.assign(this, { record, revealed: revealed === true, shown: shown === true });
  }

  checked(plans) {
    return this.data.rounds.map(({ values, categories }, round) => {
      const plan = plans[round].map(({ row, column, turn }) => ({ row, column, turn }));
      insist(plan.length === this.data.start[round].length);
      for (const [key, most] of [["row", values.length], ["column", categories], ["turn", values.length * categories]]) {
        const taken = plan.map((double) => double[key]);
        insist(taken.every((value) => within(value, 1, most)) && (key === "row" || distinct(taken)));
      }
      return plan;
    });
  }

  view() {
    this.rounds = this.data.rounds.map((board, round) => this.buildRound(board, round));
    this.total = h("strong", { class: "total" });
    this.verdict = h("span", { class: "verdict" });
    this.tally = h("dl", { class: "tally" });
    this.scoreboard = h("div", { class: "scoreboard" }, this.tally, h("p", {}, this.total, " ", this.verdict));
    this.chart = h("div", { class: "chart" });
    this.hint = h("p", { class: "news", hidden: true });
    this.back = button("Back to my boards", () => this.goBack());
    this.draw();
    return [
      h("p", { class: "muted" },
        "Pick a clue to move the ringed Daily Double there, and slide to choose when you find it. ",
        "The small numbers are the order of play. Arrow keys move around a board."),
      h("div", { class: "rounds" }, this.rounds[0].element, this.scoreboard, this.rounds[1].element),
      h("div", { class: "row" },
        button("Hint", () => this.advise(), { class: "primary" }),
        button("Show a perfect game", () => this.load(this.data.best, true)),
        button("Start again", () => this.load(this.data.start, false)),
        this.back),
      this.hint,
      this.chart,
    ];
  }

  buildRound(board, round) {
    const cells = upTo(board.values.length).map((row) =>
      upTo(board.categories).map((column) =>
        h("button", {
          type: "button", tabindex: row === 1 && column === 1 ? 0 : -1,
          onclick: () => this.place(round, row, column),
          onfocus: (event) => cells.flat().forEach((c) => { c.tabIndex = c === event.target ? 0 : -1; }),
          onkeydown: (event) => {
            if (!ARROWS[event.key]) return;
            event.preventDefault();
            event.stopPropagation(); // the site turns the page on an arrow key
            const [down, across] = ARROWS[event.key];
            cells[row - 1 + down]?.[column - 1 + across]?.focus();
          },
        }, h("small"), h("span"))));
    const sliders = this.plans[round].map((_, i) => ({
      text: h("span"),
      wager: h("span", { class: "muted" }),
      input: h("input", {
        type: "range", min: 1, max: cells.flat().length,
        "aria-label": `Round ${round + 1}, turn on which ${this.nameOf(round, i)} is found`,
        oninput: (event) => this.schedule(round, i, event.target.valueAsNumber),
        onchange: () => this.report(),
        onkeydown: (event) => ARROWS[event.key] && event.stopPropagation(),
      }),
    }));
    const note = h("span", { class: "muted note" });
    const element = h("div", { class: "round", role: "group", "aria-label": `Round ${round + 1}` },
      h("p", { class: "spread" }, h("strong", {}, `Round ${round + 1}`), note),
      h("div", { class: "board", style: `--columns: ${board.categories}` }, cells),
      sliders.map(({ text, wager, input }) => h("div", {}, h("p", { class: "spread" }, text, wager), input)));
    return { element, cells, sliders, note };
  }

  letter(round, i) {
    return this.plans[round].length > 1 ? ` ${"AB"[i]}` : "";
  }

  nameOf(round, i) {
    return `Daily Double${this.letter(round, i)}`;
  }

  // Picking a Daily Double chooses it, and picking any other clue moves the chosen one.
  // A category holds one at most, so a clue above or below the other takes that one
  // instead, unless the reader has only just said which they mean.
  place(round, row, column) {
    const plan = this.plans[round];
    const here = plan.findIndex((double) => double.column === column);
    if (here >= 0 && plan[here].row === row) {
      this.chosen[round] = here;
      this.paint();
      this.held = plan[here];
      return this.announce(`${this.nameOf(round, here)} is chosen. Pick a clue to move it there.`);
    }
    if (here >= 0 && plan.includes(this.held) && this.held !== plan[here]) {
      this.rounds[round].note.textContent = `That category already has${this.letter(round, here)}`;
      return this.announce(`That category already has ${this.nameOf(round, here)}. Pick another.`);
    }
    if (here >= 0) this.chosen[round] = here;
    Object.assign(plan[this.chosen[round]], { row, column });
    this.paint();
    this.report(`${this.nameOf(round, this.chosen[round])} moved to row ${row}, category ${column}. `);
  }

  // Two can't be found on one turn, so the other steps aside.
  schedule(round, i, turn) {
    const plan = this.plans[round];
    const other = plan.find((double) => double.turn === turn);
    if (other) other.turn += Math.sign(plan[i].turn - turn);
    plan[i].turn = turn;
    this.chosen[round] = i;
    this.paint();
  }

  // Put other boards in place of the reader's, which are kept unless better ones are.
  load(plans, shown) {
    const same = (a, b) => JSON.stringify(this.checked(a)) === JSON.stringify(this.checked(b));
    const total = (boards) => playOut(this.data.rounds, boards).at(-1).score;
    const worthKeeping = !this.kept
      || (!same(this.plans, this.data.start) && (plans === this.kept || total(this.plans) >= total(this.kept)));
    if (!this.shown && worthKeeping) this.kept = this.plans;
    if (this.kept && same(this.kept, plans) && !shown) this.kept = null;
    Object.assign(this, { plans: structuredClone(plans), shown });
    this.paint();
    this.report();
  }

  goBack() {
    this.load(this.kept, false);
    if (!this.kept) this.stage.querySelector(".primary").focus();
  }

  report(lead = "") {
    this.announce(`${lead}Total ${this.total.textContent}: ${this.verdict.textContent}`);
  }

  advise() {
    const differs = (key) => this.plans.findIndex((plan, round) =>
      plan.some((mine) => !this.data.best[round].some((best) => best[key] === mine[key])));
    const [early, low] = [differs("turn"), differs("row")];
    this.hint.textContent =
      early >= 0 ? `In round ${early + 1}, some clues are played too late to be doubled. Can you wait longer?`
      : low >= 0 ? `A Daily Double wipes out the face value of its clue. In round ${low + 1}, could you lose less?`
      : "There is nothing left to improve. The rest of the chapter proves it.";
    this.hint.hidden = false;
    this.hint.scrollIntoView({ block: "nearest" });
    this.announce(this.hint.textContent);
  }

  // Show a change, and save it.
  paint() {
    this.draw();
    this.remember();
  }

  draw() {
    this.clues = playOut(this.data.rounds, this.plans);
    this.clues.filter((clue) => !clue.final).forEach((clue) => this.paintClue(clue));
    this.rounds.forEach(({ note }, round) => {
      const other = this.letter(round, 1 - this.chosen[round]);
      note.textContent = other && `Pick DD${other} to move it instead`;
    });
    const total = this.clues.at(-1).score;
    const perfect = total === this.data.maximum;
    if (!this.shown) this.record = Math.max(this.record, total);
    this.back.hidden = !this.kept;
    this.revealed ||= perfect;
    this.held = null;
    this.total.textContent = dollars(total);
    this.verdict.textContent = this.judge(total);
    this.scoreboard.classList.toggle("perfect", perfect);
    this.tally.replaceChildren(...this.drawTally());
    this.hint.hidden = true;
    this.chart.replaceChildren(...this.drawChart());
  }

  judge(total) {
    const { maximum } = this.data;
    const best = total !== this.record && `Your best so far is ${dollars(this.record)}.`;
    const short = `${percent(total, maximum, 0)} of the maximum, ${dollars(maximum - total)} short.`;
    if (this.revealed) return `${total === maximum ? "A perfect game!" : short} ${best || ""}`.trim();
    return best || "You can win more than that.";
  }

  drawTally() {
    const line = (name, clues) => h("div", {},
      h("dt", { class: "muted" }, name), h("dd", {}, dollars(clues.reduce((sum, clue) => sum + clue.gain, 0))));
    return [
      ...this.rounds.map((_, round) => line(`Round ${round + 1}`, this.clues.filter((clue) => clue.round === round))),
      line("Final Jeopardy!", this.clues.filter((clue) => clue.final)),
    ];
  }

  paintClue({ round, row, column, turn, double, gain }) {
    const { cells, sliders } = this.rounds[round];
    const cell = cells[row - 1][column - 1];
    const value = this.data.rounds[round].values[row - 1];
    const i = this.plans[round].indexOf(double);
    cell.firstChild.textContent = turn;
    cell.lastChild.textContent = double ? `DD${this.letter(round, i)}` : `$${value}`;
    cell.classList.toggle("double", Boolean(double));
    cell.setAttribute("aria-pressed", i === this.chosen[round]);
    cell.setAttribute("aria-label",
      `Row ${row}, category ${column}, ${double ? this.nameOf(round, i) : dollars(value)}, turn ${turn}`);
    if (!double) return;
    sliders[i].input.value = turn;
    sliders[i].text.textContent = `DD${this.letter(round, i)} found on turn ${turn}`;
    sliders[i].wager.textContent = `wins ${dollars(gain)}`;
  }

  // The drawing stretches to any width, so its labels are HTML and its dots are line caps.
  drawChart() {
    const x = (played) => 100 * played / this.clues.length;
    const [top, topName] = this.revealed ? [this.data.maximum, "Maximum"] : [this.record, "Your best"];
    const y = (score) => 100 - 100 * score / top;
    const line = (scores, name) => svg("polyline", {
      class: name, points: [0, ...scores].map((score, i) => `${x(i)},${y(score)}`).join(" "),
    });
    const dots = this.clues.map((clue, i) => (clue.double || clue.final) &&
      svg("path", { class: "dot", d: `M${x(i + 1)},${y(clue.score)}h0.001` }));
    const half = x(this.rounds[0].cells.flat().length);
    return [
      h("p", { class: "spread muted" }, h("span", {}, "Your score (dots are wagers)"), h("span", {}, topName)),
      svg("svg", {
        viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img",
        "aria-label": `Your score clue by clue, ending on ${this.total.textContent}`,
      },
        svg("path", { class: "axis", d: `M0,100H100M${half},0V100` }),
        svg("path", { class: "maximum", d: "M0,0H100" }),
        line(this.clues.map((clue) => clue.score), "yours"), dots),
      h("p", { class: "halves muted" }, h("span", {}, "Round 1"), h("span", {}, "Round 2 and Final")),
    ];
  }
}

defineGame(Jeopardy);
