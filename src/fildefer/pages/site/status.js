// What the site says of itself: a passing note on any screen, and a footer on the home page.

import { html, render } from "../lib/dom.js";
import { onLanguageChange } from "../lib/preferences.js";
import { has, t } from "../lib/text.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { ownServiceWorker, release } from "./release.js";

const READY_NOTE_MS = 6000;

const status = {
  /** The share of Python's parts that has arrived. */
  loaded: 0,
  isInterrupted: false,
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
const note = html("aside", { class: "site-note", hidden: true });
const footer = html("footer", { class: "site-footer muted", hidden: true });

export function isAtHome() {
  return /^#?\/?(\?|$)/.test(location.hash);
}

/** @param {Partial<typeof status>} change */
export function showStatus(change) {
  Object.assign(status, change);
  draw();
}

export function startStatus() {
  main.after(footer, note);
  onLanguageChange(draw);
  // A new screen has been put up.
  new MutationObserver(draw).observe(main, { childList: true });
  draw();
}

/** @param {string} reason A key of the catalogue. */
export function showUnsupported(reason) {
  render(
    main,
    html("div", { class: "page narrow" }, html("h1", null, "Fil de Fer"), html("p", null, t(reason))),
  );
}

function draw() {
  // The catalogue may still be on its way.
  if (!has("site.loading")) return;
  if (readyNote === "due" && status.offline === "ready" && isAtHome()) beginReadyNote();
  const content = noteContent();
  note.hidden = !content;
  note.setAttribute("aria-label", t("site.status"));
  note.classList.toggle("is-loading", status.loaded < 1 && !status.failure);
  note.classList.toggle("is-interrupted", status.isInterrupted);
  render(note, content);
  footer.hidden = !isAtHome();
  footer.dataset.offline = status.offline;
  render(
    footer,
    html("p", null, status.offline === "ready" && icon("check"), t(`site.offline.${status.offline}`)),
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

function noteContent() {
  if (status.failure) {
    return [
      html("p", { role: "alert" }, t("site.failure", { reason: status.failure })),
      button(t("common.retry"), () => location.reload()),
    ];
  }
  if (status.loaded < 1) {
    const label = t(status.isInterrupted ? "site.interrupted" : "site.loading");
    return [html("p", null, label), html("progress", { value: status.loaded, "aria-label": label })];
  }
  if (status.isOutdated && isAtHome()) {
    return [html("p", null, t("site.update.ready")), button(t("site.update"), () => location.reload())];
  }
  return readyNote === "shown" && isAtHome() && html("p", null, icon("check"), t("site.offline.ready"));
}

async function install() {
  await status.installation.prompt();
  showStatus({ installation: null });
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  showStatus({ installation: event });
});
