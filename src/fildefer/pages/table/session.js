// One browser's copy of a live table, kept in step with the server whatever the network does.

import { Refusal, TIMEOUT_MS, transport } from "../lib/api.js";
import { askTable, discardToken, hold, keysOf, newToken } from "../lib/keyring.js";
import { backOff } from "../lib/socket.js";
import { claimEarlierSeats, claimPendingSeat, identify } from "./claims.js";
import { catchUp, newsBetween } from "./history.js";

/** @import {Routes} from "fildefer" */
/** @import {Attendance, Trial} from "fildefer/server" */
/** @import {GameHistory} from "fildefer/tables" */
/** @import {Connection} from "../lib/api.js" */
/** @import {Keys} from "../lib/keyring.js" */
/** @import {TableMessage} from "../lib/socket.js" */
/** @import {View} from "../lib/types.js" */
/** @import {News} from "./history.js" */

const TRIAL_EVERY_MS = 70;

/** @type {News} */
export const NO_NEWS = { steps: [], notes: [] };

/**
 * The requests that change a table and answer with its view.
 * @typedef {{[Route in keyof Routes]: Routes[Route]["gives"] extends View ? Route : never}[keyof Routes]} TableChange
 */

/**
 * @typedef {object} SessionListener
 * @property {(news: News) => void} changed
 * @property {(trial: Trial) => void} tried
 * @property {(code: "table_deleted" | "table_damaged") => void} gone
 */

/** @param {string} id @param {AbortSignal} signal */
const fetchHistory = (id, signal) =>
  askTable("GET ui/tables/{table_id}/history", id, {}, { signal, timeout: 2 * TIMEOUT_MS });

/** @param {number} failures */
const pause = (failures) => new Promise((resolve) => setTimeout(resolve, backOff(failures)));

/**
 * Whether a failure says nothing about the move itself. A server that cannot store it has refused it.
 * @param {unknown} error
 */
function isWorthRetrying(error) {
  return error instanceof Refusal && ["unreachable", "busy"].includes(error.code);
}

export class Session {
  /** @type {Attendance | null} */
  presence = null;
  /** A move has been made here and has yet to reach the server. */
  isRetrying = false;

  #history;
  #isSocketLost = false;
  /** A view has come that needs the history, and fetching that has failed. */
  #isBehind = false;
  /** @type {Set<string>} The tokens that the present socket has been sent. */
  #greeted = new Set();
  /** @type {Keys["unsent"]} The latest move that awaits its answer. */
  #sending = null;
  /** Views are merged one at a time, because one may have to fetch the moves that it skipped. */
  #merging = Promise.resolve();
  /** @type {Omit<Trial, "seat"> | null} */
  #trial = null;
  #trialTimer = 0;
  /** @type {Connection | undefined} */
  #socket;
  /** @type {SessionListener | undefined} */
  #listener;
  /** @type {Set<() => void>} */
  #subscribers = new Set();
  #signal;

  /**
   * @param {GameHistory} history
   * @param {AbortSignal} signal
   */
  constructor(history, signal) {
    this.#history = history;
    this.id = history.view.id;
    this.#signal = signal;
  }

  /**
   * Fetches a table, and finds the seats there that are this browser's.
   * @param {string} id
   * @param {AbortSignal} signal Ends the session.
   */
  static async fetch(id, signal) {
    const history = await fetchHistory(id, signal);
    await Promise.all([claimEarlierSeats(history.view), claimPendingSeat(id)]);
    return new Session(history, signal);
  }

  get view() {
    return this.#history.view;
  }

  /** Every move so far; index and ply are the same. */
  get steps() {
    return this.#history.steps;
  }

  get notes() {
    return this.#history.notes;
  }

  get isOffline() {
    return this.#isSocketLost || this.#isBehind;
  }

  /** The seats held by this browser, including any that it has resigned. */
  get seats() {
    return Object.keys(keysOf(this.id).tokens)
      .map(Number)
      .filter((number) => {
        const seat = this.view.seats.at(number);
        return seat && (seat.has_resigned || !(seat.bot || seat.is_open));
      });
  }

  /** The seats that this browser still plays. */
  get activeSeats() {
    return this.seats.filter((seat) => !this.view.seats[seat].has_resigned);
  }

  /** The seat to address as "you": none for a spectator, or on a shared screen. */
  get you() {
    const { seats } = this;
    return seats.length === 1 ? seats[0] : null;
  }

  /** Whether every person at the table plays from this browser. */
  get isAllHere() {
    const here = this.seats;
    return this.view.seats.every((seat, index) => seat.bot || here.includes(index));
  }

  get isOwner() {
    return keysOf(this.id).owner !== null;
  }

  get canPlay() {
    const { to_move, is_paused, moved_to } = this.view;
    return to_move !== null && !is_paused && !moved_to && this.activeSeats.includes(to_move);
  }

  /** Whether a roll of real dice is due, and may be typed in here. */
  get canRoll() {
    const { to_move, is_over, is_paused, moved_to } = this.view;
    return to_move === null && !is_over && !is_paused && !moved_to && this.activeSeats.length > 0;
  }

  /** @param {SessionListener} listener */
  connect(listener) {
    this.#listener = listener;
    this.#socket = transport.connect(
      `api/tables/${this.id}/live`,
      {
        opened: () => {
          this.#greeted.clear();
          this.#greet();
        },
        heard: (message) => this.#hear(message),
        lost: () => {
          this.#isSocketLost = true;
          this.presence = null;
          this.#tell();
        },
        gone: () => listener.gone("table_deleted"),
      },
      this.#signal,
    );
    // Another tab may have been given a seat.
    const follow = (/** @type {StorageEvent} */ { key }) => key?.endsWith(this.id) && this.#seatsChanged();
    addEventListener("storage", follow, { signal: this.#signal });
  }

  /**
   * @param {() => void} redraw Called after each change.
   * @returns {() => void} Ends the subscription.
   */
  subscribe(redraw) {
    this.#subscribers.add(redraw);
    return () => this.#subscribers.delete(redraw);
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
    hold(this.id, { tokens: { [seat]: token }, joining: null });
    this.#seatsChanged();
  }

  /**
   * Takes a free seat. The token is made and stored here first, so the seat is found even if the answer is lost.
   * @param {{name: string, seat?: number, is_back: boolean}} guest
   */
  async sitDown(guest) {
    const token = keysOf(this.id).joining ?? newToken();
    hold(this.id, { joining: token });
    const asOwner = { token: keysOf(this.id).owner };
    try {
      const { seat, view } = await askTable(
        "POST ui/tables/{table_id}/join",
        this.id,
        { ...guest, token },
        asOwner,
      );
      this.take(seat, token);
      await this.#receive(view);
    } catch (error) {
      if (!isWorthRetrying(error)) hold(this.id, { joining: null });
      await this.#findPendingSeat();
      if (!Object.values(keysOf(this.id).tokens).includes(token)) throw error;
      await this.#refresh();
    }
  }

  /**
   * Gives a seat a new token, which ends the old one.
   * @param {number} seat
   */
  async reissue(seat) {
    const [given, options] = [{ seat, token: newToken() }, { token: this.tokenFor(seat) }];
    const { token, view } = await askTable(
      "POST ui/tables/{table_id}/seats/{seat}/reissue",
      this.id,
      given,
      options,
    );
    await this.#receive(view);
    return token;
  }

  /**
   * Asks for a change to the table, and merges the view that comes back.
   * @template {TableChange} Route
   * @param {Route} route
   * @param {number | null} seat On whose behalf.
   * @param {Omit<Routes[Route]["takes"], "table_id">} given
   */
  async change(route, seat, given) {
    await this.#receive(await askTable(route, this.id, given, { token: this.tokenFor(seat) }));
  }

  /**
   * @param {string[]} moves
   * @returns {Promise<boolean>} False if nothing was sent.
   */
  async play(moves) {
    const { to_move, version } = this.view;
    // The socket may show the next turn before the last move is answered, and that turn can be played.
    const isBusy = this.isRetrying || this.#sending?.version === version;
    if (!(this.canPlay || this.canRoll) || isBusy) return false;
    const seat = to_move ?? this.activeSeats[0];
    return this.#deliver({ seat, version, moves, request_id: newToken() });
  }

  /** Sends a move that was still waiting for the network when the page was last closed. */
  async resend() {
    const { unsent } = keysOf(this.id);
    if (unsent?.version === this.view.version) await this.#deliver(unsent);
  }

  /**
   * Shows unconfirmed moves to the others, at a limited rate.
   * @param {string[]} moves
   * @param {unknown} [data]
   */
  shareTrial(moves, data) {
    if (!this.canPlay) return;
    this.#trial = { version: this.view.version, moves, data };
    if (!this.#trialTimer) this.#sendTrial();
  }

  #sendTrial() {
    this.#trialTimer = 0;
    if (!this.#trial) return;
    this.#socket?.send({ type: "trial", ...this.#trial });
    this.#trial = null;
    this.#trialTimer = setTimeout(() => this.#sendTrial(), TRIAL_EVERY_MS);
  }

  /**
   * Repeats one request until it is answered. Its id makes the server play it once at most.
   * @param {NonNullable<Keys["unsent"]>} move
   */
  async #deliver(move) {
    const { seat, ...body } = move;
    this.#sending = move;
    this.#trial = null;
    hold(this.id, { unsent: move });
    try {
      for (let failures = 0; !this.#signal.aborted; failures++) {
        try {
          const token = keysOf(this.id).tokens[seat];
          await this.#receive(await askTable("POST api/tables/{table_id}/moves", this.id, body, { token }));
          return true;
        } catch (error) {
          if (!isWorthRetrying(error)) throw error;
        }
        this.isRetrying = true;
        this.#tell();
        if (failures === 0) this.#socket?.check();
        await pause(failures);
      }
      return false;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) await this.#refresh();
      throw error;
    } finally {
      if (this.#sending === move) {
        if (!this.#signal.aborted) hold(this.id, { unsent: null });
        this.#sending = null;
      }
      if (this.isRetrying) {
        this.isRetrying = false;
        this.#tell();
      }
    }
  }

  #greet() {
    const { reader, tokens } = keysOf(this.id);
    for (const token of [reader, ...Object.values(tokens)]) {
      if (!token || this.#greeted.has(token)) continue;
      this.#greeted.add(token);
      this.#socket?.send({ type: "hello", token });
    }
  }

  #seatsChanged() {
    this.#greet();
    this.#tell();
  }

  async #findPendingSeat() {
    if (await claimPendingSeat(this.id).catch(() => false)) this.#seatsChanged();
  }

  /**
   * A seat that the socket does not list has been reissued, unless its hello is still on the way.
   * @param {number[]} listed
   */
  async #discardDeadTokens(listed) {
    for (const [seat, token] of Object.entries(keysOf(this.id).tokens)) {
      if (listed.includes(Number(seat))) continue;
      // A request that fails proves nothing.
      if ((await identify(this.id, token).catch(() => undefined)) !== null) continue;
      discardToken(this.id, token);
      this.#tell();
    }
  }

  /** @param {TableMessage} message */
  async #hear(message) {
    switch (message.type) {
      case "view": {
        const wasLost = this.#isSocketLost;
        this.#isSocketLost = false;
        await this.#receive(message.view);
        if (wasLost) this.#tell();
        return this.#findPendingSeat();
      }
      case "presence":
        this.presence = message;
        return this.#tell();
      case "you":
        return this.#discardDeadTokens(message.seats);
      case "trial":
        await this.#merging;
        return message.version === this.view.version && this.#listener?.tried(message);
      case "pong":
        return message.revision > this.view.revision && this.#refresh();
      case "deleted":
        return this.#listener?.gone("table_deleted");
      case "error":
        return message.code === "table_damaged" && this.#listener?.gone(message.code);
    }
  }

  async #refresh() {
    // If this fails, the next ping or reconnection brings the view.
    const view = await askTable("GET api/tables/{table_id}", this.id, {}).catch(() => null);
    if (view) await this.#receive(view);
  }

  /** @param {View} view */
  #receive(view) {
    this.#merging = this.#merging.then(() => this.#merge(view)).catch(reportError);
    return this.#merging;
  }

  /** @param {View} view */
  async #merge(view) {
    const before = this.#history;
    this.#history = await catchUp(before, view, () => this.#fetchHistory());
    if (this.#history !== before) this.#tell(newsBetween(before, this.#history));
  }

  /** Tries until it succeeds or the session ends, so that a view is never shown with another moment's log. */
  async #fetchHistory() {
    for (let failures = 0; !this.#signal.aborted; failures++) {
      const history = await fetchHistory(this.id, this.#signal).catch(() => null);
      this.#isBehind = !history;
      if (history) return history;
      this.#tell();
      await pause(failures);
    }
    return this.#history;
  }

  /** @param {News} [news] */
  #tell(news = NO_NEWS) {
    if (this.#signal.aborted) return;
    this.#listener?.changed(news);
    for (const redraw of this.#subscribers) redraw();
  }
}
