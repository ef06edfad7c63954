// A tool is a game that asks the library, in the page's own Python, and so repeats no
// rule. bundle() in _games.py puts this between the shared game.js and the tool's own script,
// which ends with defineTool(class extends Tool { ... }).

class Tool extends Game {
  connectedCallback() {
    super.connectedCallback();
    if (this.loading || !this.shadowRoot) return;
    // Outside the stage, so that it stays put while the tool is redrawn.
    this.loading = h("p", { class: "loading muted", role: "status" });
    this.stage.before(this.loading);
    this.wake = () => (this.woken ??= this.call(null).catch(() => (this.woken = null)));
    for (const touch of ["pointerdown", "focusin"]) this.stage.addEventListener(touch, this.wake);
    this.stage.addEventListener("keydown", (event) => event.stopPropagation()); // or the site turns the page
  }

  // The state has been replaced, and an answer that is on its way is about the old one.
  catchUp() {
    super.catchUp();
    this.refresh();
  }

  // With no question, this only starts Python and imports the function.
  call(question) {
    return new Promise((resolve, reject) => {
      riddler.python.run({ name: this.dataset.python, question: JSON.stringify(question) }, (kind, content) => {
        if (kind === "loading") this.showLoading(Number(content));
        else if (kind === "answer") resolve(JSON.parse(content));
        else if (kind === "done") this.loading.replaceChildren();
        else if (kind === "broken") {
          const again = button("Try again", () => (this.wake(), this.refresh()));
          this.loading.replaceChildren("Python could not be loaded, or had to stop. Check your connection. ", again);
          reject(new Error(content));
        }
      });
    });
  }

  async copy(text, status, byHand) {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = "Copied.";
    } catch {
      status.textContent = byHand;
    }
  }

  showLoading(share) {
    const words = share < 1 ? "Loading Python… " : "Starting Python… ";
    if (this.loading.firstChild?.data !== words) this.loading.replaceChildren(words, h("progress", { "aria-label": "Loading Python" }));
    if (share < 1) this.loading.lastChild.value = share;
  }

  // A tool defines question(), which gives the Python function's arguments by name or
  // else null, and answered(answer), which shows its result. It calls this after each
  // change. An answer to a question that is no longer the latest is never shown.
  async refresh() {
    this.asked = JSON.stringify(this.question());
    if (this.asking) return;
    this.asking = true;
    await Promise.resolve(); // this may be the first drawing, and not yet on the page
    for (let asked, answer; this.asked !== "null" && asked !== this.asked;) {
      asked = this.asked;
      answer = await this.call(JSON.parse(asked)).catch(() => undefined);
      if (answer === undefined) break;
      if (asked === this.asked) this.answered(answer);
    }
    this.asking = false;
  }
}

// In Jupyter, and in a page that was opened from disk, the fallback stays as it is.
function defineTool(tool) {
  const define = () => globalThis.riddler?.python && location.protocol !== "file:" && defineGame(tool);
  addEventListener("DOMContentLoaded", define);
}
