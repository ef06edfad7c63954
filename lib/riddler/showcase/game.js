// The Showcase Showdown. Every chance and every perfect move comes from this.data.

const SEATS = ["First", "Second", "Third"];
const cents = (total) => `${total}¢`;
const sum = (spins) => spins.reduce((total, spin) => total + spin, 0);
const newPlayers = () => SEATS.map(() => ({ spins: [], spinOffs: [], total: null }));
const spinWheel = (data) => data.wheel[Math.floor(Math.random() * data.wheel.length)];

// What the solver says about a first spin, after the earlier totals (0 for a bust).
function position(data, total, previous) {
  const best = Math.max(0, ...previous);
  const holders = best ? previous.filter((earlier) => earlier === best).length : 0;
  return data.positions[`${total} ${best} ${holders} ${2 - previous.length}`];
}

// The rules. Yields whenever it needs a spin or a move, and returns the winning seat.
function* showdown(data, players) {
  const totals = [];
  for (const [seat, player] of players.entries()) {
    player.spins.push(yield { seat, needs: "first spin" });
    const values = position(data, player.spins[0], totals);
    if ("spin" in values && (yield { seat, needs: "move", values }) === "spin") {
      player.spins.push(yield { seat, needs: "second spin" });
    }
    player.total = sum(player.spins) > data.limit ? 0 : sum(player.spins);
    totals.push(player.total);
  }
  let tied = [0, 1, 2].filter((seat) => totals[seat] === Math.max(...totals));
  while (tied.length > 1) {
    for (const seat of tied) players[seat].spinOffs.push(yield { seat, needs: "spin-off" });
    const last = (seat) => players[seat].spinOffs.at(-1);
    const highest = Math.max(...tied.map(last));
    tied = tied.filter((seat) => last(seat) === highest);
  }
  return tied[0];
}

function perfectGame(data) {
  const game = showdown(data, newPlayers());
  let step = game.next();
  while (!step.done) {
    step = game.next(step.value.needs === "move" ? step.value.values.best : spinWheel(data));
  }
  return step.value;
}

const bothChances = (values) =>
  `Staying wins ${values.shown.stay}, and spinning wins ${values.shown.spin}.`;

const bars = (values) =>
  h("div", { class: "bars" },
    h("span", { class: "muted caption" }, "Your chance of winning"),
    [["stay", "Stay"], ["spin", "Spin"]].filter(([move]) => move in values).map(([move, name]) => [
      h("span", {}, name),
      h("span", { class: "track" },
        h("span", { class: move, style: `width: ${values.shown[move]}` })),
      h(move === values.best || !values.gap ? "b" : "span", { class: "chance" }, values.shown[move]),
    ]));

function drawRim(wheel) {
  const turn = 360 / wheel.length;
  const half = Math.PI / wheel.length;
  const [x, y] = [104 * Math.sin(half), -104 * Math.cos(half)];
  return svg("g", {}, wheel.map((value, place) =>
    svg("g", { transform: `rotate(${place * turn})` },
      svg("path", {
        d: `M0 0L${-x} ${y}A104 104 0 0 1 ${x} ${y}Z`,
        class: place === 0 ? "dollar" : place % 2 ? "odd" : "even",
      }),
      svg("text", { y: -82 }, String(value)))));
}

defineGame(class extends Game {
  start() {
    this.rim = drawRim(this.data.wheel); // kept across redraws, so a spin runs on
    this.angle = 0;
    this.seat = 0;
    this.record = { games: 0, wins: 0 };
    this.many = { games: 0, wins: [0, 0, 0], history: [] };
    this.question = { seat: 2, previous: [40, 0], total: 45 }; // far from the puzzle's own question
    this.deal();
  }

  save() {
    const { seat, answers, record } = this;
    return { seat, answers, record };
  }

  restore({ seat, answers, record: { games, wins } }) {
    insist(within(seat, 0, SEATS.length - 1) && within(games, 0, Infinity) && within(wins, 0, games));
    this.seat = seat;
    for (const answer of answers) {
      const allowed = this.step.value.needs === "move" ? ["stay", "spin"] : this.data.wheel;
      insist(!this.step.done && allowed.includes(answer));
      this.take(answer);
    }
    if (this.landed) this.pointAt(this.landed);
    this.record = { games, wins };
    this.unspoken = [];
  }

  deal() {
    this.players = newPlayers();
    this.game = showdown(this.data, this.players);
    this.step = this.game.next();
    this.answers = []; // every spin and move so far, from which the rest follows
    this.story = [];
    this.unspoken = [];
    this.verdict = this.landed = null;
    this.spinning = false;
  }

  name(seat) {
    return seat === this.seat ? "You" : `The ${SEATS[seat].toLowerCase()} player`;
  }

  // The story has a line for each turn.
  tell(seat, verb, rest = "") {
    const sentence = `${this.name(seat)} ${verb}${seat === this.seat ? "" : "s"}${rest}.`;
    if (this.story.at(-1)?.seat !== seat || verb === "win") this.story.push({ seat, sentences: [] });
    this.story.at(-1).sentences.push(sentence);
    this.unspoken.push(sentence);
  }

  // Give the rules the spin or the move that they are waiting for.
  take(answer) {
    const { seat, needs, values } = this.step.value;
    const { spins } = this.players[seat];
    if (needs === "move") {
      if (seat === this.seat) this.judge(answer, values, spins[0]);
      if (answer === "stay") this.tell(seat, "stay");
    } else {
      this.landed = answer;
      this.tell(seat, "spin", this.describe(needs, answer, sum(spins) + answer));
    }
    this.answers.push(answer);
    this.step = this.game.next(answer);
    if (!this.step.done) return;
    this.tell(this.step.value, "win");
    this.record.games += 1;
    this.record.wins += this.step.value === this.seat;
  }

  // Take the step that is waiting, then play on until the reader is needed again.
  async advance(move) {
    const { game, verdict } = this;
    do {
      const { seat, needs, values } = this.step.value;
      if (needs === "move") {
        this.take(seat === this.seat ? move : values.best);
      } else {
        const spin = spinWheel(this.data);
        await this.turnTo(spin);
        if (game !== this.game) return; // the reader changed seats meanwhile
        this.spinning = false;
        this.take(spin);
      }
    } while (!this.step.done && (this.step.value.seat !== this.seat || this.step.value.needs === "second spin"));
    const judged = this.verdict === verdict ? [] : [this.verdict.text, bothChances(this.verdict.values)];
    this.update([...this.unspoken.splice(0), ...judged].join(" "));
  }

  describe(needs, spin, total) {
    if (needs === "spin-off") return ` ${cents(spin)} in the spin-off`;
    if (needs === "first spin") return ` ${cents(spin)}`;
    return ` again for ${cents(spin)}, making ${cents(total)}${total > this.data.limit ? ": bust" : ""}`;
  }

  judge(move, values, total) {
    const made = `${move === "stay" ? "Staying" : "Spinning again"} on ${cents(total)}`;
    const text = !values.gap ? `On ${cents(total)}, either move was as good.`
      : move === values.best ? `${made} was the better move.`
      : `${made} cost you ${values.gap} percentage points.`;
    this.verdict = { text, values };
  }

  pointAt(value) {
    const { wheel } = this.data;
    const target = (-360 * wheel.indexOf(value)) / wheel.length;
    this.angle = target + 360 * (Math.ceil((this.angle - target) / 360) + 1);
    this.rim.style.transform = `rotate(${this.angle}deg)`;
  }

  async turnTo(value) {
    const from = this.angle;
    this.pointAt(value);
    if (reducedMotion()) return;
    this.spinning = true;
    this.update();
    const timing = { delay: 300, duration: 1100, easing: "cubic-bezier(.2, .6, .25, 1)", fill: "backwards" };
    await this.rim.animate({ transform: [`rotate(${from}deg)`, this.rim.style.transform] }, timing).finished;
  }

  playMany() {
    const { many } = this;
    for (let game = 0; game < 1000; game++) {
      many.wins[perfectGame(this.data)] += 1;
      many.games += 1;
      if (many.games % 10 === 0) many.history.push([many.games, ...many.wins]);
    }
    const shares = SEATS.map((name, seat) => `${name} ${percent(many.wins[seat], many.games)}`);
    this.update(`Shares of ${many.games.toLocaleString("en")} games: ${shares.join(", ")}.`);
  }

  view() {
    const sit = (seat) => {
      this.seat = seat;
      this.deal();
      this.update(`New game. You spin ${SEATS[seat].toLowerCase()}.`);
    };
    const { games, wins } = this.record;
    return [
      choices("Your seat", SEATS.map((name, seat) => [seat, name]), this.seat, sit),
      h("div", { class: "studio" }, this.wheelView(),
        h("div", { class: "desk" },
          h("div", { class: "players" }, this.players.map((player, seat) => this.playerView(player, seat))),
          h("div", { class: "row" }, this.controls()),
          this.verdict && h("div", { class: "verdict" },
            h("p", {}, h("b", {}, this.verdict.text)),
            bars(this.verdict.values)),
          this.storyView())),
      games > 0 && h("p", { class: "muted" }, `You have won ${wins} of ${games}.`),
      this.manyView(),
      this.adviceView(),
    ];
  }

  storyView() {
    return h("div", { class: "news" },
      !this.story.length && h("p", {}, "Get closest to 100¢ without going over."),
      this.story.map(({ seat, sentences }) => h("p", { class: seat !== this.seat && "muted" }, sentences.join(" "))));
  }

  wheelView() {
    const label = this.landed ? `The wheel, stopped on ${cents(this.landed)}` : "A wheel of 20 segments, 5¢ to 100¢";
    return svg("svg", { class: "wheel", viewBox: "-108 -118 216 226", role: "img", "aria-label": label },
      this.rim,
      svg("circle", { r: 104, class: "edge" }),
      svg("circle", { r: 40, class: "hub" }),
      svg("text", { y: 9, class: "landed" }, this.landed ? cents(this.landed) : "?"),
      svg("path", { d: "M-9 -117H9L0 -97Z", class: "pointer" }));
  }

  playerView({ spins, spinOffs, total }, seat) {
    const { done, value } = this.step;
    const state = done ? (value === seat ? "winner" : "") : value.seat === seat ? "up" : "";
    return h("div", { class: `player ${state}` },
      h("span", { class: "muted" }, SEATS[seat], seat === this.seat && " (you)"),
      h("b", { class: "total" }, total === 0 ? "Bust" : spins.length ? cents(sum(spins)) : "–"),
      h("span", { class: "muted" }, spins.length > 1 ? spins.join(" + ") : "\u00a0"),
      spinOffs.length > 0 && h("span", { class: "muted" }, `Spin-off ${spinOffs.join(", ")}`),
      state === "winner" && h("b", { class: "badge" }, "Wins"));
  }

  controls() {
    const main = { class: "primary", "data-key": "main" };
    // Not disabled, because a disabled button would drop the keyboard's focus.
    if (this.spinning) return button("Spinning…", () => {}, { ...main, "aria-disabled": true });
    if (this.step.done) {
      return button("Play again", () => {
        this.deal();
        this.advance();
      }, main);
    }
    const { seat, needs } = this.step.value;
    if (needs === "move") {
      return [
        button("Spin again", () => this.advance("spin"), { class: "spin", "data-key": "main" }),
        button(`Stay on ${cents(this.players[seat].spins[0])}`, () => this.advance("stay"), { class: "stay" }),
      ];
    }
    const label = seat !== this.seat ? (this.answers.length ? "Carry on" : "Start the game")
      : needs === "spin-off" ? "Spin off the tie" : "Spin the wheel";
    return button(label, () => this.advance(), main);
  }

  manyView() {
    const { games, wins } = this.many;
    return h("div", { class: "part" },
      h("div", { class: "row" },
        button("Play 1,000", () => this.playMany()),
        h("span", { class: "muted" },
          games ? `${games.toLocaleString("en")} games of perfect play. Press again for more.` : "Is any seat better than another?")),
      games > 0 && h("div", { class: "results" }, this.chart(),
        h("table", {},
          h("tr", {}, ["Seat", "Wins", "Share", "Exact"].map((name) => h("th", { scope: "col" }, name))),
          SEATS.map((name, seat) => h("tr", {},
            h("th", { scope: "row" }, name),
            h("td", { class: "wins" }, wins[seat].toLocaleString("en")),
            h("td", {}, percent(wins[seat], games)),
            h("td", {}, this.data.shown[seat]))))));
  }

  chart() {
    const { games, history } = this.many;
    const x = (played) => 36 + (224 * played) / games;
    const y = (share) => 150 - (144 * (share - 0.24)) / 0.18;
    const shown = history.filter((_, i) => (i + 1) % (history.length / 100) === 0);
    const label = "Each seat's share of wins as the games add up, closing in on its exact chance";
    return svg("svg", { class: "chart", viewBox: "0 0 312 172", role: "img", "aria-label": label },
      svg("clipPath", { id: "plot" }, svg("rect", { width: 312, height: 150 })),
      svg("path", { d: "M36 0V150H260", class: "axis" }),
      [25, 30, 35, 40].map((mark) =>
        svg("text", { x: 32, y: y(mark / 100) + 4, "text-anchor": "end" }, `${mark}%`)),
      svg("text", { x: 36, y: 166 }, "0"),
      svg("text", { x: 260, y: 166, "text-anchor": "end" }, `${games.toLocaleString("en")} games`),
      this.data.chances.map((chance, seat) => svg("g", { class: `seat-${seat}` },
        svg("path", { d: `M36 ${y(chance)}H260`, class: "exact" }),
        svg("polyline", { points: shown.map(([played, ...wins]) => [x(played), y(wins[seat] / played)]).join(" ") }),
        svg("text", { x: 264, y: y(chance) + 4 }, SEATS[seat]))));
  }

  advice() {
    const { seat, previous, total } = this.question;
    const values = position(this.data, total, previous.slice(0, seat));
    const text = !("spin" in values) ? "You have already won, and get no second spin."
      : !values.gap ? "Either move: they are exactly as good."
      : values.best === "stay" ? "Stay." : "Spin again.";
    return { text, values };
  }

  adviceView() {
    const { question } = this;
    const totals = [...this.data.wheel].sort((a, b) => a - b).map((total) => [total, cents(total)]);
    const menu = (name, options, chosen, choose) => {
      const onchange = (event) => {
        choose(Number(event.target.value));
        const { text, values } = this.advice();
        this.update("spin" in values ? `${text} ${bothChances(values)}` : text);
      };
      return h("label", { class: "menu" }, h("span", { class: "muted" }, name),
        h("select", { "data-key": name, onchange },
          options.map(([value, text]) => h("option", { value, selected: value === chosen }, text))));
    };
    const { text, values } = this.advice();
    const toggle = () => {
      question.open = !question.open;
      this.update();
    };
    return h("div", { class: "part" },
      h("div", { class: "row" },
        button("Ask for advice", toggle, { "aria-expanded": Boolean(question.open) }),
        h("span", { class: "muted" }, "Set up any position")),
      question.open && h("div", { class: "advice" },
        h("div", { class: "settings" },
          menu("Seat to advise", SEATS.map((name, seat) => [seat, name]), question.seat, (seat) => { question.seat = seat; }),
          SEATS.slice(0, question.seat).map((name, seat) =>
            menu(`${name} player has`, [[0, "Bust"], ...totals], question.previous[seat], (total) => { question.previous[seat] = total; })),
          menu("Your first spin", totals, question.total, (total) => { question.total = total; })),
        h("p", {}, h("b", {}, text)),
        bars(values)));
  }
});
