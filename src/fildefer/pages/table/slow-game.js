// Help for a game by link whose players come and go: alerts, a reminder to send, and a recap on return.

import { html } from "../lib/dom.js";
import { gameTitle } from "../lib/games.js";
import { hold, keysOf } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { seatNames } from "../ui/seats.js";
import { linkTo, shareText } from "../ui/share.js";
import { linesOf } from "./log.js";
import {
  canNotify,
  isNotifying,
  notifyOfTurn,
  setNotifying,
  showBadge,
  withdrawNotification,
} from "./turn-alerts.js";

/** @import {GameUi} from "../lib/types.js" */
/** @import {Session} from "./session.js" */
/** @import {MenuEntry} from "./shell.js" */

/** A wait or an absence counts as long from here on. */
const LONG_MS = 60_000;
/** A tab that has slept takes a moment to hear what it missed. */
const CATCH_UP_MS = 3000;
const MOST_RECAP_LINES = 3;

export class SlowGame {
  /** @type {{after: number, until: number, returnedAt: number} | null} The plies that were missed. */
  #missed = null;
  #watchedPly = -1;
  #waitTimer = 0;
  #couldPlay;
  #session;
  #ui;
  #redraw;

  /**
   * @param {Session} session
   * @param {GameUi} ui
   * @param {() => void} redraw
   * @param {AbortSignal} signal
   */
  constructor(session, ui, redraw, signal) {
    this.#session = session;
    this.#ui = ui;
    this.#redraw = redraw;
    this.#couldPlay = session.canPlay;
    this.#noteReturn();
    const onVisibility = () => {
      if (document.hidden) return;
      this.#noteReturn();
      this.update();
      redraw();
    };
    document.addEventListener("visibilitychange", onVisibility, { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#waitTimer);
      showBadge(0);
    });
  }

  /** Whether this browser plays against someone on another device, outside a class. */
  get #isByLink() {
    const { activeSeats, isAllHere, view } = this.#session;
    return activeSeats.length > 0 && !isAllHere && !view.class_id && !view.is_over;
  }

  /** How long until the present turn has been waited for a long time. */
  get #patienceMs() {
    return this.#session.view.waiting_since * 1000 + LONG_MS - Date.now();
  }

  #noteReturn() {
    const { id, view } = this.#session;
    const { watched } = keysOf(id);
    if (watched && watched.at + LONG_MS <= Date.now())
      this.#missed = { after: watched.ply, until: view.ply, returnedAt: Date.now() };
  }

  /** Call it after each change to the table, before drawing. */
  update() {
    const { id, view, canPlay } = this.#session;
    const isMyTurn = canPlay && this.#isByLink;
    showBadge(isMyTurn ? 1 : 0);
    if (!isMyTurn) withdrawNotification(id);
    else if (!this.#couldPlay)
      notifyOfTurn(id, [gameTitle(view.game), ...this.#tell(view.ply - 2, view.ply).slice(-1)].join("\n"));
    this.#couldPlay = canPlay;
    clearTimeout(this.#waitTimer);
    if (!this.#isByLink) return;
    if (this.#patienceMs > 0)
      this.#waitTimer = setTimeout(this.#redraw, Math.min(this.#patienceMs, LONG_MS) + 50);
    if (this.#missed && Date.now() < this.#missed.returnedAt + CATCH_UP_MS) this.#missed.until = view.ply;
    // Only once a ply, since storing makes this table's other tabs update in turn.
    if (!document.hidden && this.#watchedPly !== view.ply) {
      this.#watchedPly = view.ply;
      hold(id, { watched: { ply: view.ply, at: Date.now() } });
    }
  }

  /**
   * The sentences for what players did between two plies.
   * @param {number} after
   * @param {number} until
   */
  #tell(after, until) {
    const { steps, view, you } = this.#session;
    const part = steps.slice(after + 1, until + 1).filter(({ seat }) => seat !== null);
    const lines = linesOf(this.#ui, view, { steps: part, notes: [] }, you);
    return lines.filter(({ kind }) => kind !== "heading").map(({ text }) => text);
  }

  /** A notice of what was played during an absence, until it is put away or a move is made here. */
  recap() {
    if (!this.#missed || !this.#isByLink) return null;
    const { after, until } = this.#missed;
    const { steps, seats } = this.#session;
    const hasMoved = steps.slice(after + 1).some(({ seat }) => seat !== null && seats.includes(seat));
    const told = hasMoved ? [] : this.#tell(after, until);
    if (told.length === 0) return null;
    const putAway = () => {
      this.#missed = null;
      this.#redraw();
    };
    const shown = [...(told.length > MOST_RECAP_LINES ? ["…"] : []), ...told.slice(-MOST_RECAP_LINES)];
    return html(
      "div.notice.recap.row",
      html("p", html("b", t("waiting.recap")), " ", shown.join(" ")),
      button(t("common.close"), putAway, { icon: "close", look: "quiet icon-only" }),
    );
  }

  /** The tools to offer while the person to move is offline, or has been a long time. */
  tools() {
    const { id, view, seats, presence } = this.#session;
    const seat = view.to_move;
    if (seat === null || !this.#isByLink || seats.includes(seat)) return [];
    const { bot, is_open } = view.seats[seat];
    const isAway = presence !== null && !presence.seats.includes(seat);
    if (bot || is_open || !(isAway || this.#patienceMs <= 0)) return [];
    const reminder = t("waiting.reminder", { name: seatNames(view.seats)[seat], game: gameTitle(view.game) });
    return [
      button(t("waiting.remind"), () => shareText(reminder, linkTo(`#/table/${id}`)), {
        icon: "share",
        look: "tool",
      }),
      canNotify() &&
        !isNotifying() &&
        button(t("waiting.notify"), () => this.#toggleNotifying(), { icon: "bell", look: "tool" }),
    ];
  }

  /** @returns {MenuEntry | false} */
  menuEntry() {
    const run = () => this.#toggleNotifying();
    return (
      this.#isByLink &&
      this.#session.view.by_message.length === 0 &&
      canNotify() && { label: t("waiting.notify"), icon: "bell", run, isPressed: isNotifying() }
    );
  }

  async #toggleNotifying() {
    toast(await setNotifying(!isNotifying()));
    this.#redraw();
  }
}
