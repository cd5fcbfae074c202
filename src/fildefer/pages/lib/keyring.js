// The tables that this browser knows, and the secrets that it holds for them.
// Each table is stored on its own, so that two tabs never overwrite each other's.

/** @import {Routes} from "fildefer" */
/** @import {NewTable} from "fildefer/tables" */
/** @import {RequestOptions} from "./api.js" */
import { request, TIMEOUT_MS } from "./api.js";
import { askToKeepStorage, forget, keys, load, save } from "./storage.js";

/**
 * @typedef {object} Keys
 * @property {Record<string, string>} tokens By seat.
 * @property {string | null} owner
 * @property {string | null} reader At a class's table, the class's token, which lets this browser watch.
 * @property {string | null} joining The token sent with a request for a seat whose answer has yet to come.
 * @property {number} seen When the table was last opened, in milliseconds since 1970.
 * @property {{ply: number, at: number} | null} watched In a game by link, the last position seen, and when.
 * @property {number | null} sent_ply In a game by message, how many moves the last link sent had.
 * @property {{seat: number, version: number, moves: string[], request_id: string} | null} unsent
 */

const PREFIX = "table.";

/** @type {string | null} Reused until a table is created, so that a lost answer does not make two. */
let nextOwnerToken = null;

/** @type {Map<string, Pick<Keys, "reader" | "tokens">>} */
const ofThisTab = new Map();

/** A random secret. Plain HTTP has no `crypto.randomUUID`. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * What is stored for a table, or empty keys.
 * @param {string} id
 * @returns {Keys}
 */
export function keysOf(id) {
  /** @type {Keys} */
  const empty = {
    tokens: {},
    owner: null,
    reader: null,
    joining: null,
    seen: 0,
    unsent: null,
    watched: null,
    sent_ply: null,
  };
  return { ...load(PREFIX + id, empty), ...ofThisTab.get(id) };
}

/**
 * The token with which this browser reads a table. Only a class's tables ask for one.
 * @param {string} id
 */
export function readerOf(id) {
  const { reader, tokens } = keysOf(id);
  return reader ?? Object.values(tokens).at(0);
}

/**
 * A request about a table. Unless told otherwise, it brings the token that reads it, and needs no thinking.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {string} id
 * @param {Omit<Routes[Route]["takes"], "table_id">} given
 * @param {RequestOptions} [options]
 */
export function askTable(route, id, given, options) {
  const all = /** @type {Routes[Route]["takes"]} */ ({ ...given, table_id: id });
  return request(route, all, { token: readerOf(id), timeout: TIMEOUT_MS, ...options });
}

/**
 * Adds to what is held for a table.
 * @param {string} id
 * @param {Partial<Keys>} [more]
 * @returns {boolean} False if the browser will have forgotten it once the tab is closed.
 */
export function hold(id, more = {}) {
  const held = keysOf(id);
  if (more.tokens) askToKeepStorage();
  return save(PREFIX + id, {
    ...held,
    ...more,
    tokens: { ...held.tokens, ...more.tokens },
    seen: Date.now(),
  });
}

/**
 * Holds a class's table for one person until `signal`, whatever another pupil's tab stores meanwhile.
 * @param {string} id
 * @param {string} reader
 * @param {number | null} seat
 * @param {AbortSignal} signal
 */
export function holdInTab(id, reader, seat, signal) {
  signal.throwIfAborted();
  const { unsent } = keysOf(id);
  ofThisTab.set(id, { reader, tokens: seat === null ? {} : { [seat]: reader } });
  signal.addEventListener("abort", () => ofThisTab.delete(id));
  hold(id, { unsent: unsent?.seat === seat ? unsent : null });
}

/**
 * @param {string} id
 * @param {string} revoked A seat's token that the server no longer honours.
 */
export function discardToken(id, revoked) {
  const held = keysOf(id);
  const valid = Object.entries(held.tokens).filter(([, token]) => token !== revoked);
  save(PREFIX + id, { ...held, tokens: Object.fromEntries(valid) });
}

/**
 * Forgets a table, and every token held for it.
 * @param {string} id
 */
export function release(id) {
  forget(PREFIX + id);
}

/** The most recently opened first. */
export function knownTables() {
  const ids = keys(PREFIX).map((key) => key.slice(PREFIX.length));
  const seen = new Map(ids.map((id) => [id, keysOf(id).seen]));
  return ids.sort((one, other) => (seen.get(other) ?? 0) - (seen.get(one) ?? 0));
}

/** @param {NewTable} created */
export function holdNewTable({ id, tokens, owner_token }) {
  const held = tokens.flatMap((token, seat) => (token ? [[seat, token]] : []));
  hold(id, { tokens: Object.fromEntries(held), owner: owner_token });
}

/**
 * Keeps a new table's secrets and goes to it.
 * @param {NewTable} created
 */
export function enterTable(created) {
  holdNewTable(created);
  location.hash = `#/table/${created.id}`;
}

/**
 * Creates a table, keeps its secrets and goes to it.
 * @template {"api/tables" | "ui/tables" | "ui/tables/{table_id}/carry"} Path
 * @param {Path} path For a new game, one that goes on from a record, or one whose seat was lost.
 * @param {Omit<Routes[`POST ${Path}`]["takes"], "owner_token">} order
 */
export async function createTable(path, order) {
  nextOwnerToken ??= newToken();
  const given = /** @type {Routes[`POST ${Path}`]["takes"]} */ ({ ...order, owner_token: nextOwnerToken });
  const created = await request(`POST ${path}`, given, { timeout: 3 * TIMEOUT_MS });
  nextOwnerToken = null;
  enterTable(created);
  return created;
}
