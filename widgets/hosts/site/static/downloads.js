// In the worker: the packs that Python starts from, and those that it fetches when it needs them.
import packs from "./packs.js";

const LONGEST_SILENCE = 30_000;
const LONGEST_LATE_DOWNLOAD = 180_000;

export const addressOf = ({ url }) => new URL(url, import.meta.url).href;
export class Failure extends Error {}

// A promise of each early pack's content, by name. `onProgress` hears the share that has arrived.
export function downloadEarlyPacks(onProgress) {
  const total = Object.values(packs.early).reduce((sum, { size }) => sum + size, 0);
  const patience = new AbortController();
  let arrived = 0, silence;

  function count(bytes) {
    arrived += bytes;
    clearTimeout(silence);
    if (arrived < total) silence = setTimeout(() => patience.abort(), LONGEST_SILENCE);
    if (bytes) onProgress(arrived / total);
  }

  async function download(pack) {
    const answer = await fetch(addressOf(pack), { signal: patience.signal });
    if (!answer.ok) throw new Failure("download");
    const counter = new TransformStream({ transform: (chunk, to) => (count(chunk.length), to.enqueue(chunk)) });
    return new Response(answer.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }

  count(0);
  const explain = () => Promise.reject(new Failure("download"));
  return Object.fromEntries(Object.entries(packs.early).map(([name, pack]) => [name, download(pack).catch(explain)]));
}

// An import can't wait for a promise, so these are read, or fetched, in one blocking step.
export class LatePacks {
  saved = {};
  failure = null;

  constructor(onFetch) {
    this.onFetch = onFetch;
  }

  // A worker that is older than the service worker may not be served by it, so look for ourselves.
  async findSaved() {
    if (performance.now() < this.nextLook) return;
    this.nextLook = performance.now() + (navigator.onLine ? 1000 : 0);
    for (const [name, pack] of Object.entries(packs.late)) {
      this.saved[name] ??= await self.caches?.match(addressOf(pack)).then((saved) => saved?.blob(), () => null);
    }
  }

  fetch(name) {
    if (this.saved[name]) return new Uint8Array(new FileReaderSync().readAsArrayBuffer(this.saved[name]));
    this.onFetch();
    const request = new XMLHttpRequest();
    try {
      request.open("GET", addressOf(packs.late[name]), false);
      Object.assign(request, { responseType: "arraybuffer", timeout: LONGEST_LATE_DOWNLOAD });
      request.send();
    } catch {
      // It has no response, which is what matters below.
    }
    if (request.response?.byteLength === packs.late[name].size) return new Uint8Array(request.response);
    throw (this.failure = new Failure("download"));
  }
}
