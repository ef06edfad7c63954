// The stored formats: edits and undone edits kept in the browser, and code in a link.
// Every later release must still read version 1 of each.

(globalThis.riddler ??= {}).saved = (() => {
  const site = new URL("../../", document.currentScript.src);
  const key = (cell) => `riddler-try ${site.pathname}${cell}`;
  const undoKey = (cell) => `riddler-undo ${site.pathname}${cell}`;
  const MOST_UNDONE = 20;

  function get(name) {
    try {
      const stored = JSON.parse(localStorage.getItem(name));
      if (stored.version === 1) return stored;
    } catch {
      // Nothing is stored, or nothing that can be read.
    }
    return {};
  }

  // False if the browser won't.
  function put(name, content) {
    try {
      if (content) localStorage.setItem(name, JSON.stringify({ version: 1, ...content }));
      else localStorage.removeItem(name);
      return true;
    } catch {
      return false;
    }
  }

  return {
    // The reader's edit to a cell, or undefined.
    read(cell) {
      const { code } = get(key(cell));
      if (typeof code === "string") return code;
    },

    // Keeps an edit, or with undefined forgets it.
    write: (cell, code) => put(key(cell), code !== undefined && { code }),

    // The edits that Undo can bring back, the latest last.
    readUndone: (cell) => [get(undoKey(cell)).codes].flat().filter((code) => typeof code === "string"),

    writeUndone: (cell, codes) => put(undoKey(cell), codes.length && { codes: codes.slice(-MOST_UNDONE) }),

    // Every cell of this site that has an edit.
    edited() {
      try {
        const names = Object.keys(localStorage).filter((name) => name.startsWith(key("")));
        return names.map((name) => name.slice(key("").length)).sort();
      } catch {
        return [];
      }
    },

    // #code-VERSION-BYTES-BASE64URL. The count shows when a link has been cut short.
    link(code) {
      const bytes = new TextEncoder().encode(code);
      const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
        .replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
      return `${site}chapters/playground.html#code-1-${bytes.length}-${packed}`;
    },

    // { code } or { problem } from a link's hash, or undefined if it carries no code.
    fromLink(hash) {
      if (!hash.startsWith("#code-")) return;
      const [, version, length, packed] = hash.match(/^#code-(\d+)-(\d+)-([\w-]*)/) ?? [];
      if (version > 1) return { problem: "This link was made by a newer edition of the book, and this one can't read it." };
      try {
        const text = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
        const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
        if (bytes.length === Number(length)) return { code: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
      } catch {
        // Not base 64, or not UTF-8.
      }
      return { problem: "This link has been cut short or changed, so its code can't be read. Ask for it again." };
    },
  };
})();
