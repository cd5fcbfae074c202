// What the builder wrote into the page about this release of the site.

/**
 * @typedef {object} Release
 * @property {string} id Also in the name of its folder.
 * @property {Record<string, {path: string, bytes: number}>} files Python's parts and the kits, by name.
 * @property {object} platform Pyodide's own description of itself, from its lock file.
 * @property {{method: string, path: string, body: unknown, file: string}[]} answers Requests answered in advance.
 * @property {string} licences The path of the licences' page.
 * @property {string[]} pages Every script and style sheet, from the static folder.
 */

/**
 * @param {Document} page
 * @returns {Release | null} Null for a page that is not ours, such as a network's log-in page.
 */
export function releaseOf(page) {
  return JSON.parse(page.querySelector("script#release")?.textContent ?? "null");
}

export const release = /** @type {Release} */ (releaseOf(document));

/** @param {string} name One of `release.files`. */
export function addressOf(name) {
  return new URL(release.files[name].path, document.baseURI).href;
}

export const SERVICE_WORKER = new URL("service-worker.js", document.baseURI).href;

/** The service worker that serves this page, unless it is another site's, from a folder above on the same host. */
export function ownServiceWorker() {
  const worker = navigator.serviceWorker?.controller;
  return worker?.scriptURL === SERVICE_WORKER ? worker : null;
}
