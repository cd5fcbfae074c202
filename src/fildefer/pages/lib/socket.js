// A WebSocket that pings the server, and reconnects when it closes or stays silent.

/** @import {Attendance, Trial} from "fildefer/server" */
/** @import {View} from "fildefer/tables" */

/**
 * @typedef {{type: "view", view: View} | ({type: "presence"} & Attendance) | ({type: "trial"} & Trial)
 *   | {type: "you", seats: number[]} | {type: "pong", revision: number} | {type: "deleted"}
 *   | {type: "error", code: string}} TableMessage
 */

const PING_EVERY_MS = 15_000;
const SILENCE_LIMIT_MS = 8000;
const LONGEST_WAIT_MS = 4000;
const GONE = 4404;

/**
 * @template Message
 * @typedef {object} SocketListener
 * @property {() => void} opened
 * @property {(message: Message) => void} heard
 * @property {() => void} lost
 * @property {() => void} gone What the socket was for no longer exists.
 */

/** @template [Message=any] What the server sends. */
export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #url;
  #listener;

  /**
   * @param {string} path Relative to the page.
   * @param {SocketListener<Message>} listener
   * @param {AbortSignal} signal Closes the socket for good.
   */
  constructor(path, listener, signal) {
    this.#url = new URL(path, document.baseURI).href.replace(/^http/, "ws");
    this.#listener = listener;
    if (signal.aborted) return;
    const check = () => this.check();
    const heartbeat = setInterval(check, PING_EVERY_MS);
    // "offline" is only a reason to look: a server on this machine is still there.
    for (const change of ["online", "offline", "pageshow"]) addEventListener(change, check, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#drop();
    });
    this.#connect();
  }

  /** @param {object} message Dropped if the socket is not open. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Reconnects now, or asks an open socket for a sign of life. */
  check() {
    if (!this.#socket) {
      this.#connect();
    } else if (!this.#deadline) {
      this.send({ type: "ping" });
      this.#awaitMessage();
    }
  }

  #awaitMessage() {
    this.#deadline = setTimeout(() => this.#lose(), SILENCE_LIMIT_MS);
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#awaitMessage();
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#deadline);
      this.#deadline = 0;
      const message = JSON.parse(data);
      if (message.type !== "error") this.#failures = 0;
      this.#listener.heard(message);
    };
    socket.onclose = ({ code }) => (code === GONE ? this.#listener.gone() : this.#lose());
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = 0;
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onmessage = null;
    socket.onclose = null;
    socket.onopen = null;
    // Even in mid-handshake: Chromium holds back every new socket, for minutes, behind one that is connecting.
    socket.close();
  }

  #lose() {
    this.#drop();
    this.#listener.lost();
    this.#retry = setTimeout(() => this.#connect(), backOff(this.#failures++));
  }
}

/**
 * Milliseconds to wait, uneven so that a whole class does not come back in the same instant.
 * @param {number} failures
 */
export function backOff(failures) {
  return Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures) * (0.6 + 0.4 * Math.random());
}
