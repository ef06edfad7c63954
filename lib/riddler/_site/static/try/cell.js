// <riddler-try> wraps a notebook cell, and makes it one that a reader can edit and run.

(() => {
  const { make, editor, python, saved } = riddler;
  const ENDINGS = {
    stopped: "Stopped.",
    load: "Python could not be loaded. Check your connection, and press Run to try again.",
    deep: "Ended with an error.",
    crash: "Python ran out of room and had to stop. Run will start it afresh.",
  };
  const MOST_PIECES = 50_000; // of output: Python stops well short, unless it is bypassed
  const runs = (cell) => "runs" in cell.dataset && location.protocol !== "file:";

  class TryCell extends HTMLElement {
    connectedCallback() {
      if (this.editor) return;
      const input = this.querySelector(".cell_input");
      this.original = input.querySelector("pre").textContent.replace(/\n$/, "");
      this.output = this.querySelector(".cell_output") ?? make("div", { className: "cell_output" });
      this.stored = [...this.output.childNodes];
      this.answered = this.original; // the code that the output belongs to
      this.editor = editor({ label: "Python code to change and run", onedit: () => this.edited(), onrun: () => this.run() });
      this.editor.set(this.original);
      input.replaceChildren(this.editor.element);
      if (!runs(this)) {
        this.editor.box.readOnly = true;
        return;
      }
      const button = (name, onclick) => make("button", { type: "button", onclick }, name);
      this.buttons = {
        run: button("Run", () => this.run()),
        stop: button("Stop", () => this.stop?.()),
        reset: button("Reset", () => this.reset()),
        undo: button("Undo", () => this.undo()),
        link: button("Copy link", () => this.share()),
      };
      this.bar = make("progress", { ariaLabel: "Loading Python", hidden: true });
      this.status = make("span", { role: "status" });
      this.stale = make("p", { className: "stale" }, "The output below is from before your edit.");
      const controls = make("div", { className: "controls" }, ...Object.values(this.buttons), this.status, this.bar);
      this.querySelector(".how").remove();
      input.after(controls, this.stale, this.output);
      this.undone = saved.readUndone(this.dataset.cell);
      this.say();
      this.catchUp("Your edit was kept.");
      for (const event of ["storage", "pageshow"]) addEventListener(event, () => this.catchUp("Changed in another tab."));
    }

    // Show what is stored, if this tab hasn't seen it yet.
    catchUp(news) {
      const stored = saved.read(this.dataset.cell);
      if (stored === this.seen) return;
      this.seen = stored;
      this.undone = saved.readUndone(this.dataset.cell);
      this.editor.set(stored ?? this.original);
      this.say(news);
    }

    get code() {
      return this.editor.box.value;
    }

    // A button that is truly disabled would drop the keyboard's focus.
    say(...news) {
      this.status.replaceChildren(...news);
      this.buttons.run.ariaDisabled = Boolean(this.stop);
      this.buttons.stop.ariaDisabled = !this.stop;
      this.buttons.undo.hidden = !this.undone.length;
      this.stale.hidden = this.code === this.answered || !this.output.hasChildNodes();
    }

    edited() {
      const stored = saved.read(this.dataset.cell);
      // A tab that was asleep may not have heard of another's edit.
      if (stored !== this.seen) this.setAside(stored);
      const kept = saved.write(this.dataset.cell, this.code === this.original ? undefined : this.code);
      this.seen = saved.read(this.dataset.cell);
      if (this.stop) return;
      this.say(kept ? "" : "This browser won't keep your edit. Copy a link to save it.");
    }

    run() {
      if (this.stop || !this.buttons) return;
      const code = this.code;
      let pieces = 0, failed = false;
      const hear = (kind, content) => {
        this.bar.hidden = kind !== "loading";
        if (kind === "loading") {
          this.bar.value = Number(content) || 0;
          const news = content < 1 ? "Loading Python…" : "Starting Python…";
          if (this.status.textContent !== news) this.say(news);
        } else if (kind === "waiting") this.say("Waiting for another cell…");
        else if (kind === "progress") this.say(content || "Running…");
        else if (kind === "running") {
          this.output.style.minHeight = `${this.output.offsetHeight}px`; // or the page would jump
          this.output.replaceChildren();
          this.answered = code;
          this.say("Running…");
        } else if (["text", "picture", "error"].includes(kind)) {
          failed ||= kind === "error";
          if (pieces++ < MOST_PIECES) this.show(kind, content);
        } else if (["done", "stopped", "broken"].includes(kind)) {
          this.stop = null;
          this.output.style.minHeight = "";
          const done = this.output.hasChildNodes() ? "Done." : "Done, with nothing to show.";
          this.say(ENDINGS[content || kind] ?? (failed ? "Ended with an error." : done));
        }
      };
      this.say("Starting…"); // or the last run's "Done." would stand for this one
      this.stop = python.run(code, hear);
      this.say(...this.status.childNodes);
    }

    show(kind, content) {
      const last = this.output.lastElementChild;
      if (kind === "picture") this.output.append(make("div", { className: "output text_html" }, content));
      else if (kind === "text" && last?.className === "text") last.append(content);
      else this.output.append(make("pre", { className: kind }, content));
    }

    reset() {
      this.stop?.();
      this.setAside(this.code);
      this.editor.set(this.original);
      this.output.replaceChildren(...this.stored);
      this.answered = this.original;
      this.edited();
      this.say("Back as it was.");
    }

    // Keep some code for Undo, along with whatever another tab has kept.
    setAside(code) {
      const all = [...saved.readUndone(this.dataset.cell), ...this.undone].filter((other) => other !== code);
      this.keepUndone([...all, code]);
    }

    keepUndone(codes) {
      this.undone = [...new Set(codes)].filter((code) => code !== undefined && code !== this.original);
      saved.writeUndone(this.dataset.cell, this.undone);
    }

    // What it replaces goes to the back of the queue, so that nothing is lost.
    undo() {
      const code = this.undone.at(-1);
      this.keepUndone([this.code, ...this.undone].filter((other) => other !== code));
      this.editor.set(code);
      this.edited();
      this.buttons.run.focus();
    }

    async share() {
      const link = saved.link(this.code);
      try {
        await navigator.clipboard.writeText(link);
        this.say("Copied ", make("a", { href: link }, "a link to this code"), ".");
      } catch {
        this.say("Copy ", make("a", { href: link }, "this link"), " to share your code.");
      }
    }
  }

  // A link's code gets a cell of its own, so that it replaces nobody's edit.
  const first = document.querySelector("riddler-try");
  const how = first.querySelector(".how");
  const [shared, kept] = ["shared", "kept"].map((className) => make("div", { className }));

  function ownCell(name, note, code) {
    const heading = make("p", {}, make("b", {}, note));
    if (code === undefined) return [heading];
    const cell = make("div", { className: "cell" });
    cell.innerHTML = `<riddler-try><div class="cell_input"><pre></pre></div></riddler-try>`;
    cell.querySelector("pre").textContent = `${code.replace(/\r\n?/g, "\n")}\n`;
    Object.assign(cell.firstChild.dataset, first.dataset, { cell: name });
    cell.firstChild.append(how.cloneNode(true));
    return [heading, cell];
  }

  function showLink() {
    const found = saved.fromLink(location.hash);
    if (!found) return;
    const note = "This code came from a link, and isn't part of the book. Read it, then press Run.";
    shared.replaceChildren(...ownCell(location.hash, found.problem ?? note, found.code));
    document.querySelector("article.bd-article h1").after(shared);
    showKept();
    scrollTo(0, 0);
  }

  // A page keeps the edits to cells that it has lost, and the playground those to links.
  function showKept() {
    const pages = JSON.parse(first.dataset.pages);
    const inView = [...document.querySelectorAll("riddler-try")].filter((cell) => !kept.contains(cell)).map((cell) => cell.dataset.cell);
    const cells = saved.edited().filter((name) => !inView.includes(name)).flatMap((name) => {
      // A cell that can't run shows only its own code, and has no Reset.
      if (pages.includes(name.split("#")[0])) return ownCell(name, "Your edit to a cell that is no longer in the book.", runs(first) ? "" : saved.read(name));
      const code = pages[0] === "chapters/playground" ? saved.fromLink(name)?.code : undefined;
      return code === undefined ? [] : ownCell(name, "Your edit to code from a link. Reset lets it go.", code);
    });
    kept.replaceChildren(...cells);
    if (cells.length) (shared.isConnected ? shared : document.querySelector("article.bd-article h1")).after(kept);
    else kept.remove();
  }

  customElements.define("riddler-try", TryCell);
  addEventListener("hashchange", showLink);
  showKept();
  showLink();
})();
