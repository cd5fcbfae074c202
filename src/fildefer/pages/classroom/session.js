// One browser's connection to a class: its latest view, its socket and its requests.

/** @import {ClassMessage, ClassView, Group, Pupil, SocketMessage, TableView, TeacherView} from "./types.js" */
import { request } from "../lib/api.js";
import { LiveSocket } from "../lib/socket.js";
import { setServerTime } from "./clock.js";

/** A request that is never answered must not leave its button dead. */
export const PATIENCE_MS = 15_000;
/** For those that have new puzzles worked out. */
const PUZZLES_PATIENCE_MS = 150_000;
const MAKES_PUZZLES = ["race", "homework/puzzles"];

/**
 * The class as the token's holder sees it.
 * @param {string} id
 * @param {string | null} token
 * @param {AbortSignal} [signal]
 * @returns {Promise<ClassMessage<ClassView>>}
 */
export function fetchClass(id, token, signal) {
  return request("GET", `ui/classes/${encodeURIComponent(id)}`, { token, signal, timeout: PATIENCE_MS });
}

/** Eighteen boards are redrawn together, a few times a second, so that a school's computer keeps up. */
const TABLES_EVERY_MS = 400;

/** @template {ClassView} [Shown=TeacherView] */
export class ClassSession {
  /** @type {Map<string, TableView>} For the teacher: each table as it stands. */
  tables = new Map();
  /** @type {number[] | null} For the teacher: the pupils who are connected, once that is known. */
  present = null;
  isOffline = false;
  /** On the projector, nothing is shown of a pupil's step, French or card. */
  isProjected = false;
  /** The pupil is not counted as present in the lesson. */
  isAtHomework = false;
  /** "view" follows each new view. For the teacher, "answers" says that the evidence may have changed. */
  events = new EventTarget();
  /** @type {(tableId?: string) => void} */
  #changed = () => {};
  /** @type {Set<string>} */
  #undrawn = new Set();
  /** @type {LiveSocket<SocketMessage<Shown>> | undefined} */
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
   *   when only that table has changed. `gone` is called when the class is deleted, closed or unreadable.
   * @param {AbortSignal} signal
   */
  connect({ changed, gone }, signal) {
    this.#changed = (tableId) => signal.aborted || changed(tableId);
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
   * The answer of one of the class's routes that does not give a view.
   * @param {string} route
   * @param {{body?: object, signal?: AbortSignal}} [options] With a body, it is a POST.
   * @returns {Promise<any>}
   */
  ask(route, { body, signal } = {}) {
    const options = { body, signal, token: this.token, timeout: PATIENCE_MS };
    return request(body ? "POST" : "GET", `${this.path}/${route}`, options);
  }

  /**
   * Calls one of the class's routes, and takes in the view that it answers with.
   * @param {string} action
   * @param {object} [body]
   * @param {"POST" | "DELETE"} [method]
   */
  async act(action, body, method = "POST") {
    const timeout = MAKES_PUZZLES.includes(action) ? PUZZLES_PATIENCE_MS : PATIENCE_MS;
    this.#take(await request(method, `${this.path}/${action}`, { body, token: this.token, timeout }));
  }

  /**
   * Carries on as the holder of another token.
   * @param {string} token
   */
  async switchTo(token) {
    /** @type {ClassMessage<Shown>} */
    const message = await request("GET", this.path, { token, timeout: PATIENCE_MS });
    this.token = token;
    this.#sayHello();
    this.#take(message);
  }

  /**
   * Calls `redraw` at each new view, until the dialog closes.
   * @param {HTMLDialogElement} dialog
   * @param {() => unknown} redraw
   */
  whileOpen(dialog, redraw) {
    this.events.addEventListener("view", redraw);
    dialog.addEventListener("close", () => this.events.removeEventListener("view", redraw));
  }

  /** For the teacher: the pupils who have not been removed, in alphabetical order. */
  get members() {
    /** @type {Pupil[]} */
    const pupils = "pupils" in this.view ? this.view.pupils : [];
    const members = pupils.filter((pupil) => !pupil.is_removed);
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

  #sayHello() {
    this.#socket?.send({ type: "hello", token: this.token, is_at_homework: this.isAtHomework });
  }

  /** @param {SocketMessage<Shown>} message */
  #hear(message) {
    if (message.type === "class") {
      this.isOffline = false;
      this.#take(message);
    } else if (message.type === "presence") {
      this.present = message.pupils;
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

  /** @param {ClassMessage<Shown>} message */
  #take({ revision, now, view }) {
    if (revision >= this.#revision) {
      this.#revision = revision;
      this.view = view;
      setServerTime(now);
      this.events.dispatchEvent(new Event("view"));
    }
    this.#changed();
  }
}
