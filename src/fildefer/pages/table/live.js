// A game in progress: draws a session in the table's shell, and announces what has just happened.

import { html } from "../lib/dom.js";
import { config, gameTitle } from "../lib/games.js";
import { askTable } from "../lib/keyring.js";
import { reducedMotion } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { explain, t } from "../lib/text.js";
import { rivalResult } from "../rivals/cards.js";
import { countGame } from "../rivals/tally.js";
import { announce, refuse, toast, withdrawRefusal } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { shortNames } from "../ui/seats.js";
import { shareGame } from "../ui/share.js";
import {
  askTakeback,
  downloadRecord,
  hintButton,
  keepPace,
  openResignation,
  playOn,
  presetButton,
  rematch,
  takebackButton,
} from "./actions.js";
import { removeTable } from "./claims.js";
import { namesAt } from "./holders.js";
import { openInvitation } from "./lobby.js";
import { linesOf } from "./log.js";
import { isSendDue, notMeEntry, sendButtons } from "./messages.js";
import { noticeFor } from "./notices.js";
import { outcome, resultContent } from "./result.js";
import { openLostSeatHelp, openSeats } from "./seating.js";
import { report, TableShell } from "./shell.js";
import { SlowGame } from "./slow-game.js";
import { Study } from "./study.js";

/** @import {Trial} from "fildefer/server" */
/** @import {Hint} from "fildefer/tables" */
/** @import {Child} from "../lib/dom.js" */
/** @import {GameUi, PlayerNames, Step} from "../lib/types.js" */
/** @import {News} from "./history.js" */
/** @import {Session} from "./session.js" */
/** @import {MenuEntry} from "./shell.js" */

/** Long enough to see the last move land. */
const RESULT_DELAY_MS = 2600;
/** After a longer absence the board jumps to the present. */
const MOST_ANIMATED_STEPS = 40;
const MOST_SPOKEN_LINES = 8;
const NOTES_WORTH_A_TOAST = ["joined", "reissued", "opened", "bot", "takeback", "resigned", "stopping"];

/**
 * What another screen may add to a table.
 * @typedef {object} TableHooks
 * @property {string} [home] Where the way out leads: by default the first page, or a pupil's class.
 * @property {(session: Session, news: News, aside: HTMLElement) => void} [changed]
 *   Called after each change and each switch of language, with a slot beside the board to write in.
 * @property {() => (MenuEntry | false)[]} [moreMenu]
 * @property {(session: Session) => Child} [moreResult] Further buttons under the result.
 * @property {(session: Session, moves: string[]) => Promise<boolean>} [beforePlay] False holds the moves back.
 *   A typed roll does not pass through it.
 */

export class LiveTable {
  /** @type {"pending" | "delayed" | "open" | "away"} "delayed" while the last move is being animated. */
  #result;
  /** @type {Hint | null} */
  #hint = null;
  /** @type {number | null} The seat that was last told to play. */
  #promptedSeat = null;
  /** @type {number | null} The version at which a seat here is waiting to take a move back. */
  #takebackAskedAt = null;
  #knowsOfRematch;
  #session;
  #study;
  #slowGame;
  #setTitle;
  #home;
  #hooks;

  /**
   * @param {HTMLElement} host
   * @param {Session} session
   * @param {object} options
   * @param {GameUi} options.ui
   * @param {string} options.home Where the way out leads.
   * @param {TableHooks} options.hooks
   * @param {(title: string) => void} options.setTitle
   * @param {AbortSignal} options.signal
   */
  constructor(host, session, { ui, home, hooks, setTitle, signal }) {
    this.#session = session;
    this.#setTitle = setTitle;
    this.#home = home;
    this.#hooks = hooks;
    this.#result = session.view.is_over ? "open" : "pending";
    this.#knowsOfRematch = Boolean(session.view.rematch);
    this.shell = new TableShell(host, {
      game: session.view.game,
      ui,
      home,
      signal,
      menu: () => this.#menu(),
      actions: {
        tableId: session.id,
        play: (moves) => this.#play(moves),
        shareTrial: (moves, data) => session.shareTrial(moves, data),
      },
    });
    this.#study = new Study(this.shell, session, () => this.draw(), signal);
    this.#slowGame = new SlowGame(session, ui, () => signal.aborted || this.draw(), signal);
    keepPace(session, signal);
    this.signal = signal;
  }

  /** @returns {PlayerNames} */
  get playerNames() {
    const { view, you } = this.#session;
    return namesAt(view, view.ply + 1, you);
  }

  /** @param {string[]} moves */
  async #play(moves) {
    withdrawRefusal();
    try {
      const isHeldBack =
        !this.#session.canRoll && (await this.#hooks.beforePlay?.(this.#session, moves)) === false;
      if (isHeldBack) return false;
      return await this.#session.play(moves);
    } catch (error) {
      refuse(explain(error));
      return false;
    }
  }

  /** @param {Trial} trial */
  showTrial({ moves, seat, data }) {
    if (this.#study.mode === "closed" && !this.#session.canPlay)
      this.shell.board.showTrial?.(moves, seat, data);
  }

  /** @param {News} news */
  update(news) {
    const { view, canPlay, you } = this.#session;
    const { playerNames } = this;
    const { ui } = this.shell;
    const lines = linesOf(ui, view, news, you);
    for (const line of lines.slice(-MOST_SPOKEN_LINES)) announce(line.text);
    const notes = news.notes.filter((note) => NOTES_WORTH_A_TOAST.includes(note.type));
    // A resignation comes with a second note, about the bot that takes over.
    const remarks = linesOf(ui, view, { steps: [], notes: notes.slice(-2) }, you).map(({ text }) => text);
    if (remarks.length > 0 && !view.is_over) toast(remarks.join(" "), { isSilent: true });

    if (this.#takebackAskedAt === view.version && !view.takeback) toast(t("notice.takeback.dropped"));
    this.#takebackAskedAt =
      view.takeback && this.#session.seats.includes(view.takeback.seat) ? view.version : null;

    if (view.rematch && !this.#knowsOfRematch) toast(t("result.rematch.laid"));
    this.#knowsOfRematch = Boolean(view.rematch);

    this.#slowGame.update();
    countGame(view);

    if (!view.is_over) this.#result = "pending";
    else if (this.#result === "pending") this.#scheduleResult();
    this.draw(news.steps.length <= MOST_ANIMATED_STEPS ? news.steps : []);

    const prompted = canPlay ? view.to_move : null;
    if (prompted !== null && prompted !== this.#promptedSeat) {
      const { title, text } = this.#status(playerNames);
      announce(`${title}. ${text}`);
      if (news.steps.length > 0 && playerNames.you !== null) sound("turn", { delay: 350 });
    }
    this.#promptedSeat = prompted;
  }

  #scheduleResult() {
    this.#result = "delayed";
    announce(outcome(this.#session.view, this.#session.you));
    const reveal = () => {
      if (this.signal.aborted || !this.#session.view.is_over) return;
      sound("win");
      if (this.#result === "delayed") this.#showResult(this.shell.board.isLingering?.() ? "away" : "open");
    };
    setTimeout(reveal, reducedMotion() ? 0 : RESULT_DELAY_MS);
  }

  /** @param {"open" | "away"} state */
  #showResult(state) {
    this.#result = state;
    this.draw();
    this.shell.focus(".result");
  }

  /** @param {PlayerNames} playerNames */
  #status(playerNames) {
    const { view, canPlay } = this.#session;
    const seat = view.to_move;
    if (view.is_over) return { title: t("status.over"), text: outcome(view, this.#session.you) };
    if (view.moved_to) return { title: t("status.moved"), text: "" };
    if (seat === null)
      return { title: t("own_dice.due"), text: t(this.#session.canRoll ? "own_dice.type" : "own_dice.wait") };
    const name = shortNames(view.seats)[seat];
    if (view.is_paused) return { title: t("status.paused"), text: "" };
    if (view.seats[seat].is_open) return { title: t("status.open_seat"), seat, text: "" };
    if (isSendDue(view)) return { title: t("message.send", { name }), seat, text: t("message.unsent") };
    // A prompt gives orders, so those who wait read the last move in its place.
    const text = canPlay ? this.shell.ui.prompt(view, playerNames) : this.#lastMove();
    if (canPlay)
      return {
        title: t(playerNames.you === null ? "status.named_turn" : "status.your_turn", { name }),
        seat,
        text,
      };
    return { title: t(view.seats[seat].bot ? "status.thinking" : "status.their_turn", { name }), seat, text };
  }

  #lastMove() {
    const { steps, view, you } = this.#session;
    const lines = linesOf(this.shell.ui, view, { steps: steps.slice(-2), notes: [] }, you);
    return lines.findLast((line) => line.kind === "move")?.text ?? "";
  }

  /** @param {Step[]} [moved] The moves to animate. */
  draw(moved = []) {
    const session = this.#session;
    const { view, canPlay, isAllHere, presence } = session;
    const { playerNames } = this;
    const status = this.#status(playerNames);
    this.#setTitle(canPlay ? `● ${status.title} · ${gameTitle(view.game)}` : gameTitle(view.game));
    const notice = noticeFor(session, this.#slowGame.recap());
    const events = moved.flatMap((step) => step.events);
    if (this.#study.mode !== "closed") {
      this.#study.show({ notice }, events);
      return;
    }
    this.shell.show({
      view,
      change: {
        events,
        canPlay: canPlay && !session.isRetrying,
        canRoll: session.canRoll,
        mode: "live",
        playerNames,
      },
      you: session.you,
      status,
      lines: linesOf(this.shell.ui, view, session, session.you),
      present: isAllHere ? null : presence?.seats,
      notice,
      report: view.is_over && this.#result !== "delayed" && this.#resultReport(),
      tools: this.#tools(),
    });
  }

  #resultReport() {
    const session = this.#session;
    const { view } = session;
    const mayRematch = !view.class_id && (session.seats.length > 0 || session.isOwner || view.rematch);
    const actions = html(
      "div.result-actions.columns",
      { "data-covers": true },
      sendButtons(session, () => this.draw()),
      mayRematch &&
        button(t(view.rematch ? "result.join_rematch" : "result.rematch"), () => rematch(session), {
          look: view.by_message.length > 0 ? "" : "primary large",
          "data-key": "rematch",
        }),
      this.#study.buttons,
      this.#hooks.moreResult?.(session),
    );
    const putAway = () => this.#showResult("away");
    return report(
      { kind: "result", label: t("study.result"), isAway: this.#result !== "open", putAway },
      resultContent(this.shell.ui, view, session.you),
      rivalResult(view),
      presetButton(session),
      actions,
    );
  }

  async #askForHint() {
    const session = this.#session;
    const { to_move, version } = session.view;
    const patiently = { token: session.tokenFor(to_move), signal: this.signal, timeout: 0 };
    if (this.#hint?.version !== version)
      this.#hint = await askTable("POST ui/tables/{table_id}/hint", session.id, { version }, patiently);
    if (this.#hint.version !== session.view.version || this.#study.mode !== "closed") return;
    const { moves } = this.#hint;
    this.shell.board.showAdvice({ kind: "hint", moves });
    toast(
      t("table.hint.given", { move: this.shell.ui.describeMoves(moves, session.view, this.playerNames) }),
    );
  }

  /** Says that this browser only watches. Where a seat could have been lost, it leads to the way back. */
  #watching() {
    const session = this.#session;
    if (session.seats.length > 0 || session.view.class_id || config.on_device)
      return html("p.watching.muted.inline.middle", icon("eye"), t("table.watching"));
    return html(
      "button.button.tool.watching",
      { onclick: () => openLostSeatHelp(session) },
      html("i.muted", t("table.watching")),
      " ",
      html("span", t("lost.ask")),
    );
  }

  #tools() {
    const session = this.#session;
    const { view, activeSeats: seats } = session;
    if (view.is_over)
      return button(t("study.result"), () => this.#showResult("open"), { look: "primary cramped-only" });
    const send = sendButtons(session, () => this.draw());
    if (send) return send;
    const whileWaiting = this.#slowGame.tools();
    return [
      seats.length === 0 && this.#watching(),
      whileWaiting,
      seats.length > 0 && [
        view.may_hint && whileWaiting.length === 0 && hintButton(session, () => this.#askForHint()),
        view.allows_takebacks && takebackButton(session),
      ],
      button(t("study.open"), () => this.#study.openHistory(), { icon: "chart", look: "tool roomy-only" }),
    ];
  }

  /** @returns {(MenuEntry | false)[]} */
  #menu() {
    const session = this.#session;
    const study = this.#study;
    const { view } = session;
    const remove = async () => {
      if (await removeTable(session.id)) location.hash = this.#home;
    };
    const fetchRecord = () => askTable("GET api/tables/{table_id}/record", session.id, {});
    const isFree = !view.class_id;
    return [
      ...study.entries,
      isFree &&
        !config.on_device && { label: t("lobby.invite"), icon: "share", run: () => openInvitation(session) },
      view.can_correct_roll &&
        session.activeSeats.length > 0 && {
          label: t("table.correct_roll"),
          icon: "undo",
          run: () => askTakeback(session, true),
        },
      this.#slowGame.menuEntry(),
      ...(this.#hooks.moreMenu?.() ?? []),
      isFree && { label: t("seats.title"), icon: "person", run: () => openSeats(session) },
      notMeEntry(session),
      isFree && { label: t("share.game"), icon: "link", run: async () => shareGame(await fetchRecord()) },
      (isFree || view.is_over) && {
        label: t("table.download"),
        icon: "download",
        run: async () => downloadRecord(await fetchRecord()),
      },
      isFree &&
        study.mode !== "closed" &&
        view.is_over &&
        study.ply < view.ply && {
          label: t("record.play_on"),
          icon: "play",
          run: () => playOn(null, view, study.ply),
        },
      isFree &&
        !view.is_over &&
        session.activeSeats.length > 0 && {
          label: t("resign.title"),
          icon: "flag",
          run: () => openResignation(session),
          isGrave: true,
        },
      isFree && session.isOwner && { label: t("delete.title"), icon: "trash", run: remove, isGrave: true },
    ];
  }
}
