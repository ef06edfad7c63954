// Python, off the page's thread. It is sent a cell's code or a tool's question, and
// answers with [kind, text] messages, of which the last is "done" or "broken".

const home = new URL("../python/", import.meta.url);
const TOO_DEEP = "RecursionError: the recursion went too deep. Does it always reach a case that stops it? " +
  "If so: a page allows fewer calls inside calls than Jupyter does, only 150 to 400 with @cache. " +
  "Ask for the small cases first, in a loop, so that the cache already holds them.";
const say = (kind, text = "") => postMessage([kind, text]);

async function get(name) {
  // Always ask the server, or a rebuilt site could run yesterday's riddler.
  const response = await fetch(new URL(name, home), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function download() {
  const sizes = await (await get("sizes.json")).json();
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let arrived = 0;
  return Object.fromEntries(await Promise.all(Object.keys(sizes).map(async (name) => {
    const counted = (await get(name)).body.pipeThrough(new TransformStream({
      transform(chunk, stream) {
        say("loading", String((arrived += chunk.length) / total));
        stream.enqueue(chunk);
      },
    }));
    const bytes = await new Response(counted).arrayBuffer();
    if (bytes.byteLength !== sizes[name]) throw new Error(`${name} is incomplete`);
    return [name, bytes];
  })));
}

async function start() {
  const script = (name) => import(`${home}${name}${location.search}`); // with this one's version
  const [files, { loadPyodide }, { default: createPyodideModule }] =
    await Promise.all([download(), script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  // Pyodide's own downloads show no progress and hang if they fail, so it gets ours.
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (!Object.hasOwn(files, name)) throw new TypeError("a cell has no network");
    return new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const python = await loadPyodide({ indexURL: home.href, createPyodideModule });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "riddler.zip"]) python.unpackArchive(files[name], "zip", { extractDir });
  for (const name in files) delete files[name];
  return python.pyimport("riddler._site.cells.runner");
}

let started;

onmessage = async ({ data }) => {
  const runner = await (started ??= start()).catch(() => {});
  if (!runner) return say("broken", "load");
  say("running");
  try {
    if (typeof data === "string") runner.run(data, say);
    else say("answer", runner.answer(data.name, data.question));
    say("done");
  } catch (error) {
    // A cell's own errors never get here. Each browser has its own words for a full stack.
    const deep = /call stack|too much recursion/i.test(error.message);
    if (deep) say("error", TOO_DEEP);
    say("broken", deep ? "deep" : "crash");
  }
};
