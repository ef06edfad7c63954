// The page's one Python, which runs cells and tools' questions in turn. Nothing loads until the first.

(globalThis.riddler ??= {}).python = (() => {
  const here = document.currentScript.src;
  const queue = []; // of { code, hear }: the first is running
  let worker, purify;

  // A cell can forge any message, so even a picture is cut down to harmless parts.
  const HARMLESS = {
    ALLOWED_TAGS: ("figure div span p b pre code ul ol li details summary table caption thead " +
      "tbody tr th td svg path line text").split(" "),
    ALLOWED_ATTR: ("class style role title aria-label aria-hidden open width height viewBox " +
      "preserveAspectRatio d x y x1 x2 y1 y2 dy text-anchor fill stroke stroke-width " +
      "stroke-dasharray stroke-linecap stroke-linejoin vector-effect").split(" "),
    ADD_URI_SAFE_ATTR: ["aria-label"], // or "Score: 5" would pass for an address
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  };

  // It goes into each script's address, or the browser could use one from before an upgrade.
  async function currentVersion() {
    const response = await fetch(new URL("../python/version.txt", here), { cache: "no-cache" });
    if (!response.ok) throw new Error(`version.txt: ${response.status}`);
    return response.text();
  }

  let attempts = 0;
  async function loadPurify(version) {
    // A browser remembers a failed import, unless the address is new.
    const address = new URL(`../python/purify.es.mjs?${version}-${attempts++}`, here);
    const { default: loaded } = await import(address);
    loaded.addHook("uponSanitizeAttribute", (_, found) => {
      if (!["title", "aria-label"].includes(found.attrName) && /[(\\]/.test(found.attrValue)) found.keepAttr = false;
    });
    return loaded;
  }

  function finish(job, kind, text) {
    if (!queue.includes(job)) return;
    const running = job === queue[0];
    queue.splice(queue.indexOf(job), 1);
    if (running && kind !== "done") {
      worker?.terminate(); // the only way to end a loop without special server headers
      worker = null;
    }
    job.hear(kind, text);
    if (running && queue.length) begin(queue[0]);
  }

  async function begin(job) {
    try {
      if (!worker) job.hear("loading", "0");
      const version = worker ? null : await currentVersion();
      purify ??= await loadPurify(version);
      if (job !== queue[0]) return;
      worker ??= new Worker(new URL(`worker.js?${version}`, here), { type: "module" });
    } catch {
      return finish(job, "broken", "load");
    }
    worker.onerror = () => finish(job, "broken", "load");
    worker.onmessage = ({ data }) => {
      if (job !== queue[0] || !Array.isArray(data)) return;
      const [kind, text] = data.map(String);
      if (kind === "done" || kind === "broken") finish(job, kind, text);
      else job.hear(kind, kind === "picture" ? purify.sanitize(text, HARMLESS) : text);
    };
    worker.postMessage(job.code);
  }

  return {
    // For a picture in a tool's answer.
    harmless: (html) => purify.sanitize(html, HARMLESS),

    // `code` may be a tool's { name, question }. Calls hear(kind, content) as it runs.
    // Returns a function that stops it.
    run(code, hear) {
      const job = { code, hear };
      if (queue.push(job) === 1) begin(job);
      else hear("waiting");
      return () => finish(job, "stopped");
    },
  };
})();
