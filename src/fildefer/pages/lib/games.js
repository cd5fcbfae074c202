// What the host offers, fetched once before any screen opens, and each game's own pages.

import { Refusal, request } from "./api.js";
import { html } from "./dom.js";
import { has, t } from "./text.js";

/** @import {Config} from "fildefer/tables" */
/** @import {Game} from "./types.js" */

/** @typedef {import("fildefer/tables").PresetOffer} Preset */
/** @typedef {import("fildefer/tables").GameOffer} GameOffer */

/** @type {Required<Config>} */
export const config = {
  base_url: new URL(".", location.href).href,
  is_shareable: false,
  on_device: false,
  server_url: null,
  thinking_routes: [],
  outside_bots: [],
  limits: { name: 0, body: 0 },
  games: [],
};

export async function loadConfig() {
  Object.assign(config, await request("GET ui/config", {}));
}

/** @type {Map<string, Promise<unknown>>} */
const styleSheets = new Map();

/** @param {string} href */
function loadStyle(href) {
  return new Promise((resolve, reject) => {
    const link = html("link", { rel: "stylesheet", href, onload: resolve });
    link.addEventListener("error", () => {
      styleSheets.delete(href);
      link.remove();
      reject(new Refusal("unreachable"));
    });
    document.head.append(link);
  });
}

/** @param {string[]} paths Relative to the shared pages' folder. */
export async function loadStyles(paths) {
  const addresses = paths.map((path) => new URL(`../${path}`, import.meta.url).href);
  for (const href of addresses) {
    if (!styleSheets.has(href)) styleSheets.set(href, loadStyle(href));
  }
  await Promise.all(addresses.map((href) => styleSheets.get(href)));
}

/** @param {string | undefined} name */
export function offerOf(name) {
  const offer = config.games.find((game) => game.name === name);
  if (!offer) throw new Refusal("no_such_page");
  return offer;
}

/**
 * @param {string} game
 * @param {"kit" | "review" | "tutorial" | "sentences"} feature
 */
export function offers(game, feature) {
  return offerOf(game).offers.includes(feature);
}

/**
 * A game whose parts each arrive together with its style sheets.
 * @param {string} name
 * @returns {Promise<Game>}
 */
export async function loadGame(name) {
  /** @type {Game} */
  const game = (await import(`../../${offerOf(name).name}/pages/index.js`)).default;
  /** @type {<Part>(load: () => Promise<Part>) => () => Promise<Part>} */
  const addStyles = (load) => async () =>
    (await Promise.all([load(), loadStyles(game.styles.map((path) => `../${name}/pages/${path}`))]))[0];
  const pages = Object.entries(game.pages ?? {}).map(([key, page]) => [
    key,
    { ...page, load: addStyles(page.load) },
  ]);
  return {
    ...game,
    ui: addStyles(game.ui),
    setup: addStyles(game.setup),
    rules: addStyles(game.rules),
    puzzles: game.puzzles && addStyles(game.puzzles),
    pages: Object.fromEntries(pages),
  };
}

/** @param {string} game */
export function gameTitle(game) {
  return t(`game.${game}.name`);
}

/**
 * @param {string} game
 * @param {string} board A standard board's name, or one that its designer chose.
 */
export function boardTitle(game, board) {
  return has(`board.${game}.${board}`) ? t(`board.${game}.${board}`) : board;
}

/** @param {string} level A standard level, or the import path of someone's own bot. */
export function levelTitle(level) {
  return has(`level.${level}`) ? t(`level.${level}`) : level;
}
