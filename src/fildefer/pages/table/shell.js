// All that surrounds a board: top bar, players, log and menu. A live game, a tutorial and a record share it.

import { lettering } from "../art/lettering.js";
import { html, keep, render, setAttributes } from "../lib/dom.js";
import { gameTitle } from "../lib/games.js";
import { t } from "../lib/text.js";
import { rivalIntroduction } from "../rivals/cards.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { openRulesDialog } from "../ui/rulebook.js";
import { emblem } from "../ui/seats.js";
import { openSettings } from "../ui/settings.js";
import { namesAt } from "./holders.js";
import { Log } from "./log.js";
import { Players } from "./players.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Change, GameUi, Interval, TableContext, View} from "../lib/types.js" */
/** @import {Line} from "./log.js" */

/**
 * @typedef {object} MenuEntry
 * @property {string} label
 * @property {string} icon
 * @property {() => unknown} run
 * @property {boolean} [isGrave]
 * @property {boolean} [isPressed] For an entry that switches something on and off.
 */

/**
 * @typedef {object} ShellOptions
 * @property {string} game
 * @property {GameUi} ui
 * @property {Partial<TableContext>} [actions]
 * @property {() => (MenuEntry | false)[]} [menu]
 * @property {string} [home] Where the way out leads.
 * @property {AbortSignal} signal
 */

/**
 * All that the shell shows at one moment. A slot that is left out is emptied.
 * @typedef {object} Showing
 * @property {View} view
 * @property {Change} change
 * @property {number | null} [you] The seat played from this browser.
 * @property {{title: string, seat?: number | null, text?: string}} status
 * @property {Line[]} lines
 * @property {number[] | null} [present]
 * @property {Child} [notice] A question or a warning, in place of the tools on a small screen.
 * @property {Child} [report] The result or the review. A small screen can put it away.
 * @property {Child} [panel] Controls that stay in sight beside the board.
 * @property {Child} [tools]
 */

/** In characters: a headline and a round's label that fit one line of a phone together. */
const SHORT_HEADLINE = 32;

export class TableShell {
  /** A slot beside the board that the shell never touches. */
  aside = html("div.table-aside");
  area = html("section.game-area", { tabindex: -1 });
  #exit = html("a.brand.inline.middle", icon("back"), lettering());
  #title = html("div.table-title");
  #headline = html("p.status-title.inline.middle");
  #prompt = html("p.status-text");
  #buttons = html("div.bar-buttons");
  #toasts = html("div.toast-slot", { role: "alert" });
  #notice = html("div.table-notice", { role: "status" });
  #report = html("div.table-report.stack", { "data-covers": true, "data-pressable": true });
  #panel = html("div.table-panel");
  #tools = html("div.table-tools");
  #lastLine = html("button.button.quiet.last-line.cramped-only", { onclick: () => this.#openLog() });
  #players = new Players();
  #log = new Log();
  #logHolder = html("div.table-log.roomy-only.stack", this.#log.element);
  /** @type {string | null} What the board has asked to say in place of the usual prompt. */
  #boardPrompt = null;
  /** @type {Interval | null} */
  #interval = null;
  /** @type {Showing | undefined} */
  #showing;
  #options;

  /**
   * @param {HTMLElement} host
   * @param {ShellOptions} options
   */
  constructor(host, options) {
    this.#options = options;
    this.ui = options.ui;
    const bar = html(
      "div.table-bar.plate",
      this.#exit,
      this.#title,
      html("div.status", this.#headline, this.#prompt),
      this.#buttons,
    );
    this.element = html(
      "div.table",
      bar,
      this.#notice,
      this.#players.element,
      this.area,
      this.aside,
      this.#report,
      this.#panel,
      this.#logHolder,
      html("div.table-foot.row.actions", this.#lastLine, this.#tools),
      this.#toasts,
    );
    // A toast may lie over a button, so a press puts it away.
    this.#toasts.addEventListener("click", () => render(this.#toasts));
    // A press on the dimmed board behind a review puts the review away.
    this.#report.addEventListener("click", ({ target }) => {
      if (target === this.#report) this.#report.querySelector("button")?.click();
    });
    render(host, keep(this.element));
    this.board = options.ui.mount(this.area, {
      tableId: null,
      play: async () => false,
      shareTrial: () => {},
      signal: () => {},
      prompt: (sentence, interval = null) => {
        this.#boardPrompt = sentence;
        this.#interval = interval;
        this.#writeWords();
      },
      seatElement: (seat) => this.#players.panelOf(seat),
      ...options.actions,
    });
    options.signal.addEventListener("abort", () => this.board.destroy());
  }

  /** @param {Showing} showing */
  show(showing) {
    const { view, present = null, you = null } = showing;
    const change = { ...showing.change, namesAt: (/** @type {number} */ ply) => namesAt(view, ply, you) };
    const hadFocus = this.element.contains(document.activeElement);
    if (view.ply !== this.#showing?.view.ply || change.mode !== this.#showing.change.mode)
      this.#boardPrompt = null;
    this.#showing = showing;
    setAttributes(this.element, {
      "data-mode": change.mode,
      "data-ply": view.ply,
      "data-can-play": String(change.canPlay),
      "data-over": String(view.is_over),
    });
    this.#players.update(this.ui, view, change, present);
    // A question that has just come must not be hidden by an earlier toast.
    const hadQuestion = this.#notice.querySelector("button");
    render(this.#notice, showing.notice);
    if (!hadQuestion && this.#notice.querySelector("button")) render(this.#toasts);
    render(this.#report, showing.report);
    render(this.#panel, showing.panel);
    render(this.#tools, showing.tools);
    this.board.update(view, change);
    this.#writeWords();
    if (hadFocus && document.activeElement === document.body) this.area.focus({ preventScroll: true });
  }

  /** The sentence under the headline. */
  get statusText() {
    return this.#prompt.textContent ?? "";
  }

  /**
   * Moves the focus, unless a dialog has it.
   * @param {string} selector
   */
  focus(selector) {
    const target = this.element.querySelector(selector);
    if (target instanceof HTMLElement && !document.querySelector("dialog[open]"))
      target.focus({ preventScroll: true });
  }

  /** @param {string} round */
  #drawBar(round) {
    const { game, home = "#/" } = this.#options;
    setAttributes(this.#exit, { href: home, "aria-label": t("table.leave"), title: t("table.leave") });
    this.area.setAttribute("aria-label", t("table.board"));
    render(
      this.#title,
      html("h1.visually-hidden", gameTitle(game)),
      html("b.game-name.roomy-only", { "aria-hidden": true }, gameTitle(game)),
      html("span.round-label", round),
    );
    render(
      this.#buttons,
      button(t("common.rules"), () => openRulesDialog(game), {
        icon: "book",
        look: "quiet icon-only roomy-only",
      }),
      button(t("table.menu"), () => this.#openMenu(), {
        icon: "menu",
        look: "quiet icon-only",
        "data-key": "menu",
      }),
    );
  }

  /** The bar and the log, which stay with a round that is over for as long as the board does. */
  #writeWords() {
    if (!this.#showing) return;
    const { view, change, status: usual, lines: all } = this.#showing;
    const interval = this.#interval;
    const status = interval?.title ? { title: interval.title, seat: null } : usual;
    const isTold = (/** @type {Line} */ { ply, kind }) =>
      !interval || kind === "note" || ply < interval.ply || (ply === interval.ply && kind !== "heading");
    const lines = all.filter(isTold);
    const round = interval?.round ?? this.ui.roundLabel(view);
    this.#drawBar(round);
    render(
      this.#headline,
      typeof status.seat === "number" && emblem(status.seat),
      html(
        "span.headline",
        { class: status.title.length + round.length <= SHORT_HEADLINE && "is-short" },
        status.title,
      ),
      html("span.round-label", round),
    );
    this.#log.update(lines, rivalIntroduction(view));
    const last = lines.findLast(({ kind }) => kind === "move" || kind === "note") ?? lines.at(-1);
    render(
      this.#lastLine,
      icon("log"),
      html("span", { class: last && "visually-hidden" }, t("table.log")),
      last && html("span.line", last.text),
    );
    render(this.#prompt, (change.mode === "history" ? null : this.#boardPrompt) ?? usual.text);
  }

  #openLog() {
    const dialog = openDialog({ title: t("table.log"), body: this.#log.element, look: "log-dialog" });
    dialog.addEventListener("close", () => this.#logHolder.append(this.#log.element));
  }

  #describeBoard() {
    if (!this.#showing) return;
    const sentences = this.ui.describeBoard(this.#showing.view, this.#showing.change.playerNames);
    openDialog({ title: t("table.in_words"), body: sentences.map((sentence) => html("p", sentence)) });
  }

  #openMenu() {
    // On a small screen, a notice or a panel takes the place of the log's last line.
    const isLogHidden = !this.#lastLine.offsetParent && !this.#logHolder.offsetParent;
    openSettings("table.menu", (close) => {
      /** @type {(MenuEntry | false)[]} */
      const entries = [
        { label: t("common.rules"), icon: "book", run: () => openRulesDialog(this.#options.game) },
        { label: t("table.in_words"), icon: "eye", run: () => this.#describeBoard() },
        isLogHidden && { label: t("table.log"), icon: "log", run: () => this.#openLog() },
        ...(this.#options.menu?.() ?? []),
      ];
      const buttons = entries.map((entry) => {
        if (!entry) return null;
        const run = () => {
          close();
          return entry.run();
        };
        return button(entry.label, run, {
          icon: entry.icon,
          look: entry.isGrave ? "danger" : "",
          "aria-pressed": entry.isPressed,
        });
      });
      return html("div.menu.columns", buttons);
    });
  }
}

/**
 * The result or the review, which a small screen can put away to see the board.
 * @param {{kind: "result" | "review", label: string, isAway: boolean, putAway: () => void, awayLabel?: string}} options
 * @param {Child[]} content
 */
export function report({ kind, label, isAway, putAway, awayLabel = t("table.see_board") }, ...content) {
  return html(
    "section.report.stack.scrolls",
    { class: [kind, isAway && "is-away"], "aria-label": label, tabindex: 0, "data-key": kind },
    button(awayLabel, putAway, { icon: "close", look: "quiet icon-only report-close cramped-only" }),
    content,
  );
}
