// Three scores in, and a wager for each out. adviser.py reads them and does the rest.

// A link is #scores=1&score=...&name=..., with each podium's fields in order. Every later
// release must still read version 1.
const FIELDS = ["score", "name", "habit", "accuracy"];
const PODIUMS = ["First", "Second", "Third"];

defineTool(class extends Tool {
  connectedCallback() {
    super.connectedCallback();
    addEventListener("hashchange", () => this.catchUp());
  }

  // An address that names a heading leaves the boxes alone.
  catchUp() {
    if (!this.podiums || location.hash.startsWith("#scores=")) super.catchUp();
  }

  start() {
    this.podiums = PODIUMS.map(() => ({ score: "", name: "", habit: this.data.habit, accuracy: this.data.accuracy }));
    this.correlation = this.data.correlation;
    this.sent = false;
    this.results = h("div", { class: "results" });
    this.problem = h("div", { role: "alert" });
  }

  recall() {
    const link = new URLSearchParams(location.hash.slice(1));
    if (!link.has("scores")) return;
    const { habits, shares } = this.data;
    const allowed = { habit: habits.map(([name]) => name), accuracy: shares };
    const fits = (field) => link.getAll(field).length === 3 && link.getAll(field).every((v) => allowed[field]?.includes(v) ?? true);
    if (link.get("scores") !== "1" || !FIELDS.every(fits) || !shares.includes(link.get("correlation"))) {
      return this.complain("This link has been cut short, or is from a newer edition of the book. Type the scores in.");
    }
    this.podiums = PODIUMS.map((_, i) => Object.fromEntries(FIELDS.map((field) => [field, link.getAll(field)[i]])));
    this.correlation = link.get("correlation");
    this.send();
  }

  remember() {
    const fields = this.podiums.flatMap((podium) => FIELDS.map((field) => [field, podium[field]]));
    history.replaceState(null, "", `#${new URLSearchParams([["scores", 1], ...fields, ["correlation", this.correlation]])}`);
  }

  question() {
    return this.sent ? { podiums: this.podiums, correlation: this.correlation } : null;
  }

  send() {
    this.sent = true;
    this.problem.replaceChildren();
    if (!this.results.firstChild) this.results.append(h("p", { class: "muted" }, "The advice will be here in a moment."));
    this.remember();
    this.refresh();
  }

  // Advice on other scores than those in the boxes would mislead.
  edited(podium, field, box) {
    podium[field] = box.value;
    for (const each of box.form.elements) each.ariaInvalid = null;
    this.sent = false;
    this.results.replaceChildren();
    this.problem.replaceChildren();
    this.refresh();
  }

  view() {
    const box = (i, field, label, attributes) => h("label", {}, h("span", { class: "muted" }, label),
      h("input", {
        type: "text", value: this.podiums[i][field], autocomplete: "off", spellcheck: "false", maxlength: 40,
        "data-box": `${field} ${i}`, oninput: ({ target }) => this.edited(this.podiums[i], field, target), ...attributes,
      }));
    const menu = (label, owner, field, options) => h("label", {}, h("span", { class: "muted" }, label),
      h("select", { onchange: ({ target }) => ((owner[field] = target.value), this.sent && this.send()) },
        options.map(([value, words]) => h("option", { value, selected: value === owner[field] }, words))));
    const shares = this.data.shares.map((share) => [share, `${share}%`]);
    const submit = (event) => {
      event.preventDefault();
      this.reveal = true;
      this.send();
    };
    return [
      h("form", { onsubmit: submit },
        this.problem, // above the boxes, where a phone's keyboard can't hide it
        h("div", { class: "boxes" },
          PODIUMS.map((which, i) => box(i, "score", `${which} score`, { inputmode: "decimal", enterkeyhint: "go" })),
          PODIUMS.map((which, i) => box(i, "name", "Name (optional)", { "aria-label": `Name (optional) for the ${which.toLowerCase()} score` }))),
        h("details", {}, h("summary", {}, "Habits and accuracy"),
          PODIUMS.map((which, i) => h("fieldset", { class: "pair" }, h("legend", {}, `${which} score`),
            menu("Habit, as a rival", this.podiums[i], "habit", this.data.habits.map(([name]) => [name, name])),
            menu("Is right", this.podiums[i], "accuracy", shares))),
          h("ul", { class: "muted" }, this.data.habits.map(([name, does]) => h("li", {}, h("b", {}, name), `: ${does}.`))),
          menu("Correlation: how often one clue is easy or hard for all", this, "correlation", shares)),
        h("button", { class: "primary" }, "Advise")),
      this.results,
    ];
  }

  complain(problem) {
    this.results.replaceChildren();
    this.problem.replaceChildren(h("p", { class: "problem" }, problem));
  }

  answered({ problem, box, podiums, assumes }) {
    if (problem) {
      this.complain(problem);
      const wrong = this.stage.querySelector(`[data-box="${box}"]`);
      wrong.ariaInvalid = true;
      wrong.focus();
      return this.problem.scrollIntoView({ block: "nearest" });
    }
    const card = ({ who, wager, reason, chance, worst, chart }) => h("section", {},
      h("h2", {}, who), h("p", { class: "wager" }, wager), h("p", {}, reason),
      chart && [
        h("dl", {}, h("dt", {}, "Chance to win"), h("dd", {}, chance), h("dt", {}, "At worst, whatever they wager"), h("dd", {}, worst)),
        riddler.python.harmless(chart),
      ]);
    const copied = h("span", { class: "muted", role: "status" });
    const copy = () => {
      this.remember(); // the address may have moved on to a heading
      this.copy(location.href, copied, "Copy this page's address: it carries the scores.");
    };
    this.results.replaceChildren(...podiums.map(card), h("p", { class: "muted" }, assumes), h("p", { class: "row" }, button("Copy link", copy), copied));
    this.announce(podiums.map(({ who, wager }) => `${who}: ${wager}.`).join(" "));
    if (this.reveal) this.results.firstChild.scrollIntoView({ block: "nearest" });
    this.reveal = false;
  }
});
