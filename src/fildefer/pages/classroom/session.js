// One browser's connection to a class: its latest view, its socket and its requests.

import { request } from "../lib/api.js";
import { remember } from "../lib/class-keys.js";
import { fixLanguage } from "../lib/preferences.js";
import { LiveSocket } from "../lib/socket.js";
import { runClocks, setServerTime } from "./clock.js";

/** @import {Routes} from "fildefer" */
/** @import {ClassMessage, ClassView, OutsiderView, ProjectorView, PupilView, TeacherView} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
/** @import {Room} from "./teacher/room.js" */

/** @typedef {PupilView | OutsiderView} DeviceView */
/** @typedef {ClassSession<DeviceView>} PupilSession */
/** @typedef {TeacherView | ProjectorView} RoomsView */
/** @typedef {Room<TeacherView>} TeacherSession */
/** @typedef {(why: {isMove?: boolean, isNewLanguage?: boolean}) => void} Redraw */
/** @typedef {"speaks" | "is_french" | "allows_names" | "is_locked"} Switch */
/**
 * @typedef {ClassMessage | {type: "presence", pupils: number[]} | {type: "table", view: View}
 *   | {type: "lost"} | {type: "answers" | "pong" | "deleted" | "error"}} SocketMessage
 */

/**
 * The paths of a class's operations that have this method.
 * @template {string} Method
 * @template [Route=keyof Routes]
 * @typedef {Route extends `${Method} ui/classes/{class_id}/${infer Path}` ? Path : never} Paths
 */
/**
 * @template {string} Method
 * @template {string} Path
 * @typedef {Routes[`${Method} ui/classes/{class_id}/${Path}` & keyof Routes]} Operation
 */

/** A request that is never answered must not leave its button dead. */
export const PATIENCE_MS = 15_000;
/** For those that have new puzzles worked out. */
const PUZZLES_PATIENCE_MS = 150_000;
const MAKES_PUZZLES = ["race", "homework/puzzles"];

/**
 * The class as the token's holder sees it.
 * @param {string} class_id
 * @param {string | null} token
 * @param {AbortSignal} [signal]
 */
export function fetchClass(class_id, token, signal) {
  return request("GET ui/classes/{class_id}", { class_id }, { token, signal, timeout: PATIENCE_MS });
}

/** Opens the same address afresh, which finds out what has become of the class. */
export function reopen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * The teacher can fix every screen to French, but for their own.
 * @param {ClassView} view
 */
export function followLanguage({ role, settings }) {
  // If the catalogue cannot be fetched, the page carries on in the language that it has.
  return fixLanguage(role !== "teacher" && settings.is_french ? "fr" : null).catch(() => {});
}

/** @template {ClassView} Shown */
export class ClassSession {
  isOffline = false;
  /** "view" follows each new view, and each loss of the connection. */
  events = new EventTarget();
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
   * Calls `update` now and at each change, until the page is left.
   * @param {() => void} update
   * @param {AbortSignal} signal
   */
  follow(update, signal) {
    const { id, code, expires_at } = this.view;
    remember(id, { code, expires_at });
    this.events.addEventListener("view", () => followLanguage(this.view), { signal });
    this.events.addEventListener("view", update, { signal });
    this.#socket = new LiveSocket(
      `${this.path}/live`,
      {
        opened: () => this.#sayHello(),
        heard: (message) => this.hear(message),
        lost: () => this.hear({ type: "lost" }),
        gone: reopen,
      },
      signal,
    );
    runClocks(signal);
    this.events.dispatchEvent(new Event("view"));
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

  #sayHello() {
    this.#socket?.send({ type: "hello", token: this.token });
  }

  /** @param {SocketMessage} message */
  hear(message) {
    if (message.type !== "class" && message.type !== "lost") return;
    this.isOffline = message.type === "lost";
    this.#take(message.type === "class" ? message : null);
  }

  /** @param {ClassMessage | null} message */
  #take(message) {
    if (message && message.revision >= this.#revision) {
      this.#revision = message.revision;
      this.view = message.view;
      setServerTime(message.now);
    }
    this.events.dispatchEvent(new Event("view"));
  }
}
