// Looking back at a game: stepping through it, and reviewing its decisions on the board.

/** @import {PlayerNames, GameEvent, Note, Step, View} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {TableShell} from "./shell.js" */
/** @import {Finding, Review} from "./review.js" */
import { announce } from "../lib/announce.js";
import { button } from "../lib/controls.js";
import { fill, html } from "../lib/dom.js";
import { language, t } from "../lib/text.js";
import { scoreGraph } from "./graph.js";
import { linesOf } from "./log.js";
import { comparison, cost, costliest, reviewContent } from "./review.js";
import { report, roundLabel } from "./shell.js";

/**
 * A game that can be looked back at: a live table or a record.
 * @typedef {object} History
 * @property {View} view Its latest position.
 * @property {Note[]} notes
 * @property {() => Promise<Step[]>} scenes
 * @property {() => Promise<Review>} review
 */

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Study {
  /** @type {"closed" | "history" | "review"} */
  mode = "closed";
  ply = 0;
  /** @type {Step[]} */
  #steps = [];
  #version = -1;
  /** @type {GameEvent[]} */
  #unshownEvents = [];
  /** @type {{version: number, review: Review} | null} */
  #reviewed = null;
  /** @type {Finding | null} */
  #finding = null;
  #isReportAway = false;
  /** @type {{destroy(): void} | undefined} */
  #wayBack;
  /** @type {(ReturnType<typeof scoreGraph> & {steps: Step[], language: string}) | null} */
  #graph = null;
  #stepButtons = html("div", { class: "stepper" });
  #historyPanel = html("div", { class: "history" });
  #shell;
  #game;
  #redraw;

  /**
   * @param {TableShell} shell
   * @param {History} game
   * @param {() => void} redraw Calls `show` while the study is open.
   * @param {AbortSignal} signal
   */
  constructor(shell, game, redraw, signal) {
    this.#shell = shell;
    this.#game = game;
    this.#redraw = redraw;
    addEventListener("keydown", (event) => this.#stepByKey(event), { signal });
    signal.addEventListener("abort", () => this.#wayBack?.destroy());
  }

  /**
   * Escape, or a phone's Back gesture, then returns to the game rather than leaving the table.
   * @param {"history" | "review"} mode
   */
  #open(mode) {
    this.mode = mode;
    this.#finding = null;
    this.#wayBack?.destroy();
    const { CloseWatcher } = /** @type {any} */ (window);
    this.#wayBack = CloseWatcher && Object.assign(new CloseWatcher(), { onclose: () => this.close() });
  }

  async #load() {
    const { version } = this.#game.view;
    if (version === this.#version) return;
    this.#steps = await this.#game.scenes();
    this.#version = version;
  }

  /** @param {number} [ply] */
  async openHistory(ply = Number.POSITIVE_INFINITY) {
    await this.#load();
    this.#open("history");
    this.ply = Math.min(ply, this.#steps.length - 1);
    this.#redraw();
    this.#historyPanel.querySelector("input")?.focus();
  }

  async openReview() {
    await this.#load();
    const version = this.#version;
    if (this.#reviewed?.version !== version) this.#reviewed = null;
    this.#open("review");
    this.#isReportAway = false;
    this.ply = this.#steps.length - 1;
    this.#redraw();
    try {
      this.#reviewed ??= { version, review: await this.#game.review() };
    } catch (error) {
      if (this.mode === "review") this.close();
      throw error;
    }
    if (this.mode !== "review") return;
    this.#redraw();
    /** @type {HTMLElement | null} */ (this.#shell.element.querySelector(".review"))?.focus();
  }

  close() {
    this.mode = "closed";
    this.#wayBack?.destroy();
    this.#shell.board.showAdvice(null);
    this.#redraw();
  }

  /** @param {KeyboardEvent} event */
  #stepByKey(event) {
    // The board and the slider have their own use for the arrows.
    const isTaken = event.target instanceof Element && event.target.closest("input, dialog, .game-area *");
    if (this.mode !== "history" || isTaken || event.altKey || !(event.key in KEY_STEPS)) return;
    event.preventDefault();
    this.#goTo(this.ply + KEY_STEPS[event.key]);
  }

  /** @param {number} ply */
  #goTo(ply) {
    if (ply < 0 || ply >= this.#steps.length || ply === this.ply) return;
    this.#unshownEvents = ply === this.ply + 1 ? this.#steps[ply].events : [];
    this.ply = ply;
    this.#redraw();
    announce(this.#shell.element.querySelector(".status-text")?.textContent ?? "");
  }

  /** @param {Finding} finding */
  #examine(finding) {
    this.#finding = finding;
    this.#isReportAway = true;
    this.ply = finding.ply;
    this.#redraw();
  }

  /**
   * @param {number} ply
   * @returns {View}
   */
  #positionAt(ply) {
    const { view } = this.#game;
    const { scene, scores, to_move = null } = this.#steps[ply];
    const is_over = view.is_over && ply === view.ply;
    const verdicts = view.verdicts?.filter((verdict) => verdict.ply <= ply);
    return {
      ...view,
      ply,
      scene,
      scores,
      to_move,
      is_over,
      winners: is_over ? view.winners : [],
      legal_moves: [],
      verdicts,
    };
  }

  /**
   * @param {PlayerNames} playerNames
   * @param {{notice?: Child, tools?: Child}} extras
   */
  show(playerNames, extras) {
    const { ui, board } = this.#shell;
    const view = this.#positionAt(this.ply);
    const notes = this.#game.notes.filter((note) => note.ply <= this.ply);
    const lines = linesOf(
      ui,
      { steps: this.#steps.slice(0, this.ply + 1), notes },
      playerNames,
      this.#game.view,
    );
    const caption = lines
      .filter((line) => line.ply === this.ply && line.kind !== "note")
      .map((line) => line.text);
    const { move, seat } = this.#steps[this.ply];
    if (caption.length === 0 && move && seat !== null) {
      const deed = ui.describeMoves([move], this.#positionAt(this.ply - 1), playerNames);
      caption.push(t("study.deed", { name: playerNames.names[seat], move: deed }));
    }
    const finding = this.#finding;
    const last = this.#steps.length - 1;
    const status =
      this.mode === "history"
        ? {
            title: this.ply ? t("study.move", { ply: this.ply, last }) : t("study.start"),
            text: caption.join(" "),
          }
        : finding
          ? {
              title: playerNames.names[finding.seat],
              seat: finding.seat,
              text: cost(finding),
            }
          : { title: t("review.title") };
    const events = this.#unshownEvents;
    this.#unshownEvents = [];
    this.#shell.show({
      view,
      change: { events, canPlay: false, mode: "history", playerNames },
      status,
      lines,
      ...(this.mode === "history" ? { panel: this.#history(playerNames) } : this.#review(view, playerNames)),
      ...extras,
    });
    board.showAdvice(finding && { kind: "better", moves: finding.better, played: finding.played });
  }

  /**
   * @param {string} key
   * @param {string} icon
   * @param {boolean} isPossible
   * @param {() => void} action
   * @param {string} [look]
   */
  #arrow(key, icon, isPossible, action, look = "") {
    return button(t(key), () => isPossible && action(), {
      icon,
      look: `icon-only ${look}`,
      "aria-disabled": !isPossible,
    });
  }

  #closeButton() {
    return button(t(this.#game.view.is_over ? "study.result" : "study.leave"), () => this.close(), {
      icon: "return",
      look: "primary",
    });
  }

  /** @param {PlayerNames} playerNames */
  #history({ names }) {
    const steps = this.#steps;
    if (this.#graph?.steps !== steps || this.#graph.language !== language()) {
      this.#graph = { ...scoreGraph(steps, (ply) => this.#goTo(ply)), steps, language: language() };
      fill(this.#historyPanel, this.#graph.element, this.#stepButtons);
    }
    this.#graph.point(this.ply, names);
    const last = steps.length - 1;
    fill(
      this.#stepButtons,
      this.#arrow("study.first", "first", this.ply > 0, () => this.#goTo(0), "far"),
      this.#arrow("study.previous", "back", this.ply > 0, () => this.#goTo(this.ply - 1)),
      this.#arrow("study.next", "next", this.ply < last, () => this.#goTo(this.ply + 1)),
      this.#arrow("study.last", "last", this.ply < last, () => this.#goTo(last), "far"),
      this.#closeButton(),
    );
    return this.#historyPanel;
  }

  /**
   * @param {View} view
   * @param {PlayerNames} playerNames
   */
  #review(view, playerNames) {
    const review = this.#reviewed?.review;
    const finding = this.#finding;
    const findings = review ? costliest(review) : [];
    const index = finding ? findings.indexOf(finding) : -1;
    /** @param {boolean} isAway */
    const moveReport = (isAway) => () => {
      this.#isReportAway = isAway;
      this.#redraw();
    };
    /** @param {Finding} chosen */
    const choose = (chosen) => {
      this.#examine(chosen);
      const words = comparison(this.#shell.ui, chosen, this.#positionAt(chosen.ply), playerNames);
      announce([playerNames.names[chosen.seat], ...words, cost(chosen)].join(" "));
    };
    const content = review
      ? reviewContent(review, {
          names: playerNames.names,
          current: finding,
          summarise: ({ ply, played }) => {
            const position = this.#positionAt(ply);
            return [
              roundLabel(this.#shell.ui, position),
              this.#shell.ui.describeMoves(played, position, playerNames),
            ];
          },
          choose,
        })
      : [
          html("h2", null, t("review.title")),
          html("p", { class: "working", role: "status" }, t("review.working")),
        ];
    const [played, better] = finding ? comparison(this.#shell.ui, finding, view, playerNames) : [];
    return {
      report: report(
        `review${this.#isReportAway ? " is-away" : ""}`,
        t("review.title"),
        moveReport(true),
        content,
      ),
      panel: html(
        "div",
        { class: "history" },
        finding &&
          html(
            "div",
            { class: "comparison" },
            html("p", null, played),
            html("p", { class: "better" }, better),
          ),
        html(
          "div",
          { class: "stepper" },
          button(t("review.all"), moveReport(false), { icon: "log", look: "icon-only cramped-only" }),
          this.#arrow("review.previous", "back", index > 0, () => choose(findings[index - 1])),
          this.#arrow("review.next", "next", index < findings.length - 1, () => choose(findings[index + 1])),
          this.#closeButton(),
        ),
      ),
    };
  }
}
