// List the passages that hold a query's words, and on arrival mark the best of them.
(() => {
  "use strict";
  const PASSAGES = "h1, h2, h3, h4, p, li, tr, pre";
  const FILLER = /^(a|an|and|the|of|to|in|is|it|on|or|for|do|does|i|how|what|why|when|should)$/;

  // Letter for letter, so that a place in the result is the same place in the text.
  const plain = (text) =>
    text.replace(/[^\0-\x7f]/g, (c) => (c === "’" ? "'" : c.normalize("NFD")[0])).toLowerCase();

  // A word is found by its stem, with or without its hyphen; a number, whole, with or
  // without its commas.
  function pattern(word) {
    const stem = word.replace(/(?<=[a-z]{4})(ies|ing|ed|es|e|y)$|(?<=[a-z]{2}[a-rt-z])s$/, "");
    const letters = [...stem.replace(/(?<=\d),(?=\d)/g, "")];
    const gap = (c) => (/\d/.test(c) ? "(?:,(?=\\d{3}))?" : "[-‑_']?");
    const source = letters
      .map((c) => (/[-_']/.test(c) ? " ?" : c.replace(".", "\\.")))
      .map((c, i) => (i ? gap(letters[i - 1]) : "") + c)
      .join("");
    const start = /^\d/.test(word) ? "(?<!\\d[.,]?)" : "(?<![a-z])";
    const end = /^[\d,/]+$/.test(word) ? "(?![,.]?\\d)" : /\d$/.test(word) ? "\\d*" : "[a-z]*";
    return start + source + end;
  }

  function read(query) {
    const typed = plain(query).replace("license", "licence").replace(/(\d) ?(c|cents?)\b/g, "$1¢");
    const all = typed.match(/[\p{L}\d]+(?:[-_'.,/][\p{L}\d]+)*[¢%]?/gu) ?? [];
    const telling = all.filter((word) => !FILLER.test(word));
    return {
      words: (telling.length ? telling : all).map((word) => new RegExp(pattern(word), "g")),
      phrase: new RegExp(all.map(pattern).join("[^a-z\\d]{1,3}"), "g"),
    };
  }

  const hits = (text, word) => [...plain(text).matchAll(word)];
  const holds = (text, word) => plain(text).search(word) >= 0;

  function worth(text, { words, phrase }) {
    const held = words.filter((word) => holds(text, word)).length;
    const sentence = /[.?!:]\s*$/.test(text); // which says more than a table's row
    return held && held + holds(text, phrase) + 0.4 * sentence;
  }

  // The first passage that holds most of the query. Those in the open are given first.
  function best(passages, query, textOf = (text) => text) {
    const scores = passages.map((passage) => worth(textOf(passage), query));
    const most = Math.max(0, ...scores);
    return most ? passages[scores.indexOf(most)] : undefined;
  }

  function mark(element, { words }) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes.filter((node) => !node.parentElement.closest("mjx-container, .math"))) {
      const found = words.flatMap((word) => hits(node.data, word));
      for (const hit of found.sort((a, b) => b.index - a.index)) {
        if (hit.index + hit[0].length > node.length) continue; // it overlaps a later one
        const range = new Range();
        range.setStart(node, hit.index);
        range.setEnd(node, hit.index + hit[0].length);
        range.surroundContents(document.createElement("mark"));
      }
    }
  }

  function excerpt(text, { words, phrase }) {
    const [first] = [phrase, ...words].flatMap((word) => hits(text, word));
    const at = first?.index ?? 0;
    const from = at > 100 ? text.indexOf(" ", at - 100) + 1 : 0;
    const start = Math.min(from, at);
    const end = text.indexOf(" ", start + 240);
    return (start ? "… " : "") + (end < 0 ? text.slice(start) : `${text.slice(start, end)} …`);
  }

  function* results(query) {
    for (const page of PAGES) {
      for (const section of page.sections) {
        const { heading, open, folded } = section;
        const passage = best([...open, ...folded], query);
        const text = [heading, ...open, ...folded].join("\n");
        const inHeading = worth(heading, query);
        const everyWord = query.words.every((word) => holds(`${page.title}\n${text}`, word));
        if (!everyWord || !(passage || inHeading)) continue;
        const often = Math.min(hits(text, query.phrase).length, 5) / 10;
        const hidden = passage !== undefined && !open.includes(passage) && !inHeading;
        // A call's name finds its entry first; a word finds the chapters first.
        const name = /[a-z][._][a-z]/i.test(query.typed);
        const lift = page.address.endsWith("/reference.html") ? (name ? 1 : -1.5) : 0;
        const score = Math.max(worth(passage ?? "", query), 1.5 * inHeading) + often;
        const quoted = open.includes(passage) ? passage : (open[0] ?? "");
        yield { page, section, hidden, quoted, score: score - hidden / 2 + lift };
      }
    }
  }

  function list(typed, output) {
    for (const box of document.querySelectorAll("input[name='q']")) box.value = typed;
    const query = { typed, ...read(typed) };
    if (!query.words.length) return document.querySelector(".bd-search-container input").focus();
    const found = [...results(query)].sort((a, b) => b.score - a.score);
    for (const { page, section, hidden, quoted } of found) {
      const [item, link, text] = ["li", "a", "p"].map((tag) => document.createElement(tag));
      link.href = `${page.address}?${new URLSearchParams({ find: typed })}#${section.id}`;
      link.textContent = [...new Set([page.title, section.heading])].join(" › ");
      // What is folded may be an answer, which the reader has not yet asked to see.
      text.textContent = hidden ? "In a folded answer, hint or piece of code." : excerpt(quoted, query);
      if (hidden) text.className = "folded";
      else mark(text, query);
      item.append(link, text);
      output.querySelector("ul").append(item);
    }
    output.querySelector("[role='status']").textContent = found.length
      ? `${found.length} ${found.length > 1 ? "places" : "place"} in the book`
      : `Nothing in the book matches “${typed}”. Try fewer words, or other ones.`;
  }

  async function land(typed, section) {
    const query = read(typed);
    const own = [...section.querySelectorAll(PASSAGES)].filter(
      (e) => e.closest("section") === section && !e.closest("form, summary, .fallback, .download, .how"),
    );
    const [heading, ...rest] = own.filter((e) => e.matches("tr") || !e.querySelector(PASSAGES));
    const folded = rest.filter((e) => e.closest("details"));
    const open = rest.filter((e) => !folded.includes(e));
    const textOf = (e) => (e.cells ? [...e.cells].map(textOf).join(" · ") : e.textContent.replace(/\s+/g, " "));
    const inHeading = worth(heading.textContent, query);
    const passage = best(inHeading ? [heading, ...open] : [...open, ...folded], query, textOf) ?? heading;
    for (const element of new Set([heading, ...open, passage])) mark(element, query);
    for (let fold = passage; (fold = fold.parentElement.closest("details")); ) fold.open = true;

    let target = passage.querySelector("mark") ?? passage;
    while (!target.getClientRects().length) target = target.parentElement; // under an editor
    const show = () => target.scrollIntoView({ block: "center", behavior: "instant" });
    // Maths and type move the passage as they load. Follow it, until the reader moves.
    let following = true;
    for (const sign of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(sign, () => (following = false), { once: true });
    }
    show();
    await Promise.all([window.MathJax?.startup?.promise, document.fonts.ready]);
    if (following) requestAnimationFrame(show);
  }

  const asked = new URLSearchParams(location.search);
  const output = document.querySelector(".bd-search-container #search-results");
  const section = document.getElementById(location.hash.slice(1));
  if (output) list(asked.get("q") ?? "", output);
  else if (asked.get("find") && section?.matches("section")) {
    // Without the query, a reload or a shared link won't open a fold again.
    history.replaceState(null, "", location.pathname + location.hash);
    addEventListener("load", () => land(asked.get("find"), section));
  }
})();
