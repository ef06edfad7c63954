// <riddler-try> wraps a notebook cell, and makes it one that a reader can edit and run.

(() => {
  const { make, editor, python, saved } = riddler;
  const ENDINGS = {
    stopped: "Stopped.",
    load: "Python could not be loaded. Check your connection, and press Run to try again.",
    crash: "Python ran out of room and had to stop. Run will start it afresh.",
  };
  const MOST_PIECES = 50_000; // of output: Python stops well short, unless it is bypassed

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
      if (!("runs" in this.dataset) || location.protocol === "file:") {
        this.editor.box.readOnly = true;
        return;
      }
      const button = (name, onclick) => make("button", { type: "button", onclick }, name);
      this.buttons = {
        run: button("Run", () => this.run()),
        stop: button("Stop", () => this.stop?.()),
        reset: button("Reset", () => this.reset()),
        link: button("Copy link", () => this.share()),
      };
      this.undo = button("Undo", () => this.restore());
      this.bar = make("progress", { ariaLabel: "Loading Python", hidden: true });
      this.status = make("span", { role: "status" });
      this.stale = make("p", { className: "stale" }, "The output below is from before your edit.");
      const controls = make("div", { className: "controls" }, ...Object.values(this.buttons), this.status, this.bar);
      this.querySelector(".how").remove();
      input.after(controls, this.stale, this.output);
      this.editor.set(saved.read(this.dataset.cell) ?? this.original);
      this.say(this.code === this.original ? "" : "Your edit was kept.");
    }

    get code() {
      return this.editor.box.value;
    }

    // A button that is truly disabled would drop the keyboard's focus.
    say(...news) {
      this.status.replaceChildren(...news);
      this.buttons.run.ariaDisabled = Boolean(this.stop);
      this.buttons.stop.ariaDisabled = !this.stop;
      this.stale.hidden = this.code === this.answered || !this.output.hasChildNodes();
    }

    edited() {
      const kept = saved.write(this.dataset.cell, this.code === this.original ? null : this.code);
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
      if (this.code !== this.original) this.discarded = this.code;
      this.editor.set(this.original);
      this.output.replaceChildren(...this.stored);
      this.answered = this.original;
      this.edited();
      this.say("Back as it was. ", this.discarded === undefined ? "" : this.undo);
    }

    restore() {
      this.editor.set(this.discarded);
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
  const shared = make("div", { className: "shared" });

  function showLink() {
    const found = saved.fromLink(location.hash);
    if (!found) return;
    const note = "This code came from a link, and isn't part of the book. Read it, then press Run.";
    shared.replaceChildren(make("p", {}, make("b", {}, found.problem ?? note)));
    if (!found.problem) {
      const cell = make("div", { className: "cell" });
      cell.innerHTML = `<riddler-try><div class="cell_input"><pre></pre></div></riddler-try>`;
      cell.querySelector("pre").textContent = `${found.code.replace(/\r\n?/g, "\n")}\n`;
      Object.assign(cell.firstChild.dataset, first.dataset, { cell: location.hash });
      cell.firstChild.append(how.cloneNode(true));
      shared.append(cell);
    }
    document.querySelector("article.bd-article h1").after(shared);
    scrollTo(0, 0);
  }

  customElements.define("riddler-try", TryCell);
  addEventListener("hashchange", showLink);
  showLink();
})();
