// Keeps a release on the device. The builder copies this beside the page, with `RELEASE` defined above it.
//
// Every file but the page has its release or its hash in its address, so releases share one cache and cannot
// mix. A new worker takes over as soon as it has all of its release: it gives new visits the new page, and
// goes on giving open pages their own files.

/** @type {{id: string, files: Record<string, string>, kits: string[]}} `files` has each path's SHA-256. */
// @ts-expect-error
const { id, files, kits } = RELEASE;
const scope = /** @type {any} */ (self);
const root = new URL(".", location.href).href;
// Several sites may share one host.
const CACHE = `fildefer ${root}`;
const PAGE = `${root}release-${id}/index.html`;
const AT_ONCE = 6;

/** @param {string} path */
async function fetchChecked(path) {
  const integrity = files[path];
  // The page has just fetched most files. If the browser's copy is wrong, the host is asked again.
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    const response = await fetch(root + path, { integrity, cache }).catch(() => null);
    if (response?.ok) return response;
  }
  // A wrong hash fails like a lost network. Without the hash, only the network throws.
  const response = await fetch(root + path, { cache: "reload" });
  await response.blob();
  await tellPages({ file: path, status: response.status });
  throw new TypeError(`${path} is refused or altered.`);
}

/** @param {{file: string, status: number}} failure */
async function tellPages(failure) {
  for (const page of await openPages()) page.postMessage(failure);
}

/** @returns {Promise<any[]>} */
async function openPages() {
  const pages = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((/** @type {{url: string}} */ { url }) => url.startsWith(root));
}

/** Some hosts add to a page, so it has no hash. The query gets past their caches. */
async function fetchPage() {
  const response = await fetch(`${root}index.html?release=${id}`, { cache: "reload" });
  const text = await response.text();
  if (!text.includes(`release-${id}/`)) throw new TypeError("The host's page is of another release.");
  return new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Fetches whatever the cache lacks, so that a download cut half way goes on from there. */
async function saveRelease() {
  const cache = await caches.open(CACHE);
  const saved = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.keys(files).filter((path) => !saved.has(root + path));
  async function saveSome() {
    for (let path = missing.pop(); path; path = missing.pop()) {
      const response = await fetchChecked(path);
      // A copy has no address of its own, so a module's imports stay here even if the host redirected.
      await cache.put(root + path, new Response(response.body, response));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, saveSome));
  if (!saved.has(PAGE)) await cache.put(PAGE, await fetchPage());
}

/** The site plays without them, and some hosts and filters block PDFs. */
async function saveKits() {
  const cache = await caches.open(CACHE);
  for (const url of kits.map((path) => root + path)) {
    const response = (await cache.match(url)) ? null : await fetch(url);
    if (response?.ok && !response.headers.get("Content-Type")?.includes("html"))
      await cache.put(url, response);
  }
}

/** @param {string} pageRelease That of the page which is asking. */
async function deleteOtherReleases(pageRelease) {
  const cache = await caches.open(CACHE);
  const requests = await cache.keys();
  const open = await openPages();
  const { installing, waiting } = scope.registration;
  if (pageRelease !== id || open.length > 1 || installing || waiting) return;
  const current = new Set([PAGE, ...[...Object.keys(files), ...kits].map((path) => root + path)]);
  await Promise.all(requests.filter(({ url }) => !current.has(url)).map((request) => cache.delete(request)));
}

/** @param {Request} request */
async function respond(request) {
  const path = request.url.slice(root.length).replace(/[?#].*/, "");
  const isPage = request.mode === "navigate" && ["", "index.html"].includes(path);
  return (await caches.match(isPage ? PAGE : root + path, { cacheName: CACHE })) ?? fetch(request);
}

/** @param {any} event A page's question, with its own release: which one is saved here? */
async function answer({ data, ports: [port] }) {
  try {
    await saveRelease();
  } catch {
    return port.postMessage(null);
  }
  await deleteOtherReleases(data).finally(() => port.postMessage(id));
  await saveKits().catch(() => {});
}

addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(saveRelease().then(() => scope.skipWaiting()));
});
addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(scope.clients.claim()));
addEventListener("message", (/** @type {any} */ event) => event.waitUntil(answer(event)));
addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(root)) event.respondWith(respond(event.request));
});
