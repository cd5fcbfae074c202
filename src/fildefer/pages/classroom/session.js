// One browser's connection to a class: its latest view, its socket and its requests.

/** @import {ClassMessage, ClassView, GroupView, ShownPupil} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
/** @import {Operation, Paths, RoomsView, SocketMessage} from "./types.js" */
import { request } from "../lib/api.js";
import { LiveSocket } from "../lib/socket.js";
import { setServerTime } from "./clock.js";

/** A request that is never answered must not leave its button dead. */
export const PATIENCE_MS = 15_000;
/** For those that have new puzzles worked out. */
const PUZZLES_PATIENCE_MS = 150_000;
const MAKES_PUZZLES = ["race", "homework/puzzles"];
/** It tells the server that the whole room can see this page. */
export const PROJECTOR = ".projector";

/**
 * The class as the token's holder sees it.
 * @param {string} class_id
 * @param {string | null} token
 * @param {AbortSignal} [signal]
 */
export function fetchClass(class_id, token, signal) {
  return request("GET ui/classes/{class_id}", { class_id }, { token, signal, timeout: PATIENCE_MS });
}

/** Eighteen boards are redrawn together, a few times a second, so that a school's computer keeps up. */
const TABLES_EVERY_MS = 400;

/** @template {ClassView} [Shown=RoomsView] */
export class ClassSession {
  /** @type {Map<string, View>} For the teacher: each table as it stands. */
  tables = new Map();
  /** @type {number[] | null} For the teacher: the pupils who are connected, once that is known. */
  present = null;
  isOffline = false;
  /** "view" follows each new view. For the teacher, "presence" and "answers" say that those may have changed. */
  events = new EventTarget();
  /** @type {(tableId?: string) => void} */
  #changed = () => {};
  #gone = () => {};
  /** @type {Set<string>} */
  #undrawn = new Set();
  /** @type {LiveSocket<SocketMessage> | undefined} */
  #socket;
  #revision;

  /**
   * @param {string} token
   * @param {ClassMessage<Shown>} first
   */
  constructor(token, { revision, now, view }) {
    this.token = token;
    this.view = view;
    this.path = `ui/classes/${view.id}`;
    this.#revision = revision;
    setServerTime(now);
  }

  /**
   * @param {{changed: (tableId?: string) => void, gone: () => void}} listener `changed` is given an id
   *   when only that table has changed. `gone` is called when the class is erased, unreadable, or no longer this teacher's.
   * @param {AbortSignal} signal
   */
  connect({ changed, gone }, signal) {
    this.#changed = (tableId) => signal.aborted || changed(tableId);
    this.#gone = gone;
    this.#socket = new LiveSocket(
      `${this.path}/live`,
      {
        opened: () => {
          this.#sayHello();
          // Any that came while the socket was down.
          this.events.dispatchEvent(new Event("answers"));
        },
        heard: (message) => this.#hear(message),
        lost: () => {
          this.isOffline = true;
          this.present = null;
          this.#changed();
        },
        gone,
      },
      signal,
    );
  }

  /**
   * @template {Paths<"GET">} Path
   * @param {Path} path
   * @param {Operation<"GET", Path>["takes"]} [given]
   * @param {AbortSignal} [signal]
   * @returns {Promise<Operation<"GET", Path>["gives"]>}
   */
  get(path, given, signal) {
    return this.#request("GET", path, given, signal);
  }

  /**
   * @template {Paths<"POST">} Path
   * @param {Path} path
   * @param {Operation<"POST", Path>["takes"]} [given]
   * @returns {Promise<Operation<"POST", Path>["gives"]>}
   */
  post(path, given) {
    return this.#request("POST", path, given);
  }

  /**
   * Asks for a change, and takes in the view that answers it.
   * @template {Paths<"POST">} Path
   * @param {Path} path
   * @param {Operation<"POST", Path>["takes"]} [given]
   */
  async act(path, given) {
    const { token } = this;
    const message = await this.#request("POST", path, given);
    if (token === this.token) this.#take(message);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {any} given
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  #request(method, path, given, signal) {
    const route = /** @type {"GET ui/classes/{class_id}"} */ (`${method} ui/classes/{class_id}/${path}`);
    const timeout = MAKES_PUZZLES.includes(path) ? PUZZLES_PATIENCE_MS : PATIENCE_MS;
    return request(route, { ...given, class_id: this.view.id }, { token: this.token, signal, timeout });
  }

  /**
   * Carries on as the holder of another token.
   * @param {string} token
   */
  async switchTo(token) {
    const message = await fetchClass(this.view.id, token);
    this.token = token;
    this.#sayHello();
    this.#take(message);
  }

  /**
   * Calls `redraw` at each new view, until the dialog closes.
   * @param {HTMLDialogElement} dialog
   * @param {() => unknown} redraw
   * @param {string[]} [events]
   */
  whileOpen(dialog, redraw, events = ["view"]) {
    const open = new AbortController();
    for (const event of events) this.events.addEventListener(event, redraw, { signal: open.signal });
    dialog.addEventListener("close", () => open.abort());
  }

  /** For the teacher: the pupils who have not been removed, in alphabetical order. */
  get members() {
    /** @type {ShownPupil[]} */
    const pupils = "pupils" in this.view ? this.view.pupils : [];
    const members = pupils.filter((pupil) => !pupil.is_removed);
    return members.sort((one, other) => one.name.localeCompare(other.name, "fr"));
  }

  /** For the teacher: the members who are connected. */
  get connected() {
    return this.members.filter(({ id }) => !this.isAway(id));
  }

  /** @param {number} pupil */
  isAway(pupil) {
    return this.present !== null && !this.present.includes(pupil);
  }

  /** @param {GroupView} group */
  tableOf(group) {
    return this.tables.get(group.table_id ?? "");
  }

  #sayHello() {
    this.#socket?.send({ type: "hello", token: this.token });
  }

  /** @param {SocketMessage} message */
  #hear(message) {
    if (message.type === "class") {
      this.isOffline = false;
      this.#take(message);
    } else if (message.type === "presence") {
      this.present = message.pupils;
      this.events.dispatchEvent(new Event("presence"));
      this.#changed();
    } else if (message.type === "answers") {
      this.events.dispatchEvent(new Event("answers"));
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
    if ("pupils" in this.view && view.role !== this.view.role) return this.#gone();
    if (revision >= this.#revision) {
      this.#revision = revision;
      this.view = view;
      setServerTime(now);
      this.events.dispatchEvent(new Event("view"));
    }
    this.#changed();
  }
}
