// What the server offers, fetched once before any screen opens.

import { request } from "./api.js";

/**
 * A named way to play.
 * @typedef {object} Preset
 * @property {string} name
 * @property {Record<string, any>} options Those that differ from the defaults.
 * @property {boolean} is_fair Whether it includes the fair start.
 * @property {Record<string, Record<string, Record<string, any> | null>>} fair_starts The options that even out
 *   the seats, by standard board and player count.
 */

/**
 * @typedef {object} GameOffer
 * @property {string} name
 * @property {number[]} player_counts
 * @property {string[]} levels
 * @property {string[]} offers What it has besides play, such as "kit".
 * @property {{name: string, data: any, scene: any}[]} boards The default comes first.
 * @property {string} sample_board The default board's TOML file.
 * @property {Record<string, Record<string, any>>} options Every default, by player count.
 * @property {Preset[]} presets If there are any, the published game comes first.
 */

export const config = {
  /** Where other devices reach this server. */
  base_url: new URL(".", location.href).href,
  is_shareable: false,
  /** True on the static site, where games are kept on this device and no other can join. */
  on_device: false,
  /** @type {string | null} On the static site, a server for play by link and classes. */
  server_url: null,
  /** @type {string[]} */
  outside_bots: [],
  limits: { name: 0, body: 0 },
  /** @type {GameOffer[]} */
  games: [],
};

export async function loadConfig() {
  Object.assign(config, await request("GET", "ui/config"));
}
