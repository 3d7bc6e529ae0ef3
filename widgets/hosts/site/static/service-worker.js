// Keeps one whole build of the site. A build puts BUILD before this: its stamp, and its files' hashes.
// Every file but a page has its hash in its address, so a page can only ever get its own build's.
/* global BUILD */

const HOME = self.registration.scope;
const FAMILY = `kitchen-table-v1 ${HOME} `; // two sites may share a host
const CACHE = FAMILY + BUILD.stamp;
const WHOLE = `${HOME}.whole`;
const addressOf = (name) => HOME + name.split("/").map(encodeURIComponent).join("/");

async function download(name, integrity) {
  const address = addressOf(name);
  const kept = integrity && (await caches.match(address));
  if (kept) return kept;
  const answer = await fetch(address, { integrity, cache: integrity ? "default" : "no-cache" });
  const content = await answer.blob();
  const isOurs = integrity || (await content.text()).includes(BUILD.stamp);
  if (!answer.ok || !isOurs) throw new Error(`${name} is not from build ${BUILD.stamp}`);
  // A new response, since one that was redirected can't answer for a page.
  return new Response(content, { headers: { "Content-Type": answer.headers.get("Content-Type") } });
}

// If this fails, the build before stays in use, and the next try carries on from here.
async function saveEverything() {
  const cache = await caches.open(CACHE);
  for (const [name, integrity] of Object.entries(BUILD.files)) {
    const address = addressOf(name);
    if (!(await cache.match(address))) await cache.put(address, await download(name, integrity));
  }
  await cache.put(WHOLE, new Response());
  await self.skipWaiting();
}

// The build before is kept, for the pages that are still open on it.
async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  let previous;
  for (const cacheName of others) if (await caches.match(WHOLE, { cacheName })) previous = cacheName;
  for (const name of others) if (name !== previous) await caches.delete(name);
  await self.clients.claim();
}

// Some hosts drop ".html" from an address, and some chats add a query to it.
async function answer(request) {
  const path = decodeURIComponent(new URL(request.url).pathname.slice(new URL(HOME).pathname.length));
  const name = [path, `${path}.html`, `${path}index.html`].find((file) => Object.hasOwn(BUILD.files, file));
  if (name) return caches.match(addressOf(name), { cacheName: CACHE });
  return path.startsWith("assets/") && caches.match(request.url);
}

self.addEventListener("install", (event) => event.waitUntil(saveEverything()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const kept = answer(request).catch(() => null);
  event.respondWith(kept.then((found) => found || fetch(request)));
});
