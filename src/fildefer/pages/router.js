// Opens the screen that the address names. Addresses live in the fragment, so any root path works.

import { Refusal, request } from "./lib/api.js";
import { html, keep, render } from "./lib/dom.js";
import { config, loadGame, loadStyles } from "./lib/games.js";
import { onChange } from "./lib/preferences.js";
import { t } from "./lib/text.js";
/** @import {Opened, Page} from "./lib/types.js" */
import { withdrawRefusal } from "./ui/announce.js";
import { closeDialogs } from "./ui/dialog.js";
import { showFailure } from "./ui/failure.js";
import { drawMasthead } from "./ui/masthead.js";

/**
 * @typedef {object} Route
 * @property {() => Promise<Page>} load
 * @property {string[]} [styles]
 * @property {boolean} [fills] The screen takes the window's height and does not scroll.
 * @property {string} [link] The kind of link that it opens.
 */

/** @param {string[]} names */
const stylePaths = (...names) => names.map((name) => `styles/${name}.css`);
const PAGE_STYLES = stylePaths("pages", "setup", "lobby", "rules");
const TABLE_STYLES = [
  ...stylePaths("table", "players", "table-small", "table-roomy", "study"),
  ...PAGE_STYLES,
];
const TASK_STYLES = [
  ...TABLE_STYLES,
  ...["classroom", "dashboard", "tasks/tasks"].map((name) => `classroom/${name}.css`),
];

/** @type {Record<string, Route>} */
const ROUTES = {
  "": { load: () => import("./home/page.js") },
  new: { load: () => import("./screens/setup.js"), styles: stylePaths("pages", "setup") },
  join: { load: () => import("./screens/join.js") },
  rules: { load: () => import("./screens/rules.js"), styles: stylePaths("pages", "rules") },
  table: { load: () => import("./screens/table.js"), styles: TABLE_STYLES },
  learn: { load: () => import("./screens/tutorial.js"), styles: TABLE_STYLES },
  record: { load: () => import("./screens/record.js"), styles: TABLE_STYLES, link: "game" },
  message: { load: () => import("./screens/message.js"), styles: TABLE_STYLES, link: "message" },
  lesson: {
    load: () => import("./classroom/lesson-plan.js"),
    styles: [...PAGE_STYLES, "classroom/dashboard.css", "styles/paper.css"],
  },
  class: { load: () => import("./classroom/index.js"), styles: TABLE_STYLES },
  task: { load: () => import("./classroom/tasks/pupil.js"), styles: TASK_STYLES, link: "task" },
  homework: { load: () => import("./classroom/tasks/teacher.js"), styles: TASK_STYLES, link: "hand_in" },
};

const LINK = /^(%(25)*2f)?open\b/i;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();
/** @type {Promise<Opened>} Settles when the present screen has opened. */
let opening = Promise.resolve();

/**
 * @param {string[]} parts
 * @returns {Promise<[Route, string[]]>} The route, and the parts left over for it.
 */
async function findRoute([first = "", ...rest]) {
  if (config.on_device && ["join", "class"].includes(first)) throw new Refusal("needs_server", {}, 404);
  if (Object.hasOwn(ROUTES, first)) return [ROUTES[first], rest];
  if (config.games.some((offer) => offer.name === first)) {
    const { pages = {} } = await loadGame(first);
    if (Object.hasOwn(pages, rest[0])) return [pages[rest[0]], rest.slice(1)];
  }
  throw new Refusal("no_such_page");
}

/**
 * A mail filter may have escaped or wrapped the fragment, so Python is given all of it.
 * @returns {Promise<[Route, string[], string]>} As `findRoute` does, and the link's code.
 */
async function findLinkRoute() {
  const found = await request("POST ui/links/find", { file: new Blob([location.hash]) });
  if (!found) throw new Refusal("link_missing", {}, 400);
  const games = await Promise.all(config.games.map(({ name }) => loadGame(name)));
  const routes = [ROUTES, ...games.map(({ pages = {} }) => pages)].flatMap((some) => Object.values(some));
  const route = routes.find(({ link }) => link === found.kind);
  if (!route) throw new Refusal("link_other_kind", {}, 400);
  return [route, [], found.code];
}

/** @param {string} part */
function decodePart(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * @param {{keepsPlace: boolean}} options
 * @returns {Promise<Opened>}
 */
async function openAddress({ keepsPlace }) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [address, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const parts = address.split("/").filter(Boolean).map(decodePart);
  const scrolled = keepsPlace ? scrollY : 0;
  /** @param {string} title */
  const setTitle = (title) => {
    if (!signal.aborted) document.title = title ? `${title} · Fil de Fer` : "Fil de Fer";
  };

  // Each visit has its own host, so a slow screen cannot draw over the one that followed it.
  const host = keep(html("div.screen"));
  /** @param {string} look */
  const enter = (look) => {
    document.body.className = look;
    drawMasthead(parts.length === 0);
    render(main, host);
    setTitle("");
  };
  const arrive = () => {
    scrollTo(0, scrolled);
    if (!keepsPlace && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
  };
  try {
    const isLink = LINK.test(address);
    if (isLink) {
      // The site downloads Python, which reads the link, only once a screen is up.
      enter("");
      render(host, html("div.page.narrow", html("p.card", { role: "status" }, t("share.opening"))));
    }
    const [route, path, link] = await (isLink ? findLinkRoute() : findRoute(parts));
    const [page] = await Promise.all([route.load(), loadStyles(route.styles ?? [])]);
    if (signal.aborted) return;
    if (isLink) render(host, null);
    enter(route.fills ? "fills" : "");
    const opened = await page.open(host, {
      path,
      link,
      query: new URLSearchParams(query.join("?")),
      setTitle,
      signal,
    });
    if (!signal.aborted) arrive();
    return opened;
  } catch (error) {
    if (signal.aborted) return;
    enter("");
    showFailure(host, error);
    arrive();
  }
}

export function startRouter() {
  addEventListener("hashchange", () => {
    closeDialogs();
    withdrawRefusal();
    opening = openAddress({ keepsPlace: false });
  });
  onChange("language", async () => {
    drawMasthead();
    // A screen may change the language as it opens. Opening it afresh then would undo that, without end.
    const { signal } = visit;
    const opened = await opening;
    if (signal.aborted) return;
    if (opened?.relabel) opened.relabel();
    else opening = openAddress({ keepsPlace: true });
  });
  opening = openAddress({ keepsPlace: true });
}
