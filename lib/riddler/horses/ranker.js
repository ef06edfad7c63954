// Rank a list by hand. ranker.py reads the list, and chooses each handful.

const KEYS = "1234567890";
const isList = (value) => Array.isArray(value) && value.every((item) => typeof item === "string");
const isRace = (value) => isList(value) && value.length > 1 && distinct(value);

defineTool(class extends Tool {
  connectedCallback() {
    super.connectedCallback();
    const keyed = (event) => {
      if (this.editing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (KEYS.includes(event.key)) this.pick(this.shown?.race[KEYS.indexOf(event.key)]);
      else if (event.key === "Backspace") this.undo();
    };
    this.stage.addEventListener("keydown", keyed);
    addEventListener("keydown", (event) => event.target === document.body && keyed(event)); // as after a reload
  }

  start() {
    this.draft = { text: "", lanes: this.data.lanes, places: "" };
    // The list in hand and the one before it, each { items, lanes, places, history }.
    this.list = this.spare = null;
    this.editing = true;
    this.picked = [];
    this.shown = this.reading = this.note = null;
  }

  save() {
    return { draft: this.draft, list: this.list, spare: this.spare, editing: this.editing };
  }

  restore({ draft, list, spare, editing }) {
    const lanes = (n) => within(n, 2, KEYS.length);
    insist(isList([draft.text, draft.places]) && lanes(draft.lanes));
    for (const each of [list, spare].filter((kept) => kept !== null)) {
      insist(isRace(each.items) && lanes(each.lanes) && within(each.places, 1, each.items.length));
      insist(each.history.every((result) => isRace(result) && result.every((item) => each.items.includes(item))));
    }
    Object.assign(this, { draft, list, spare, editing: editing === true || !list });
  }

  question() {
    return this.editing ? this.reading : this.list;
  }

  // Results about items that stay on the list still count, unless `afresh`.
  read(afresh) {
    this.reading = { ...this.draft, history: afresh ? [] : this.list?.history ?? [] };
    this.refresh();
    this.toTheTop();
  }

  // On a phone, the button that was pressed is a screen away from what it brings.
  toTheTop() {
    this.loading.scrollIntoView({ block: "nearest" });
  }

  answered({ problem, list, note, ...shown }) {
    const reading = this.editing;
    this.reading = null;
    this.note = problem ?? note;
    if (problem) {
      this.editing = true;
      return this.update(problem);
    }
    if (reading && this.list?.history.length && JSON.stringify(list.history) !== JSON.stringify(this.list.history)) this.spare = this.list;
    Object.assign(this, { list, shown: { ...shown, asked: list.history.length }, editing: false, picked: [] });
    const news = shown.race.length ? `${this.progress()} ${shown.race.join(", ")}.` : "The ranking is finished.";
    const focus = (reading || this.shadowRoot.activeElement) && (shown.race.length ? "item 0" : "Copy the order");
    // Only a new list is news to the store. Another tab may have moved on meanwhile.
    this.unchanged = !reading;
    this.update(`${note ?? ""} ${news}`, focus);
    this.unchanged = false;
  }

  remember() {
    if (!this.unchanged) super.remember();
  }

  pick(item) {
    if (item === undefined || this.asking) return;
    const { race } = this.shown;
    this.picked = this.picked.includes(item) ? this.picked.filter((other) => other !== item) : [...this.picked, item];
    if (this.picked.length < race.length - 1) {
      const place = this.picked.indexOf(item) + 1;
      return this.update(place ? `${item} is number ${place}.` : `${item} is unplaced.`);
    }
    this.picked.push(...race.filter((other) => !this.picked.includes(other)));
    this.list.history.push(this.picked);
    this.picked = [...this.picked];
    this.update();
    this.refresh();
  }

  undo() {
    if (this.asking || !this.shown) return;
    if (this.picked.length) return this.update(`${this.picked.pop()} is unplaced.`);
    this.list.history.pop();
    this.remember();
    this.refresh();
  }

  show(editing, list = this.list) {
    if (list !== this.list) this.spare = this.list;
    Object.assign(this, { editing, list, note: null, shown: null, reading: null });
    this.draft = { text: list.items.join("\n"), lanes: list.lanes, places: list.places < list.items.length ? `${list.places}` : "" };
    this.update(null, editing ? "list" : "Change the list");
    this.refresh();
    this.toTheTop();
  }

  progress() {
    return `Question ${this.shown.asked + 1}, of about ${this.shown.asked + this.shown.left}.`;
  }

  view() {
    const note = this.note && h("p", { class: "problem" }, this.note);
    if (this.editing) return [note, this.form()];
    const change = button("Change the list", () => this.show(true));
    return [note, this.shown ? this.ranking(change) : [h("p", {}, "Your answers are kept. Fetching the next question…"), h("p", {}, change)]];
  }

  form() {
    const keep = (field, read = String) => ({ target }) => {
      this.draft[field] = read(target.value);
      this.reading = null;
      this.remember();
      this.refresh();
    };
    const sizes = [...KEYS].slice(1).map((_, i) => h("option", { selected: i + 2 === this.draft.lanes }, `${i + 2}`));
    const begun = this.list?.history.length > 0;
    return h("form", { onsubmit: (event) => (event.preventDefault(), this.read(false)) },
      h("label", {}, "Your list, one item a line", h("textarea", { rows: 8, "data-key": "list", oninput: keep("text") }, `${this.draft.text}`)),
      h("div", { class: "settings" },
        h("label", {}, "How many at a time", h("select", { "data-key": "lanes", onchange: keep("lanes", Number) }, sizes)),
        h("label", {}, "How many places", h("input", {
          type: "text", inputmode: "numeric", placeholder: "All", value: this.draft.places, "data-key": "places", oninput: keep("places"),
        }))),
      h("div", { class: "row" },
        h("button", { class: "primary", "data-key": "go" }, begun ? "Go on, keeping my answers" : "Start ranking"),
        begun && button("Start afresh", () => this.read(true)),
        this.spare && button("Bring back the last list", () => this.show(false, this.spare))));
  }

  ranking(change) {
    const { race, order, settled, conflicts, asked } = this.shown;
    const runner = (item, i) => {
      const place = this.picked.indexOf(item) + 1;
      return h("button", { type: "button", class: "once", "data-key": `item ${i}`, "aria-pressed": place > 0, onclick: () => this.pick(item) },
        h("b", {}, place ? `#${place}` : ""), h("span", {}, item), h("kbd", { "aria-hidden": true }, KEYS[i]));
    };
    const copied = h("span", { class: "muted", role: "status" });
    const copy = () => this.copy(order.map((item, i) => `${i + 1}. ${item}`).join("\n"), copied, "Select the list, and copy it.");
    const how = race.length > 2 ? "Choose the best, then the next, until one is left." : "Choose the better.";
    return [
      h("p", { class: "news" }, race.length ? `${this.progress()} ${how}` : `Finished, in ${asked} question${asked === 1 ? "" : "s"}.`),
      race.length > 0 && h("div", { class: "race" }, race.map(runner)),
      h("div", { class: "row" }, button("Undo", () => this.undo(), { disabled: !asked && !this.picked.length }), button("Copy the order", copy), change, copied),
      conflicts.length > 0 && h("details", { class: "problem" }, h("summary", {}, "Some answers went against your earlier ones, which stand"),
        h("ul", {}, conflicts.map(([better, worse]) => h("li", {}, `${better} before ${worse}`)))),
      race.length > 0 && h("p", { class: "muted" }, "The best guess so far. Places in bold are certain."),
      h("ol", {}, order.map((item, i) => h("li", { class: i < settled && "settled" }, item))),
    ];
  }
});
