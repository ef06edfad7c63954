// What every game shares. book.game() sets TAG and STYLES, and appends the puzzle's
// own script, which ends with defineGame(class extends Game { ... }).

// Strings become text nodes, never HTML. An attribute named onclick, onchange and so
// on is a listener; one that is false, null or undefined is left out.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A control keeps the keyboard's focus across redraws by its data-key.
const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

// A row of radio buttons. Options are [value, label] pairs.
const choices = (legend, options, chosen, choose) =>
  h("fieldset", { class: "choices" },
    h("legend", {}, legend),
    options.map(([value, label]) =>
      h("label", {},
        h("input", {
          type: "radio", name: legend, "data-key": `${legend} ${label}`,
          checked: value === chosen, onchange: () => choose(value),
        }),
        h("span", {}, label))));

// A ratio of whole numbers, rounded once with halves going up, as Python rounds it.
function percent(top, bottom, digits = 1) {
  const scale = 10 ** digits;
  return `${(Math.floor((200 * scale * top + bottom) / (2 * bottom)) / scale).toFixed(digits)}%`;
}

const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// For restore(), which must take nothing on trust.
function insist(condition) {
  if (!condition) throw new RangeError("not a saved game");
}
const within = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;
const distinct = (values) => new Set(values).size === values.length;

// Raise the version whenever any game's save() changes its meaning.
const SAVED = { key: `${TAG}:game`, version: 1 };

// A game defines start(), which sets its state; view(), which returns its elements;
// save(), which returns its state as JSON can hold it; and restore(state), which
// follows start() and throws if the state is no good. After each move it calls update().
class Game extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return; // JupyterLab moves cells about
    const json = this.querySelector("script[type='application/json']");
    if (!json) return void setTimeout(() => this.isConnected && this.connectedCallback());
    this.data = JSON.parse(json.textContent);
    this.stage = h("div", { class: "stage" });
    // Outside the stage, because screen readers only follow a region that stays put.
    this.status = h("p", { class: "spoken", role: "status" });
    this.attachShadow({ mode: "open" })
      .append(h("style", {}, STYLES), this.stage, this.status, h("slot", { name: "paper" }));
    this.catchUp();
    // Follow the same game in another tab, or the next move here would overwrite it.
    addEventListener("storage", (event) => event.key === SAVED.key && this.catchUp());
    addEventListener("pageshow", (event) => event.persisted && this.catchUp());
  }

  catchUp() {
    this.start();
    this.recall();
    this.redraw();
  }

  redraw() {
    this.stage.replaceChildren();
    fill(this.stage, {}, [this.view()]);
  }

  recall() {
    try {
      const saved = JSON.parse(localStorage.getItem(SAVED.key));
      if (saved?.version === SAVED.version) this.restore(saved.state);
    } catch {
      this.start();
    }
  }

  remember() {
    const saved = JSON.stringify({ version: SAVED.version, state: this.save() });
    try {
      localStorage.setItem(SAVED.key, saved);
    } catch {
      // Storage may be forbidden or full, and the game goes on without it.
    }
  }

  // Save, redraw, and read `news` to screen readers. The focus goes to the control with
  // the key `focus`, or else stays put, or else moves to the primary button.
  update(news, focus) {
    const before = this.shadowRoot.activeElement;
    this.remember();
    this.redraw();
    if (news) this.announce(news);
    if (!before && !focus) return;
    const controls = [...this.stage.querySelectorAll("[data-key]:not(:disabled)")];
    const key = focus ?? before.dataset.key;
    const next = controls.find((control) => control.dataset.key === key)
      ?? controls.find((control) => control.matches(".primary")) ?? controls[0];
    next?.focus({ preventScroll: true });
  }

  announce(news) {
    this.status.replaceChildren(h("span", {}, news)); // a new node, so repeats are read
  }
}

// A press can put another control under the finger, or give it the keyboard's focus.
// The second half of a double press is not meant for that one, in the game or out of it.
// Nor does a double tap press twice a button of the class "once", which can't be undone.
function ignoreDoublePresses() {
  const [MILLISECONDS, TAP, PIXELS, CONTROLS] = [500, 350, 24, "button, input"];
  const nameOf = (control) => `${control?.dataset.key} ${control?.textContent}`;
  const covers = (box, { x, y }) => box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  const byKeyboard = (click) => click.detail === 0;
  let last = null;

  function strays(click, control) {
    if (!last || (click.timeStamp - last.click.timeStamp > MILLISECONDS && click.detail !== 2)) return false;
    if (byKeyboard(click)) return byKeyboard(last.click) && nameOf(control) !== last.name;
    const again = nameOf(control) === last.name && click.timeStamp - last.click.timeStamp < TAP;
    if (again && control.matches(".once")) return true;
    return Math.hypot(click.x - last.click.x, click.y - last.click.y) < PIXELS
      && !covers(last.boxes.get(nameOf(control)), click);
  }

  addEventListener("click", (click) => {
    if (!click.isTrusted) return;
    const control = click.composedPath().find((element) => element.matches?.(CONTROLS));
    if (strays(click, control)) {
      click.preventDefault();
      click.stopPropagation();
    } else if (control && click.target.localName === TAG) {
      const controls = [...click.target.stage.querySelectorAll(CONTROLS)];
      const boxes = new Map(controls.map((each) => [nameOf(each), each.getBoundingClientRect()]));
      last = { click, name: nameOf(control), boxes };
    } else {
      last = null;
    }
  }, true);

  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") last = null;
    else if (event.repeat && event.target.localName === TAG) event.preventDefault();
  }, true);
}

function defineGame(game) {
  if (customElements.get(TAG)) return;
  customElements.define(TAG, game);
  ignoreDoublePresses();
}
