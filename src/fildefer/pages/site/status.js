// What the site says of itself: a passing note on any screen, and a footer on the home page.

import { html, render } from "../lib/dom.js";
import { onChange } from "../lib/preferences.js";
import { has, number, t } from "../lib/text.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { ownServiceWorker, release } from "./release.js";

const READY_NOTE_MS = 6000;

/** @typedef {{file: string, status: number}} Failure The host's status, or 0 if the network failed. */

const status = {
  /** @type {{received: number, size: number} | null} In bytes, while somebody waits for a part of Python. */
  download: null,
  /** How many calls wait for Python to start, or for one of its parts. */
  waitingCalls: 0,
  /** @type {Failure | null} A part of Python that did not arrive. */
  failedPart: null,
  /** @type {Failure | null} A file that keeps the service worker from saving a release. */
  unsavedFile: null,
  /** @type {"saving" | "incomplete" | "ready" | "unavailable"} */
  offline: "saving",
  isOutdated: false,
  /** @type {string | null} Why Python does not run. */
  failure: null,
  /** @type {any} The browser's offer to install the site as an app. */
  installation: null,
};
/** @type {"due" | "shown" | "over"} The note that the site is ready for no network, on a first visit. */
let readyNote = ownServiceWorker() ? "over" : "due";
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const note = html("aside.site-note", { hidden: true });
const footer = html("footer.site-footer.muted", { hidden: true });

export function isAtHome() {
  return /^#?\/?(\?|$)/.test(location.hash);
}

/** @param {Partial<typeof status>} change */
export function showStatus(change) {
  Object.assign(status, change);
  draw();
}

/**
 * Says, until it is done, why something that was asked for has not begun.
 * @param {Promise<unknown>} work
 */
export async function showWait(work) {
  showStatus({ waitingCalls: status.waitingCalls + 1 });
  await work.finally(() => showStatus({ waitingCalls: status.waitingCalls - 1 }));
}

export function startStatus() {
  main.after(footer);
  onChange("language", draw);
  // A screen or a dialog has been put up, or taken down.
  const observer = new MutationObserver(draw);
  for (const parent of [main, document.body]) observer.observe(parent, { childList: true });
  draw();
}

/** @param {string} reason A key of the catalogue. */
export function showUnsupported(reason) {
  render(main, html("div.page.narrow", html("h1", "Fil de Fer"), html("p", t(reason))));
}

function draw() {
  // The catalogue may still be on its way.
  if (!has("site.loading")) return;
  if (readyNote === "due" && status.offline === "ready" && isAtHome()) beginReadyNote();
  // A modal dialog would hide the reason why its buttons must wait.
  const dialog = isLoading() || status.failure ? [...document.querySelectorAll("dialog")].at(-1) : null;
  const parent = dialog ?? document.body;
  if (note.parentNode !== parent) parent.append(note);
  const content = noteContent();
  note.hidden = !content;
  note.setAttribute("aria-label", t("site.status"));
  note.classList.toggle("is-loading", isLoading() && !status.failure);
  note.classList.toggle("is-failing", Boolean(status.failedPart || status.failure));
  note.classList.toggle("is-awaited", status.waitingCalls > 0);
  render(note, content);
  footer.hidden = !isAtHome();
  footer.dataset.offline = status.offline;
  const unsaved = status.unsavedFile ?? status.failedPart;
  render(
    footer,
    html("p", status.offline === "ready" && icon("check"), t(`site.offline.${status.offline}`)),
    unsaved && unsaved.status > 0 && html("p", t("site.unsaved"), " ", explainFailure(unsaved)),
    status.installation && button(t("site.install"), install, { icon: "download", look: "quiet" }),
    html("a", { href: release.licences }, t("site.licences")),
  );
}

function beginReadyNote() {
  readyNote = "shown";
  announce(t("site.offline.ready"));
  setTimeout(() => {
    readyNote = "over";
    draw();
  }, READY_NOTE_MS);
}

/** @param {Failure} failure */
function explainFailure({ file, status: code }) {
  if (code === 0) return t("site.interrupted");
  return t(code < 400 ? "site.altered" : "site.refused", { file, status: String(code) });
}

function describeLoading() {
  if (!status.download) return t("site.starting");
  const [done, all] = [status.download.received, status.download.size].map((bytes) => number(bytes / 1e6));
  return t("site.loading.awaited", { done, all });
}

function isLoading() {
  return status.download !== null || status.waitingCalls > 0;
}

function noteContent() {
  if (status.failure) {
    return [
      html("p", { role: "alert" }, t("site.failure", { reason: status.failure })),
      button(t("common.retry"), () => location.reload()),
    ];
  }
  if (isLoading()) {
    const { download, failedPart } = status;
    const value = download ? download.received / download.size : null;
    const words = failedPart && download ? explainFailure(failedPart) : describeLoading();
    return [html("p", words), html("progress", { value, "aria-label": t("site.loading") })];
  }
  if (status.isOutdated && isAtHome()) {
    return [html("p", t("site.update.ready")), button(t("site.update"), () => location.reload())];
  }
  return readyNote === "shown" && isAtHome() && html("p", icon("check"), t("site.offline.ready"));
}

async function install() {
  await status.installation.prompt();
  showStatus({ installation: null });
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  showStatus({ installation: event });
});
