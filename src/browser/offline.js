// The service worker, which keeps a copy of the game for playing offline. `scripts/web` fills in the braces.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FOLDER = "{{FOLDER}}";
const FILES = "{{FILES}}".split(" ").map((name) => `${FOLDER}/${name}`);
const SITE = worker.registration.scope;
const CACHE = `${SITE} ${FOLDER}`;
/** In milliseconds, for the server to say whether there is a newer game. */
const PATIENCE = 2000;

async function keepACopy() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(SITE, { cache: "reload" }), ...FILES]);
  await worker.skipWaiting();
}

async function dropOlderCopies() {
  const older = (await caches.keys()).filter((name) => name.startsWith(`${SITE} `) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
async function kept(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** The server's page comes first, since a friend's replay may need the newest game. @param {Request} request */
async function page(request) {
  const asked = fetch(request.url, { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(PATIENCE) });
  return asked.catch(() => kept(SITE));
}

worker.addEventListener("install", (event) => event.waitUntil(keepACopy()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === SITE || address === `${SITE}index.html`) event.respondWith(page(event.request));
  else if (address.startsWith(`${SITE}${FOLDER}/`)) event.respondWith(kept(event.request));
});
