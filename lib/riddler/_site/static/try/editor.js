// A plain textarea, laid over a coloured copy of its text. Tab leaves it, as it does
// any other field, so the keyboard is never trapped.

(globalThis.riddler ??= {}).make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children); // strings stay text
  return element;
};

riddler.editor = (() => {
  const { make } = riddler;
  const INDENT = "    ";
  const KEYWORDS = "and as assert break class continue def del elif else except False finally for from " +
    "if import in is lambda None not or pass raise return True try while with yield";
  // The groups are named after Pygments' classes, which the theme already colours.
  const TOKEN = new RegExp([
    /(?<c1>#.*)/.source,
    /(?<s2>"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/.source,
    /(?<mi>\b\d[\d_.]*)/.source,
    `(?<k>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
  ].join("|"), "g");

  function* coloured(code) {
    let done = 0;
    for (const token of code.length < 20_000 ? code.matchAll(TOKEN) : []) {
      const className = Object.keys(token.groups).find((name) => token.groups[name]);
      yield code.slice(done, token.index);
      yield make("span", { className }, token[0]);
      done = token.index + token[0].length;
    }
    yield `${code.slice(done)}\n`;
  }

  // Unlike setting the value, this can be undone.
  const type = (text) => document.execCommand(text ? "insertText" : "delete", false, text);

  function keepIndent(box, event) {
    const { selectionStart: start, selectionEnd: end, value } = box;
    const before = value.slice(0, start).split("\n").pop();
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      type(`\n${before.match(/^ */)[0]}${/:\s*$/.test(before) ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && start === end && /^( {4})+$/.test(before)) {
      box.selectionStart -= INDENT.length;
    }
  }

  function shiftLines(box, inwards) {
    const start = box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;
    const end = `${box.value}\n`.indexOf("\n", Math.max(box.selectionStart, box.selectionEnd - 1));
    const old = box.value.slice(start, end);
    const lines = inwards ? old.replace(/^/gm, INDENT) : old.replace(/^ {1,4}/gm, "");
    if (lines === old) return;
    const selected = box.selectionStart < box.selectionEnd;
    box.setSelectionRange(start, end);
    type(lines);
    if (selected) box.selectionStart = start;
  }

  return ({ label, onedit, onrun }) => {
    const copy = make("pre", { className: "highlight", ariaHidden: "true" });
    const box = make("textarea", { ariaLabel: label, spellcheck: false, wrap: "off", rows: 1 });
    for (const help of ["autocapitalize", "autocomplete", "autocorrect"]) box.setAttribute(help, "off");
    const numbers = make("div", { className: "numbers", ariaHidden: "true" });
    function paint() {
      copy.replaceChildren(...coloured(box.value));
      numbers.dataset.lines = box.value.split("\n").map((_, i) => i + 1).join("\n");
    }
    box.oninput = () => (paint(), onedit());
    box.onscroll = () => box.scrollTo(0, 0); // the frame scrolls, and both with it
    box.onbeforeinput = (event) => keepIndent(box, event);
    box.onkeydown = (event) => {
      const command = (event.ctrlKey || event.metaKey) && !event.altKey;
      if (event.key === "Enter" && (event.shiftKey || command)) onrun();
      else if (command && (event.key === "]" || event.key === "[")) shiftLines(box, event.key === "]");
      else return;
      event.preventDefault();
    };
    return {
      box,
      element: make("div", { className: "editor" }, numbers, make("div", {}, copy, box)),
      set(code) {
        box.value = code;
        paint();
      },
    };
  };
})();
