// One browser's knowledge of a live table, kept in step with the server whatever the network does.

/** @import {Note, Step, View} from "../lib/types.js" */
/** @import {Keys} from "../lib/keyring.js" */
import { Refusal, request } from "../lib/api.js";
import { discardToken, hold, keysOf } from "../lib/keyring.js";
import { backOff, LiveSocket } from "./socket.js";

const MOVE_TIMEOUT_MS = 10_000;
const TRIAL_EVERY_MS = 70;

/**
 * @typedef {object} SessionListener
 * @property {(news: {steps: Step[], notes: Note[]}) => void} changed
 * @property {(trial: {moves: string[], seat: number, data?: unknown}) => void} tried
 * @property {() => void} deleted
 */

// Plain HTTP has no crypto.randomUUID.
function newRequestId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export class Session {
  /** @type {Step[]} Every move so far; index and ply are the same. */
  steps = [];
  /** @type {Note[]} */
  notes = [];
  /** @type {{seats: number[], spectators: number} | null} */
  presence = null;
  isOffline = false;
  /** A move has been made here and has yet to reach the server. */
  isRetrying = false;

  /** @type {Set<string>} */
  #greeted = new Set();
  #isLogStale = true;
  #isSending = false;
  /** Views are taken in one at a time, because one may have to fetch the moves that it skipped. */
  #intake = Promise.resolve();
  /** @type {object | null} */
  #trial = null;
  #trialTimer = 0;
  /** @type {LiveSocket<any> | undefined} */
  #socket;
  /** @type {SessionListener | undefined} */
  #listener;
  #signal;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(view, signal) {
    this.view = view;
    this.id = view.id;
    this.#signal = signal;
  }

  /**
   * @param {string} id
   * @param {AbortSignal} signal Ends the session.
   */
  static async fetch(id, signal) {
    const session = new Session(
      await request("GET", `api/tables/${encodeURIComponent(id)}`, { signal }),
      signal,
    );
    await session.#fetchLog(session.view);
    return session;
  }

  /** @param {SessionListener} listener */
  connect(listener) {
    this.#listener = listener;
    this.#socket = new LiveSocket(
      `api/tables/${this.id}/live`,
      {
        opened: () => {
          this.#greeted.clear();
          this.#greet();
        },
        heard: (message) => this.#hear(message),
        lost: () => {
          this.isOffline = true;
          this.presence = null;
          this.#tell();
        },
        gone: listener.deleted,
      },
      this.#signal,
    );
    // Another tab may have been given a seat.
    const follow = (/** @type {StorageEvent} */ { key }) => {
      if (!key?.endsWith(this.id)) return;
      this.#greet();
      this.#tell();
    };
    addEventListener("storage", follow, { signal: this.#signal });
  }

  /** The seats played from this browser. */
  get seats() {
    return Object.keys(keysOf(this.id).tokens)
      .map(Number)
      .filter((seat) => {
        const { bot, is_open } = this.view.seats[seat] ?? { is_open: true };
        return !bot && !is_open;
      });
  }

  get isOwner() {
    return keysOf(this.id).owner !== null;
  }

  get canPlay() {
    const { to_move, is_paused, seats } = this.view;
    return to_move !== null && !is_paused && !seats[to_move].has_resigned && this.seats.includes(to_move);
  }

  /**
   * A seat's own token if it is held here, and otherwise the owner's.
   * @param {number | null} [seat]
   */
  tokenFor(seat) {
    const { tokens, owner } = keysOf(this.id);
    return typeof seat === "number" && this.seats.includes(seat) ? tokens[seat] : owner;
  }

  /**
   * Plays a seat from this browser from now on.
   * @param {number} seat
   * @param {string} token
   */
  take(seat, token) {
    hold(this.id, { tokens: { [seat]: token } });
    this.#greet();
    this.#tell();
  }

  /**
   * Calls one of the table's routes, and takes in the view that it answers with.
   * @param {string} action
   * @param {number | null} seat On whose behalf.
   * @param {object} [body]
   */
  async act(action, seat, body) {
    const answer = await request("POST", `ui/tables/${this.id}/${action}`, {
      body,
      token: this.tokenFor(seat),
    });
    const view = answer.view ?? answer;
    if ("revision" in view) await this.#receive(view);
    return answer;
  }

  /**
   * @param {string[]} moves
   * @returns {Promise<boolean>} False if nothing was sent.
   */
  async play(moves) {
    const { to_move: seat, version } = this.view;
    if (seat === null || !this.canPlay || this.#isSending) return false;
    return this.#deliver({ seat, version, moves, request_id: newRequestId() });
  }

  /** Sends a move that was still waiting for the network when the page was last closed. */
  async resend() {
    const { unsent } = keysOf(this.id);
    if (unsent?.version === this.view.version) await this.#deliver(unsent);
  }

  /**
   * @param {string[]} moves
   * @param {unknown} [data]
   */
  shareTrial(moves, data) {
    if (!this.canPlay) return;
    this.#trial = { type: "trial", version: this.view.version, moves, data };
    if (!this.#trialTimer) this.#sendTrial();
  }

  #sendTrial() {
    this.#trialTimer = 0;
    if (!this.#trial) return;
    this.#socket?.send(this.#trial);
    this.#trial = null;
    this.#trialTimer = setTimeout(() => this.#sendTrial(), TRIAL_EVERY_MS);
  }

  /**
   * Repeats one request until it is answered. Its id makes the server play it once at most.
   * @param {NonNullable<Keys["unsent"]>} move
   */
  async #deliver(move) {
    const { seat, ...body } = move;
    this.#isSending = true;
    this.#trial = null;
    hold(this.id, { unsent: move });
    try {
      for (let failures = 0; !this.#signal.aborted; failures++) {
        try {
          const options = {
            body,
            token: keysOf(this.id).tokens[seat],
            signal: AbortSignal.timeout(MOVE_TIMEOUT_MS),
          };
          await this.#receive(await request("POST", `api/tables/${this.id}/moves`, options));
          return true;
        } catch (error) {
          if (!mayPass(error)) throw error;
        }
        this.isRetrying = true;
        this.#tell();
        if (failures === 0) this.#socket?.check();
        await new Promise((resolve) => setTimeout(resolve, backOff(failures)));
      }
      return false;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) await this.#refresh();
      throw error;
    } finally {
      if (!this.#signal.aborted) hold(this.id, { unsent: null });
      this.#isSending = false;
      if (this.isRetrying) {
        this.isRetrying = false;
        this.#tell();
      }
    }
  }

  #greet() {
    for (const token of Object.values(keysOf(this.id).tokens)) {
      if (this.#greeted.has(token)) continue;
      this.#greeted.add(token);
      this.#socket?.send({ type: "hello", token });
    }
  }

  /**
   * A seat that the socket does not list has been reissued, unless its hello is still on the way.
   * @param {number[]} listed
   */
  async #doubtSeats(listed) {
    for (const [seat, token] of Object.entries(keysOf(this.id).tokens)) {
      if (listed.includes(Number(seat))) continue;
      const answer = await request("GET", `ui/tables/${this.id}/me`, { token }).catch((error) => error);
      if (answer.status !== 403) continue;
      discardToken(this.id, token);
      this.#tell();
    }
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "view") {
      this.#receive(message.view).then(() => {
        if (!this.isOffline) return;
        this.isOffline = false;
        this.#tell();
      });
    } else if (message.type === "presence") {
      this.presence = message;
      this.#tell();
    } else if (message.type === "you") {
      this.#doubtSeats(message.seats);
    } else if (message.type === "trial") {
      this.#intake.then(() => message.version === this.view.version && this.#listener?.tried(message));
    } else if (message.type === "pong" && message.revision > this.view.revision) {
      this.#refresh();
    } else if (message.type === "deleted") {
      this.#listener?.deleted();
    }
  }

  async #refresh() {
    // If this fails, so has the socket, and its return brings the view.
    const view = await request("GET", `api/tables/${this.id}`).catch(() => null);
    if (view) await this.#receive(view);
  }

  /** @param {View} view */
  #receive(view) {
    this.#intake = this.#intake.then(() => this.#takeIn(view)).catch(reportError);
    return this.#intake;
  }

  /** @param {View} view */
  async #takeIn(view) {
    const isNews = view.revision > this.view.revision;
    if (!isNews && !(this.#isLogStale && view.revision === this.view.revision)) return;
    const before = { steps: this.steps, notes: this.notes };
    const freshCount = view.note_count - this.notes.length;
    const freshNotes = freshCount > 0 ? view.notes.slice(-freshCount) : [];
    const freshSteps =
      view.version === this.view.version ? [] : view.latest.filter((step) => step.ply > this.view.ply);
    const follows =
      !this.#isLogStale &&
      freshNotes.length === freshCount &&
      this.steps.length + freshSteps.length === view.ply + 1 &&
      !freshNotes.some((note) => note.type === "takeback");
    if (follows) {
      this.steps = [...this.steps, ...freshSteps];
      this.notes = [...this.notes, ...freshNotes];
    } else {
      await this.#fetchLog(view).catch(() => {});
    }
    this.view = view;
    const isSameLine = before.steps.every((step, ply) => step.move === this.steps[ply]?.move);
    this.#tell(
      isSameLine ? this.steps.slice(before.steps.length) : [],
      this.notes.slice(before.notes.length),
    );
  }

  /** @param {View} view */
  async #fetchLog(view) {
    this.#isLogStale = true;
    const signal = AbortSignal.timeout(MOVE_TIMEOUT_MS);
    const { steps, notes } = await request("GET", `ui/tables/${this.id}/history?until=${view.ply}`, {
      signal,
    });
    this.steps = steps;
    this.notes = notes.slice(0, view.note_count);
    this.#isLogStale = false;
  }

  /**
   * @param {Step[]} [steps]
   * @param {Note[]} [notes]
   */
  #tell(steps = [], notes = []) {
    if (!this.#signal.aborted) this.#listener?.changed({ steps, notes });
  }

  /** Every move with its scene, for stepping through the game. */
  async scenes() {
    /** @type {Step[]} */
    const steps = [];
    for (let last = 0; steps.length <= last; ) {
      const answer = await request("GET", `ui/tables/${this.id}/history?scenes=true&since=${steps.length}`);
      steps.push(...answer.steps);
      last = answer.ply;
    }
    return steps;
  }

  review() {
    return request("GET", `ui/tables/${this.id}/review`, { signal: this.#signal });
  }

  record() {
    return request("GET", `api/tables/${this.id}/record`);
  }
}

/**
 * Whether a failure says nothing about the move itself. A server that cannot store it has refused it.
 * @param {unknown} error
 */
function mayPass(error) {
  return error instanceof Refusal && ["unreachable", "busy"].includes(error.code);
}
