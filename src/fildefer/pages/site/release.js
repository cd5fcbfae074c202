// What the builder wrote into the page about this release of the site, and what it answered in advance.

/**
 * @typedef {object} Release
 * @property {string} id Also in the name of its folder.
 * @property {Record<string, {path: string, bytes: number}>} files Python's parts and the kits, by name.
 * @property {object} platform Pyodide's own description of itself, from its lock file.
 * @property {{path: string, body: unknown, file: string}[]} answers Requests answered in advance.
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

export const SERVICE_WORKER = new URL("service-worker.js", document.baseURI).href;

/** The service worker that serves this page, unless it is another site's, from a folder above on the same host. */
export function ownServiceWorker() {
  const worker = navigator.serviceWorker?.controller;
  return worker?.scriptURL === SERVICE_WORKER ? worker : null;
}

/**
 * An answer that needs no Python: a standard kit, or what a first screen asks for.
 * @param {string} path With its query.
 * @param {unknown} [body]
 * @returns {Promise<Response> | null} Null if Python must answer.
 */
export function fetchReadyMade(path, body = null) {
  const [, game, query] = path.match(/^ui\/print\/(\w+)\?(.*)/) ?? [];
  const { lang, paper, preset, ink_saving } = Object.fromEntries(new URLSearchParams(query));
  const usual = `fildefer-${game}-${lang}-${paper}${ink_saving === "true" ? "-ink-saving" : ""}`;
  // The first preset, the published game, is not in a kit's name.
  const kit = release.files[`${usual}-${preset}`] ?? release.files[usual];
  const answer = release.answers.find(
    (each) => each.path === path && JSON.stringify(each.body) === JSON.stringify(body),
  );
  const file = (body ? null : kit?.path) ?? answer?.file;
  return file ? fetch(file) : null;
}
