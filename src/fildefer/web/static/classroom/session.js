// One browser's connection to a class: its latest view, its socket and its requests.

/** @import {View} from "../lib/types.js" */
import { request } from "../lib/api.js";
import { LiveSocket } from "../table/socket.js";
import { setServerTime } from "./clock.js";

/** @typedef {{id: number, name: string, alias: string, is_removed: boolean}} Pupil */
/** @typedef {{number: number, places: (number | null)[], table_id: string | null}} Group */
/**
 * What the server shows this browser. The fields after `settings` depend on the role.
 * @typedef {object} ClassView
 * @property {"teacher" | "pupil" | "removed" | "stranger"} role
 * @property {string} id
 * @property {string} code
 * @property {number} expires_at
 * @property {Record<string, boolean>} settings
 * @property {number | null} paused_at
 * @property {number | null} ends_at
 * @property {any} activity Null, or of kind "games" or "race".
 * @property {Pupil[]} pupils
 * @property {number[]} claims
 * @property {number} played
 * @property {{id: number, name: string, may_type_name: boolean}} you
 * @property {number | null} claim
 */
/** @typedef {View & {updated_at: number}} TableView */
/** @typedef {{revision: number, now: number, view: ClassView}} ClassMessage */

/** Eighteen boards are redrawn together, a few times a second, so that a school's computer keeps up. */
const TABLES_EVERY_MS = 400;

export class ClassSession {
  /** @type {Map<string, TableView>} For the teacher: each table as it stands. */
  tables = new Map();
  /** @type {number[] | null} For the teacher: the pupils who are connected, once that is known. */
  present = null;
  isOffline = false;
  /** @type {(tableId?: string) => void} */
  #changed = () => {};
  /** @type {Set<string>} */
  #undrawn = new Set();
  #revision;

  /**
   * @param {string} token
   * @param {ClassMessage} first
   */
  constructor(token, { revision, now, view }) {
    this.token = token;
    this.view = view;
    this.path = `ui/classes/${view.id}`;
    this.#revision = revision;
    setServerTime(now);
  }

  /**
   * @param {string} id
   * @param {string} token
   * @param {AbortSignal} signal
   */
  static async fetch(id, token, signal) {
    const first = await request("GET", `ui/classes/${encodeURIComponent(id)}`, { token, signal });
    return new ClassSession(token, first);
  }

  /**
   * @param {{changed: (tableId?: string) => void, deleted: () => void}} listener `changed` is given an id
   *   when only that table has changed.
   * @param {AbortSignal} signal
   */
  connect({ changed, deleted }, signal) {
    this.#changed = (tableId) => signal.aborted || changed(tableId);
    const socket = new LiveSocket(
      `${this.path}/live`,
      {
        opened: () => socket.send({ type: "hello", token: this.token }),
        heard: (message) => this.#hear(message),
        lost: () => {
          this.isOffline = true;
          this.present = null;
          this.#changed();
        },
        gone: deleted,
      },
      signal,
    );
  }

  /**
   * Calls one of the class's routes, and takes in the view that it answers with.
   * @param {string} action
   * @param {object} [body]
   * @param {string} [method]
   */
  async act(action, body, method = "POST") {
    this.#take(await request(method, `${this.path}/${action}`, { body, token: this.token }));
  }

  /** The pupils who have not been removed, in alphabetical order. */
  get members() {
    const members = this.view.pupils.filter((pupil) => !pupil.is_removed);
    return members.sort((one, other) => one.name.localeCompare(other.name, "fr"));
  }

  /** @param {number} pupil */
  isAway(pupil) {
    return this.present !== null && !this.present.includes(pupil);
  }

  /** @param {Group} group */
  tableOf(group) {
    return this.tables.get(group.table_id ?? "");
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "class") {
      this.isOffline = false;
      this.#take(message);
    } else if (message.type === "presence") {
      this.present = message.pupils;
      this.#changed();
    } else if (message.type === "table") {
      const isFirst = !this.tables.has(message.view.id);
      this.tables.set(message.view.id, message.view);
      if (this.#undrawn.size === 0) setTimeout(() => this.#showTables(), isFirst ? 0 : TABLES_EVERY_MS);
      this.#undrawn.add(message.view.id);
    }
  }

  #showTables() {
    const ids = [...this.#undrawn];
    this.#undrawn.clear();
    for (const id of ids) this.#changed(id);
  }

  /** @param {ClassMessage} message */
  #take({ revision, now, view }) {
    if (revision >= this.#revision) {
      this.#revision = revision;
      this.view = view;
      setServerTime(now);
    }
    this.#changed();
  }
}
