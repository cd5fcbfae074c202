// A game in progress: joins a session to the shell, and tells the player what has just happened.

/** @import {PlayerNames, GameUi, Note, Step} from "../lib/types.js" */
/** @import {MenuEntry} from "./shell.js" */
/** @import {Session} from "./session.js" */
import { announce, toast, withdrawRefusal } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { gameTitle } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { reducedMotion } from "../lib/motion.js";
import { seatNames, shortName } from "../lib/names.js";
import { refuse } from "../lib/refuse.js";
import { sound } from "../lib/sound.js";
import { explain, t } from "../lib/text.js";
import { removeTable } from "../screens/my-games.js";
import { askTakeback, downloadRecord, playOn, rematch, resign, takebackSeat } from "./actions.js";
import { openInvitation } from "./lobby.js";
import { linesOf } from "./log.js";
import { noticeFor } from "./notices.js";
import { outcome, resultContent } from "./result.js";
import { openSeats } from "./seating.js";
import { report, TableShell } from "./shell.js";
import { Study } from "./study.js";

/** Long enough to see the last move land. */
const RESULT_DELAY_MS = 2600;
/** After a longer absence the board jumps to the present. */
const MOST_ANIMATED_STEPS = 40;
const MOST_SPOKEN_LINES = 8;
const NOTES_WORTH_A_TOAST = ["joined", "reissued", "opened", "bot", "takeback", "resigned", "stopping"];

export class LiveTable {
  /** @type {"pending" | "landing" | "open" | "away"} */
  #result;
  /** @type {{version: number, moves: string[]} | null} */
  #hint = null;
  /** @type {number | null} The seat that was last told to play. */
  #called = null;
  /** @type {number | null} The version at which a seat here is waiting to take a move back. */
  #askedBackAt = null;
  #knowsOfRematch;
  #session;
  #study;
  #setTitle;
  #home;
  #moreMenu;

  /**
   * @param {HTMLElement} host
   * @param {Session} session
   * @param {object} options
   * @param {GameUi} options.ui
   * @param {string} options.home Where the way out leads.
   * @param {() => MenuEntry[]} options.moreMenu
   * @param {(title: string) => void} options.setTitle
   * @param {AbortSignal} options.signal
   */
  constructor(host, session, { ui, home, moreMenu, setTitle, signal }) {
    this.#session = session;
    this.#setTitle = setTitle;
    this.#home = home;
    this.#moreMenu = moreMenu;
    this.#result = session.view.is_over ? "open" : "pending";
    this.#knowsOfRematch = Boolean(session.view.rematch);
    this.shell = new TableShell(host, {
      game: session.view.game,
      ui,
      home,
      signal,
      menu: () => this.#menu(),
      actions: {
        mode: "live",
        tableId: session.id,
        play: (moves) => this.#play(moves),
        shareTrial: (moves, data) => session.shareTrial(moves, data),
      },
    });
    this.#study = new Study(this.shell, session, () => signal.aborted || this.draw(), signal);
    this.signal = signal;
  }

  /** @returns {PlayerNames} */
  get playerNames() {
    const { view, seats } = this.#session;
    return { names: seatNames(view.seats), you: seats.length === 1 ? seats[0] : null };
  }

  /** @param {string[]} moves */
  async #play(moves) {
    withdrawRefusal();
    try {
      return await this.#session.play(moves);
    } catch (error) {
      refuse(explain(error));
      return false;
    }
  }

  /** @param {{moves: string[], seat: number, data?: unknown}} trial */
  showTrial({ moves, seat, data }) {
    if (this.#study.mode === "closed" && !this.#session.canPlay)
      this.shell.board.showTrial?.(moves, seat, data);
  }

  /** @param {{steps: Step[], notes: Note[]}} news */
  update(news) {
    const { view, canPlay } = this.#session;
    const { playerNames } = this;
    const { ui } = this.shell;
    const lines = linesOf(ui, news, playerNames, view);
    for (const line of lines.slice(-MOST_SPOKEN_LINES)) announce(line.text);
    const notes = news.notes.filter((note) => NOTES_WORTH_A_TOAST.includes(note.type));
    const remark = linesOf(ui, { steps: [], notes }, playerNames, view).at(-1);
    if (remark) toast(remark.text, { isSilent: true });

    if (this.#askedBackAt === view.version && !view.takeback) toast(t("notice.takeback.dropped"));
    this.#askedBackAt =
      view.takeback && this.#session.seats.includes(view.takeback.seat) ? view.version : null;

    if (view.rematch && !this.#knowsOfRematch) toast(t("result.rematch.laid"));
    this.#knowsOfRematch = Boolean(view.rematch);

    if (!view.is_over) this.#result = "pending";
    else if (this.#result === "pending") this.#conclude();
    this.draw(news.steps.length <= MOST_ANIMATED_STEPS ? news.steps : []);

    const called = canPlay ? view.to_move : null;
    if (called !== null && called !== this.#called) {
      const { title, text } = this.#status(playerNames);
      announce(`${title}. ${text}`);
      if (news.steps.length > 0 && playerNames.you !== null) sound("turn", { delay: 350 });
    }
    this.#called = called;
  }

  #conclude() {
    this.#result = "landing";
    announce(outcome(this.#session.view, this.playerNames));
    const reveal = () => {
      if (this.signal.aborted || !this.#session.view.is_over) return;
      sound("win");
      if (this.#result === "landing") this.#showResult(this.shell.board.isLingering?.() ? "away" : "open");
    };
    setTimeout(reveal, reducedMotion() ? 0 : RESULT_DELAY_MS);
  }

  /** @param {"open" | "away"} state */
  #showResult(state) {
    this.#result = state;
    this.draw();
    const result = this.shell.element.querySelector(".result");
    if (result instanceof HTMLElement && !document.querySelector("dialog"))
      result.focus({ preventScroll: true });
  }

  /** @param {PlayerNames} playerNames */
  #status(playerNames) {
    const { view, canPlay } = this.#session;
    const seat = view.to_move;
    if (seat === null) return { title: t("status.over"), text: outcome(view, playerNames) };
    const name = shortName(playerNames.names[seat]);
    if (view.is_paused) return { title: t("status.paused"), text: "" };
    if (view.seats[seat].is_open) return { title: t("status.open_seat"), seat, text: "" };
    // A prompt gives orders, so those who wait read the last move in its place.
    const text = canPlay ? this.shell.ui.prompt(view, playerNames) : this.#lastMove(playerNames);
    if (canPlay)
      return {
        title: t(playerNames.you === null ? "status.named_turn" : "status.your_turn", { name }),
        seat,
        text,
      };
    return { title: t(view.seats[seat].bot ? "status.thinking" : "status.their_turn", { name }), seat, text };
  }

  /** @param {PlayerNames} playerNames */
  #lastMove(playerNames) {
    const { steps, view } = this.#session;
    const lines = linesOf(this.shell.ui, { steps: steps.slice(-2), notes: [] }, playerNames, view);
    return lines.findLast((line) => line.kind === "move")?.text ?? "";
  }

  /** @param {Step[]} [moved] The moves to animate. */
  draw(moved = []) {
    const session = this.#session;
    const { view, canPlay, seats, presence } = session;
    const { playerNames } = this;
    const status = this.#status(playerNames);
    this.#setTitle(canPlay ? `● ${status.title} · ${gameTitle(view.game)}` : gameTitle(view.game));
    const notice = noticeFor(session, playerNames.names);
    if (this.#study.mode !== "closed") {
      this.#study.show(playerNames, { notice });
      return;
    }
    const isAllHere = view.seats.every((seat, index) => seat.bot || seats.includes(index));
    this.shell.show({
      view,
      change: {
        events: moved.flatMap((step) => step.events),
        canPlay: canPlay && !session.isRetrying,
        mode: "live",
        playerNames,
      },
      status,
      lines: linesOf(this.shell.ui, session, playerNames, view),
      present: isAllHere ? null : presence?.seats,
      notice,
      report: view.is_over && this.#result !== "landing" && this.#resultReport(playerNames),
      tools: this.#tools(),
    });
  }

  /** @param {PlayerNames} playerNames */
  #resultReport(playerNames) {
    const session = this.#session;
    const { view } = session;
    const mayRematch = !view.class_id && (session.seats.length > 0 || session.isOwner || view.rematch);
    const actions = html(
      "div",
      { class: "result-actions" },
      mayRematch &&
        button(t(view.rematch ? "result.join_rematch" : "result.rematch"), () => rematch(session), {
          look: "primary large",
          "data-key": "rematch",
        }),
      button(t("review.open"), () => this.#study.openReview(), { icon: "hint" }),
      button(t("study.open"), () => this.#study.openHistory(), { icon: "chart" }),
    );
    const look = this.#result === "open" ? "result" : "result is-away";
    const putAway = () => this.#showResult("away");
    return report(look, t("study.result"), putAway, resultContent(this.shell.ui, view, playerNames), actions);
  }

  async #askForHint() {
    const session = this.#session;
    const { to_move, version } = session.view;
    if (this.#hint?.version !== version) this.#hint = await session.act("hint", to_move, { version });
    if (this.#hint?.version !== session.view.version) return;
    this.shell.board.showAdvice({ kind: "hint", moves: this.#hint.moves });
    toast(
      t("table.hint.given", {
        move: this.shell.ui.describeMoves(this.#hint.moves, session.view, this.playerNames),
      }),
    );
  }

  #tools() {
    const session = this.#session;
    const { view, canPlay, seats } = session;
    if (view.is_over)
      return button(t("study.result"), () => this.#showResult("open"), { look: "primary cramped-only" });
    const mayTakeBack = takebackSeat(session) !== null && !view.takeback && !view.is_paused;
    return [
      seats.length === 0 && html("p", { class: "watching muted" }, icon("eye"), t("table.watching")),
      view.hints &&
        seats.length > 0 &&
        button(t("table.hint"), () => this.#askForHint(), { icon: "hint", look: "tool", disabled: !canPlay }),
      seats.length > 0 &&
        button(t("table.takeback"), () => askTakeback(session), {
          icon: "undo",
          look: "tool",
          disabled: !mayTakeBack,
        }),
      button(t("study.open"), () => this.#study.openHistory(), { icon: "chart", look: "tool roomy-only" }),
    ];
  }

  /** @returns {(MenuEntry | false)[]} */
  #menu() {
    const session = this.#session;
    const study = this.#study;
    const { view } = session;
    const active = session.seats.filter((seat) => !view.seats[seat].has_resigned);
    const resigner = active.find((seat) => seat === view.to_move) ?? active[0];
    const remove = async () => {
      if (await removeTable(session.id)) location.hash = this.#home;
    };
    const isFree = !view.class_id;
    const mayStudy = isFree || view.is_over;
    return [
      { label: t("study.open"), icon: "chart", run: () => study.openHistory() },
      mayStudy && { label: t("review.open"), icon: "hint", run: () => study.openReview() },
      isFree && { label: t("lobby.invite"), icon: "share", run: () => openInvitation(session) },
      ...this.#moreMenu(),
      isFree && { label: t("seats.title"), icon: "person", run: () => openSeats(session) },
      mayStudy && {
        label: t("table.download"),
        icon: "download",
        run: async () => downloadRecord(await session.record()),
      },
      isFree &&
        study.mode !== "closed" &&
        view.is_over &&
        study.ply < view.ply && {
          label: t("record.play_on"),
          icon: "play",
          run: async () => playOn(await session.record(), study.ply),
        },
      isFree &&
        !view.is_over &&
        resigner !== undefined && {
          label: t("resign.title"),
          icon: "flag",
          run: () => resign(session, resigner),
          isGrave: true,
        },
      isFree && session.isOwner && { label: t("delete.title"), icon: "trash", run: remove, isGrave: true },
    ];
  }
}
