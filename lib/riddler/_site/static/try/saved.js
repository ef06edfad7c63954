// The two stored formats: edits kept in the browser, and code carried in a link.
// Every later release must still read version 1 of each.

(globalThis.riddler ??= {}).saved = (() => {
  const site = new URL("../../", document.currentScript.src);
  const key = (cell) => `riddler-try ${site.pathname}${cell}`;

  return {
    // The reader's edit to a cell, or undefined.
    read(cell) {
      try {
        const { version, code } = JSON.parse(localStorage.getItem(key(cell)));
        if (version === 1 && typeof code === "string") return code;
      } catch {}
    },

    // Keeps an edit, or with null forgets it. False if the browser won't.
    write(cell, code) {
      try {
        if (code === null) localStorage.removeItem(key(cell));
        else localStorage.setItem(key(cell), JSON.stringify({ version: 1, code }));
        return true;
      } catch {
        return false;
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
      } catch {}
      return { problem: "This link has been cut short or changed, so its code can't be read. Ask for it again." };
    },
  };
})();
