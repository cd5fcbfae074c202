// Say it to play it: asks a player's questions before their move, or while they wait.

/** @import {FrenchData} from "fildefer/french" */
/** @import {Offer, PromptKey, Reply} from "fildefer/tables" */
/** @import {View} from "../lib/types.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Attempt} from "./dialog.js" */
/** @import {Extras} from "./strip.js" */
import { Refusal } from "../lib/api.js";
import { loadStyles, offers } from "../lib/games.js";
import { keysOf } from "../lib/keyring.js";
import { sound } from "../lib/sound.js";
import { explain, language, t } from "../lib/text.js";
import { refuse, toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { shortNames } from "../ui/seats.js";
import { PromptDialog } from "./dialog.js";
import { forgetGoneTables, loadAttempt, saveAttempt } from "./stored.js";
import { showSpeech } from "./strip.js";

/**
 * Who sets and marks the French: the table itself, or a class.
 * @typedef {object} Examiner
 * @property {(view: View, seat: number) => FrenchData | null} french With the player's own step.
 * @property {(session: Session, seat: number, turn: string[]) => Promise<Offer>} ask
 * @property {(session: Session, seat: number, key: PromptKey, given: string | null) => Promise<Reply>} mark
 */

const MISSES_BEFORE_SHOWING = 2;
/** A player who waits long falls behind the goal again. */
const RECHECK_MS = 30_000;

export class Practice {
  /** @type {{dialog: PromptDialog, attempt: Attempt} | null} */
  #open = null;
  /** @type {Map<number, number>} By seat, how many answers its player is known to have given. */
  #given = new Map();
  /** The wait in which a question was last offered unasked, and whether the player put it away. */
  #offered = { wait: "", at: 0, isDeclined: false };
  #isBusy = false;
  #redraw = () => {};
  /** @type {any} The game's `drawMove`. */
  #drawMove;
  #session;
  #examiner;
  #signal;

  /**
   * @param {Session} session
   * @param {Examiner} examiner
   * @param {AbortSignal} signal Aborted when the table is left.
   */
  constructor(session, examiner, signal) {
    this.#session = session;
    this.#examiner = examiner;
    this.#signal = signal;
    const timer = setInterval(() => this.#follow(), RECHECK_MS / 3);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#hide();
    });
    forgetGoneTables();
  }

  /**
   * A table's hook. A move that is held back is played from here once its questions are answered, so that it
   * does not matter whether the page was reloaded in between.
   * @param {string[]} turn
   * @returns {Promise<boolean>} True if there is nothing to ask, and the table should play the moves itself.
   */
  async beforePlay(turn) {
    const { view, id, canPlay } = this.#session;
    const seat = view.to_move;
    // The session ignores a second move while the first is on its way.
    if (seat === null || !canPlay || !this.#getFrench(seat) || keysOf(id).unsent?.version === view.version)
      return true;
    if (this.#open?.attempt.prompt.key.turn.length || this.#isBusy) return false;
    const kept = loadAttempt(id);
    if (kept && this.#isCurrent(kept) && String(kept.prompt.key.turn) === String(turn)) {
      await this.#show({ ...kept, isOpen: true, knowsOfTakeback: Boolean(view.takeback) });
      return false;
    }
    return !(await this.#ask(seat, turn)) && this.#session.view.version === view.version;
  }

  /**
   * Draws the strip beside the board, and opens or closes the prompt. Call it after every change.
   * @param {HTMLElement} aside
   * @param {Extras} [extras]
   */
  show(aside, extras = {}) {
    this.#redraw = () => {
      const { you, canPlay, view } = this.#session;
      const isWaiting = you !== null && !canPlay && !view.is_over && !view.is_paused && this.#hasRival();
      showSpeech(this.#session, aside, { ...extras, action: isWaiting && this.#offerButton(you, true) });
    };
    this.#redraw();
    this.#follow();
  }

  /** Under the result, a button for each player here who is short of the goal. */
  goalButtons() {
    return this.#session.seats.map(
      (seat) =>
        (this.#given.get(seat) ?? 0) < (this.#getFrench(seat)?.goal ?? 0) && this.#offerButton(seat, false),
    );
  }

  /**
   * @param {number} seat
   * @param {boolean} isSmall
   */
  #offerButton(seat, isSmall) {
    const { you, view } = this.#session;
    const named = you === null ? `${shortNames(view.seats)[seat]} · ` : "";
    const label = isSmall
      ? t("practice.meanwhile")
      : named + t("practice.finish", { count: this.#getFrench(seat)?.goal });
    const ask = async () => (await this.#ask(seat, [], { isWanted: true })) || toast(t("practice.enough"));
    return (
      this.#getFrench(seat) &&
      button(label, ask, {
        icon: "school",
        look: isSmall ? "quiet icon-only" : "",
        "data-key": `practise ${seat}`,
      })
    );
  }

  /** @param {number} seat */
  #getFrench(seat) {
    const { view } = this.#session;
    const french = offers(view.game, "sentences") ? this.#examiner.french(view, seat) : null;
    return french?.step === "none" ? null : french;
  }

  /** A bot is too quick to be waited for. */
  #hasRival() {
    return !this.#session.isAllHere;
  }

  /**
   * All that a prompt's wording depends on, besides the position.
   * @param {number} seat
   */
  #listTerms(seat) {
    const { seats } = this.#session.view;
    return JSON.stringify([
      this.#getFrench(seat),
      seats[seat]?.person,
      seats.map(({ name }) => name),
      language(),
    ]);
  }

  /** @param {number} ply */
  #listMoves(ply) {
    return String(this.#session.steps.slice(Math.max(ply - 20, 0), ply + 1).map(({ move }) => move));
  }

  /**
   * Whether the prompt's position is still the game's or, for a player who waits, still in its past.
   * @param {Attempt} attempt
   */
  #isInGame({ prompt: { key }, seat, moves }) {
    const { view, seats } = this.#session;
    const isHeld = key.turn.length === 0 || (view.ply === key.ply && view.to_move === seat);
    return isHeld && seats.includes(seat) && moves === this.#listMoves(key.ply);
  }

  /** @param {Attempt} attempt */
  #isCurrent(attempt) {
    return this.#isInGame(attempt) && attempt.terms === this.#listTerms(attempt.seat);
  }

  /**
   * Fetches the next question and shows it. French never blocks a table, so a failure is as good as none.
   * @param {number} seat
   * @param {string[]} turn
   * @param {{isWanted?: boolean, typed?: string}} [options] Unless `isWanted`, a player who waits is asked only
   *   when behind the goal.
   * @returns {Promise<boolean>} Whether there was one.
   */
  async #ask(seat, turn, { isWanted = false, typed = "" } = {}) {
    const [session, terms] = [this.#session, this.#listTerms(seat)];
    this.#isBusy ||= turn.length > 0;
    const offer = await this.#examiner.ask(session, seat, turn).catch(() => null);
    if (turn.length > 0) this.#isBusy = false;
    if (offer) this.#given.set(seat, offer.given);
    const isGoalMet = session.view.is_over && !offer?.is_behind;
    // A move chosen meanwhile comes first.
    const isWaiting = !this.#isBusy && !session.canPlay && !isGoalMet && (isWanted || offer?.is_behind);
    if (!offer?.prompt || (turn.length === 0 && !isWaiting)) return false;
    const { prompt, given } = offer;
    const [moves, knowsOfTakeback] = [this.#listMoves(prompt.key.ply), Boolean(session.view.takeback)];
    const progress = { phase: /** @type {const} */ ("asking"), misses: [], typed, laid: [], reply: null };
    /** @type {Attempt} */
    const attempt = {
      prompt,
      seat,
      given,
      terms,
      moves,
      isOpen: true,
      isWanted,
      knowsOfTakeback,
      ...progress,
    };
    return this.#isInGame(attempt) && this.#show(attempt);
  }

  /**
   * Shows the stored prompt for as long as it applies. It waits out a pause or a request to take a move back,
   * is asked afresh after a change of step or name, and is dropped once the game has left its position.
   */
  async #follow() {
    const { view, id } = this.#session;
    const kept = this.#open?.attempt ?? loadAttempt(id);
    if (this.#isBusy || this.#signal.aborted) return;
    if (!kept?.isOpen || !this.#isInGame(kept) || !this.#getFrench(kept.seat)) {
      // A tab that has not shown it may only be behind the one that has.
      if (this.#open) this.#drop();
      return this.#offerWhileWaiting();
    }
    const isWaitedFor = view.takeback?.waiting.includes(kept.seat) && !kept.knowsOfTakeback;
    if (view.is_paused || isWaitedFor) this.#hide();
    else if (this.#isCurrent(kept)) await this.#show(kept);
    else await this.#renew(kept);
  }

  /** @param {Attempt} outdated */
  async #renew({ seat, prompt, isWanted, typed }) {
    this.#drop();
    await this.#ask(seat, prompt.key.turn, { isWanted, typed });
  }

  async #offerWhileWaiting() {
    const { you, view, canPlay, canRoll, steps } = this.#session;
    if (
      you === null ||
      canPlay ||
      canRoll ||
      view.is_over ||
      view.is_paused ||
      view.takeback ||
      !this.#hasRival()
    )
      return;
    const goal = this.#getFrench(you)?.goal ?? 0;
    if ((this.#given.get(you) ?? 0) >= goal || document.hidden || document.querySelector("dialog[open]"))
      return;
    const wait = String(steps.findLast(({ seat }) => seat === you)?.ply);
    const { at, isDeclined } = this.#offered;
    if (wait === this.#offered.wait && (isDeclined || Date.now() < at + RECHECK_MS)) return;
    this.#offered = { wait, at: Date.now(), isDeclined: false };
    await this.#ask(you, []);
  }

  /**
   * @param {Attempt} attempt
   * @returns {Promise<boolean>} False if the prompt's own files could not be fetched.
   */
  async #show(attempt) {
    const { id, view } = this.#session;
    saveAttempt(id, attempt);
    if (!this.#drawMove) {
      const parts = [import(`../../${view.game}/pages/move-picture.js`), loadStyles(["practice/prompt.css"])];
      this.#drawMove = (await Promise.all(parts).catch((error) => [refuse(explain(error))]))[0]?.drawMove;
    }
    if (!this.#drawMove || this.#signal.aborted) return false;
    this.#open = { dialog: this.#open?.dialog ?? this.#openDialog(), attempt };
    const { you, canPlay } = this.#session;
    this.#open.dialog.draw(attempt, {
      name: you === null ? shortNames(view.seats)[attempt.seat] : null,
      names: shortNames(view.seats),
      goal: this.#getFrench(attempt.seat)?.goal ?? 0,
      isOver: view.is_over,
      isCalled: canPlay && attempt.prompt.key.turn.length === 0,
      drawMove: (picture) => this.#drawMove(picture, view),
    });
    return true;
  }

  #openDialog() {
    /** @type {(work: (attempt: Attempt, detail: any) => unknown) => (detail?: any) => unknown} */
    const whileOpen = (work) => (detail) => this.#open && !this.#isBusy && work(this.#open.attempt, detail);
    return new PromptDialog({
      edit: whileOpen((attempt, change) => this.#show({ ...attempt, ...change })),
      give: whileOpen((attempt, given) => this.#mark(attempt, given)),
      goOn: whileOpen((attempt) => this.#goOn(attempt)),
      back: () => {
        if (this.#open) saveAttempt(this.#session.id, { ...this.#open.attempt, isOpen: false });
        this.#offered.isDeclined = true;
        this.#hide();
      },
    });
  }

  #hide() {
    this.#open?.dialog.close();
    this.#open = null;
  }

  #drop() {
    saveAttempt(this.#session.id, null);
    this.#hide();
  }

  /**
   * @param {Attempt} attempt
   * @param {string | null} given Null for a sentence read aloud, or to be shown the answer.
   */
  async #mark(attempt, given) {
    // The same wrong answer twice, as from a double press, is one miss.
    if (given !== null && attempt.misses.includes(given)) return;
    this.#isBusy = true;
    const reply = await this.#examiner
      .mark(this.#session, attempt.seat, attempt.prompt.key, given)
      .catch((error) => error);
    this.#isBusy = false;
    if (reply instanceof Refusal && reply.code === "prompt_outdated")
      return this.#open && this.#renew(attempt);
    if (reply instanceof Error) return this.#open && this.#show({ ...attempt, hasFailed: true });
    const count = Math.max(attempt.given, attempt.prompt.key.number + 1);
    this.#given.set(attempt.seat, count);
    const misses = reply.verdict === "wrong" && given !== null ? [...attempt.misses, given] : attempt.misses;
    const mayRetry = misses !== attempt.misses && misses.length < MISSES_BEFORE_SHOWING;
    const phase = reply.verdict === "right" ? "right" : mayRetry ? "asking" : "shown";
    /** @type {Attempt} */
    const marked = { ...attempt, given: count, misses, phase, reply, hasFailed: false };
    if (!this.#open) return saveAttempt(this.#session.id, { ...marked, isOpen: false });
    if (reply.verdict && given !== null) sound(reply.verdict === "wrong" ? "release" : "count");
    if (reply.verdict === null || (phase === "right" && !reply.remark)) {
      await this.#goOn(marked);
      return reply.verdict && toast(t("practice.right"));
    }
    await this.#show(marked);
    this.#open?.dialog.pointAtFeedback();
    await this.#follow();
  }

  /**
   * To the next question, or back to the game.
   * @param {Attempt} attempt
   */
  async #goOn({ seat, prompt, isWanted, hasFailed }) {
    const { turn } = prompt.key;
    const { version } = this.#session.view;
    if (!prompt.is_last && !hasFailed && (await this.#ask(seat, turn, { isWanted }))) return;
    const isStillWanted = this.#open && turn.length > 0 && version === this.#session.view.version;
    this.#drop();
    this.#redraw();
    if (isStillWanted) this.#session.play(turn).catch((error) => refuse(explain(error)));
  }
}
