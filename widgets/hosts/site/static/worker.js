// Starts Pyodide, and passes each request to `widgets.hosts.browser.worker`. The page sends one at a time.
import { addressOf, downloadEarlyPacks, Failure, LatePacks } from "./downloads.js";
import packs from "./packs.js";
import { FOLDER, SavedHands } from "./saved-hands.js";

const LESSONS = "/lessons";
const late = new LatePacks(() => postMessage({ fetching: true }));
const importScript = (pack) => import(addressOf(pack)).catch(() => Promise.reject(new Failure("download")));

// Pyodide asks for two files by name, and has no other way to be handed them.
async function loadPython({ wasm, standard }) {
  const [{ loadPyodide }, machine] = await Promise.all([packs.loader, packs.machine].map(importScript));
  const files = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": standard };
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (address) => new Response(await files[String(address).split("/").pop()], { headers });
  return loadPyodide({
    indexURL: new URL(".", addressOf(packs.loader)).href,
    lockFileContents: packs.lock,
    createPyodideModule: machine.default,
    env: { HOME: LESSONS, KITCHEN_TABLE_STATE: FOLDER, ...packs.variables },
  });
}

async function start() {
  if (!self.DecompressionStream || !self.WebAssembly) throw new Failure("old");
  const early = downloadEarlyPacks((progress) => postMessage({ progress: 0.9 * progress }));
  const [python] = await Promise.all([loadPython(early), ...Object.values(early)]);
  python.unpackArchive(await early.kit, "zip", { extractDir: packs.packages });
  python.unpackArchive(await early.own, "zip", { extractDir: LESSONS });
  const modules = Object.entries(packs.late).map(([name, pack]) => [name, pack.modules]);
  const { Worker } = python.pyimport("widgets.hosts.browser.worker");
  const worker = Worker(JSON.stringify(Object.fromEntries(modules)), (name) => late.fetch(name));
  return { worker, hands: new SavedHands(python.FS) };
}

async function answer(request) {
  const { worker, hands } = await started;
  if (!request) return "null";
  const [job, { message, cells }] = request;
  if (message?.action === "hello") await hands.recall(message.value);
  await late.findSaved();
  const said = job === "lesson" ? await worker.open_lesson(JSON.stringify(cells)) : worker.answer(JSON.stringify(request));
  if (late.failure) throw late.failure; // the screen has apologised, but the page can try again
  await hands.keep(() => postMessage({ unsaved: true }));
  return said;
}

const started = start();
self.onmessage = async ({ data }) => {
  try {
    postMessage({ answer: await answer(data) });
  } catch (error) {
    const failure = late.failure ?? error;
    if (!(failure instanceof Failure)) console.error(error);
    postMessage({ failure: failure instanceof Failure ? failure.message : "crash" });
  }
};
