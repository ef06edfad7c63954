// Get a page ready for the browser's Print, and put it back afterwards.

(() => {
  const root = document.documentElement;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const all = (selector) => [...document.querySelectorAll(`article.bd-article ${selector}`)];
  let undo = [];

  // Paper can't fold, so hints and solutions go to the end, out of the reader's eye.
  function backMatter(title, folds) {
    const section = make("section", { className: "back-matter" });
    section.append(make("h2", { textContent: title }));
    for (const fold of folds) {
      const part = make("div", { className: "unfolded" });
      const name = fold.closest(".exercise").querySelector("strong").cloneNode(true);
      part.append(...[...fold.cloneNode(true).children].slice(1));
      (part.querySelector(":scope > p:first-child") ?? part).prepend(name, ". ");
      section.append(part);
    }
    return section;
  }

  function prepare() {
    if (undo.length) return;
    const { theme } = root.dataset;
    root.dataset.theme = "light";
    undo.push(() => { root.dataset.theme = theme; });
    for (const fold of all("details:not([open], .hide)")) {
      fold.open = true;
      undo.push(() => { fold.open = false; });
    }
    for (const [title, folds] of [["Hints", all(".hint-fold")], ["Solutions", all(".solution-fold")]]) {
      if (!folds.length) continue;
      const section = document.querySelector("article.bd-article").appendChild(backMatter(title, folds));
      undo.push(() => section.remove());
    }
  }

  function restore() {
    undo.forEach((step) => step());
    undo = [];
    root.classList.remove("card-alone");
  }

  addEventListener("beforeprint", prepare);
  addEventListener("afterprint", restore);
  // Some browsers, Safari on a phone among them, say so only in this way.
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? prepare() : restore()));

  for (const card of all(".card-page")) {
    card.after(make("button", {
      type: "button", className: "print-card screen-only", textContent: "Print this card",
      onclick() {
        root.classList.add("card-alone");
        print();
      },
    }));
  }
})();
