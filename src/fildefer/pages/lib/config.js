// What the server offers, fetched once before any screen opens.

/** @import {Config} from "fildefer/tables" */
import { request } from "./api.js";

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
