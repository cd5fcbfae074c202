// Looking back at a game: stepping through it over a graph of the scores, and reviewing its decisions.

import { request } from "../lib/api.js";
import { html, svg } from "../lib/dom.js";
import { offers } from "../lib/games.js";
import { askTable } from "../lib/keyring.js";
import { number, t } from "../lib/text.js";
import { announce } from "../ui/announce.js";
import { button, guard } from "../ui/controls.js";
import { emblem, shortNames } from "../ui/seats.js";
import { Scenes, takenBackTo } from "./history.js";
import { namesAt } from "./holders.js";
import { linesOf } from "./log.js";
import {
  costSentence,
  findingsOf,
  firstToAdvise,
  reviewContent,
  reviewUnderWay,
  tipSentences,
} from "./review.js";
import { report } from "./shell.js";

/** @import {Finding, Progress, Review} from "fildefer/tables" */
/** @import {GameEvent, Holder, Note, PlayerNames, Step, View} from "../lib/types.js" */
/** @import {Source} from "./history.js" */
/** @import {MenuEntry, Showing, TableShell} from "./shell.js" */

/** Lines differ by dash as well as by colour. */
const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "1 5"];

/**
 * @param {Step[]} steps
 * @param {number} ply The moment shown.
 * @param {string[]} names
 * @param {(ply: number) => void} choose
 */
function scoreGraph(steps, ply, names, choose) {
  const last = steps.length - 1;
  const highest = steps.reduce((most, step) => Math.max(most, ...step.scores), 10);
  const top = Math.ceil(highest / 10) * 10;
  const lines = names.map((_, seat) =>
    svg("path", {
      class: `seat-${seat}`,
      "stroke-dasharray": DASHES[seat],
      d: `M${steps.map((step) => `${step.ply} ${top - step.scores[seat]}`).join("L")}`,
    }),
  );
  const { scores } = steps[ply];
  const markers = scores.map((score, seat) => {
    const marker = emblem(seat);
    marker.style.bottom = `${(100 * score) / top}%`;
    return marker;
  });
  const standings = names.map((name, seat) => `${name} ${number(scores[seat])}`).join(", ");
  return html(
    "div.graph",
    html(
      "div.graph-plot",
      { "aria-hidden": true },
      html("span.graph-scale", t("common.points", { count: top })),
      svg("svg", { viewBox: `0 0 ${Math.max(1, last)} ${top}`, preserveAspectRatio: "none" }, lines),
      html("div.graph-cursor", { style: { left: `${(100 * ply) / Math.max(1, last)}%` } }, markers),
    ),
    html("input", {
      type: "range",
      min: 0,
      max: last,
      value: ply,
      "aria-label": t("study.slider"),
      "aria-valuetext": `${t("study.move", { ply, last })}. ${standings}`,
      oninput: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
        choose(event.currentTarget.valueAsNumber),
    }),
  );
}

/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };
/** As a ply: the latest position, whatever it becomes. */
const LATEST = Number.POSITIVE_INFINITY;

/**
 * @param {string} key
 * @param {string} icon
 * @param {boolean} isPossible
 * @param {() => unknown} action
 * @param {string} [look]
 */
function arrow(key, icon, isPossible, action, look = "") {
  return button(t(key), () => isPossible && action(), {
    icon,
    look: `icon-only ${look}`,
    "aria-disabled": !isPossible,
    "data-repeats": true,
  });
}

export class Study {
  /** @type {"closed" | "history" | "review"} */
  mode = "closed";
  #shownPly = LATEST;
  /** Differs from the ply shown while its scene is being fetched. */
  #wantedPly = LATEST;
  /** @type {GameEvent[]} */
  #unshownEvents = [];
  /** @type {{version: number, review: Review} | null} */
  #reviewed = null;
  /** @type {Progress} */
  #progress = { progress: 0 };
  #reviewing = new AbortController();
  /** @type {Finding | null} */
  #finding = null;
  /** @type {Holder} Whose review is shown. */
  #mover;
  /** @type {Note[]} As last drawn, to notice a takeback. */
  #seenNotes;
  /** @type {{destroy(): void} | undefined} */
  #closeWatcher;
  #shell;
  #game;
  #scenes;
  #redraw;

  /**
   * @param {TableShell} shell
   * @param {Source} game
   * @param {() => void} redraw Calls `show` while the study is open.
   * @param {AbortSignal} signal
   */
  constructor(shell, game, redraw, signal) {
    this.#shell = shell;
    this.#game = game;
    this.#seenNotes = game.notes;
    this.#mover = game.view.holders[0];
    this.#scenes = new Scenes(game);
    this.#redraw = () => signal.aborted || redraw();
    addEventListener("keydown", (event) => this.#stepByKey(event), { signal });
    signal.addEventListener("abort", () => this.#stop());
  }

  /** The ply on the board. */
  get ply() {
    return Math.min(this.#shownPly, this.#game.view.ply);
  }

  /** The ways to look back, for a menu or under a result. @returns {MenuEntry[]} */
  get entries() {
    const { game, class_id, is_over } = this.#game.view;
    const history = { label: t("study.open"), icon: "chart", run: () => this.openHistory() };
    const review = { label: t("review.open"), icon: "hint", run: () => this.openReview() };
    return offers(game, "review") && (is_over || !class_id) ? [history, review] : [history];
  }

  get buttons() {
    return this.entries.toReversed().map(({ label, icon, run }) => button(label, run, { icon }));
  }

  openHistory() {
    this.#open("history");
    this.#redraw();
    this.#shell.focus(".graph input");
  }

  async openReview() {
    this.#open("review");
    this.#mover = firstToAdvise(this.#game.view, this.#game.you);
    await this.#fetchReview();
  }

  close() {
    this.mode = "closed";
    this.#stop();
    this.#shell.board.showAdvice(null);
    this.#redraw();
  }

  #stop() {
    this.#closeWatcher?.destroy();
    this.#reviewing.abort();
  }

  /** @param {"history" | "review"} mode */
  #open(mode) {
    this.#stop();
    this.#followTakebacks();
    this.mode = mode;
    this.#showLatest();
    // Escape, or a phone's Back gesture, then returns to the game rather than leaving the table.
    const { CloseWatcher } = /** @type {{CloseWatcher?: new () => {destroy(): void}}} */ (window);
    this.#closeWatcher = CloseWatcher && Object.assign(new CloseWatcher(), { onclose: () => this.close() });
  }

  #showLatest() {
    this.#finding = null;
    this.#shownPly = LATEST;
    this.#wantedPly = LATEST;
  }

  /** Drops the scenes and the review of moves that have been taken back. */
  #followTakebacks() {
    const ply = takenBackTo(this.#seenNotes, this.#game.notes);
    this.#seenNotes = this.#game.notes;
    if (ply === LATEST) return;
    this.#scenes.forgetAfter(ply);
    if (this.#shownPly > ply || this.mode === "review") this.#showLatest();
    this.#reviewed = null;
    if (this.mode === "review") queueMicrotask(guard(() => this.#fetchReview()));
  }

  /** @param {AbortSignal} signal */
  #pollReview(signal) {
    const { record, view } = this.#game;
    if (record) return request("POST ui/review", { record, progress: true }, { signal });
    return askTable("GET ui/tables/{table_id}/review", view.id, { progress: true }, { signal, timeout: 0 });
  }

  /** Polls until the review is made. The server stops working on it once nobody asks. */
  async #fetchReview() {
    this.#reviewing.abort();
    this.#reviewing = new AbortController();
    const { signal } = this.#reviewing;
    const { version } = this.#game.view;
    if (this.#reviewed?.version !== version) this.#reviewed = null;
    this.#progress = { progress: 0 };
    this.#showLatest();
    this.#redraw();
    this.#shell.focus(".review");
    try {
      while (!this.#reviewed) {
        const answer = await this.#pollReview(signal);
        if ("findings" in answer) await this.#loadFindings(answer, this.#mover);
        if (signal.aborted) return;
        if ("findings" in answer) this.#reviewed = { version, review: answer };
        else this.#progress = { ...answer, progress: Math.max(this.#progress.progress, answer.progress) };
        this.#redraw();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.close();
      throw error;
    }
  }

  /** @param {Review} review @param {Holder} mover */
  #loadFindings(review, mover) {
    return Promise.all(findingsOf(review, mover).map(({ ply }) => this.#scenes.load(ply)));
  }

  /** @param {KeyboardEvent} event */
  #stepByKey(event) {
    // The board and the slider have their own use for the arrows.
    const isTaken = event.target instanceof Element && event.target.closest("input, dialog, .game-area *");
    if (this.mode !== "history" || isTaken || event.altKey || !(event.key in KEY_STEPS)) return;
    event.preventDefault();
    this.#stepBy(KEY_STEPS[event.key]);
  }

  /** @param {number} count */
  #stepBy(count) {
    this.#goTo(Math.min(this.#wantedPly, this.#game.view.ply) + count);
  }

  /**
   * Returns at once, so that quick presses add up while a scene is being fetched.
   * @param {number} ply
   */
  #goTo(ply) {
    const wanted = ply >= this.#game.view.ply ? LATEST : Math.max(0, ply);
    this.#wantedPly = wanted;
    const arrive = async () => {
      try {
        if (wanted !== LATEST && !this.#scenes.has(wanted)) await this.#scenes.load(wanted);
      } finally {
        if (this.#wantedPly === wanted && this.mode === "history") this.#moveTo(wanted);
      }
    };
    guard(arrive)();
  }

  /** @param {number} ply Stays put if its scene could not be fetched. */
  #moveTo(ply) {
    const from = this.ply;
    if (ply === LATEST || this.#scenes.has(ply)) this.#shownPly = ply;
    this.#wantedPly = this.#shownPly;
    this.#unshownEvents = this.ply === from + 1 ? this.#game.steps[this.ply].events : [];
    this.#redraw();
    if (this.ply !== from) announce(this.#shell.statusText);
  }

  /**
   * @param {Partial<Showing>} extras
   * @param {GameEvent[]} [played] What has just happened in a live game, animated if the latest move is shown.
   */
  show(extras, played = []) {
    this.#followTakebacks();
    const { ui, board } = this.#shell;
    const { view: latest, steps, notes, you } = this.#game;
    const { ply } = this;
    const view = this.#scenes.viewAt(ply);
    const playerNames = namesAt(latest, ply + 1, you);
    const sofar = { steps: steps.slice(0, ply + 1), notes: notes.filter((note) => note.ply <= ply) };
    const lines = linesOf(ui, latest, sofar, you);
    const events = this.#shownPly === LATEST ? [...this.#unshownEvents, ...played] : this.#unshownEvents;
    this.#unshownEvents = [];
    const caption = lines.filter((line) => line.ply === ply && line.kind !== "note").map(({ text }) => text);
    this.#shell.show({
      view,
      change: { events, canPlay: false, mode: "history", playerNames },
      you,
      lines,
      ...(this.mode === "history" ? this.#historyParts(caption, playerNames) : this.#reviewParts(view)),
      ...extras,
    });
    const finding = this.#finding;
    board.showAdvice(finding && { kind: "better", moves: finding.better, played: finding.played });
  }

  #closeButton() {
    return button(t(this.#game.view.is_over ? "study.result" : "study.leave"), () => this.close(), {
      icon: "return",
      look: "primary",
      "data-key": "close",
    });
  }

  /** A caption for a move that has no line in the log, such as one step of a longer turn. */
  #describeStep() {
    const { view, steps, you } = this.#game;
    const { ply, move, seat } = steps[this.ply];
    if (!move || seat === null) return "";
    const playerNames = namesAt(view, ply, you);
    const before = this.#scenes.viewAt(this.#scenes.has(ply - 1) ? ply - 1 : ply);
    const words = this.#shell.ui.describeMoves([move], before, playerNames);
    return t("study.deed", { name: playerNames.names[seat], move: words });
  }

  /**
   * @param {string[]} caption
   * @param {PlayerNames} playerNames
   */
  #historyParts(caption, { names }) {
    const { ply } = this;
    const last = this.#game.view.ply;
    const stepper = html(
      "div.stepper.buttons",
      arrow("study.first", "first", ply > 0, () => this.#goTo(0), "far"),
      arrow("study.previous", "back", ply > 0, () => this.#stepBy(-1)),
      arrow("study.next", "next", ply < last, () => this.#stepBy(1)),
      arrow("study.last", "last", ply < last, () => this.#goTo(last), "far"),
      this.#closeButton(),
    );
    const graph = scoreGraph(this.#game.steps, ply, names, (chosen) => this.#goTo(chosen));
    return {
      status: {
        title: ply ? t("study.move", { ply, last }) : t("study.start"),
        text: caption.join(" ") || this.#describeStep(),
      },
      panel: html("div.history.stack", graph, stepper),
    };
  }

  /** @param {Finding} finding */
  #examine(finding) {
    this.#finding = finding;
    this.#shownPly = finding.ply;
    this.#redraw();
    const position = this.#scenes.viewAt(finding.ply);
    const playerNames = namesAt(this.#game.view, finding.ply + 1, this.#game.you);
    const turns = /** @type {const} */ (["played", "better"]).map((side) =>
      t(`review.${side}`, { move: this.#shell.ui.describeMoves(finding[side], position, playerNames) }),
    );
    announce([...turns, costSentence(finding)].join(" "));
  }

  #showAdvice() {
    this.#showLatest();
    this.#redraw();
  }

  #reviewContent() {
    if (!this.#reviewed) return reviewUnderWay(this.#progress);
    const { review, version } = this.#reviewed;
    const { view } = this.#game;
    return reviewContent(review, view, {
      mover: this.#mover,
      chooseMover: async (mover) => {
        await this.#loadFindings(review, mover);
        this.#mover = mover;
        this.#showAdvice();
      },
      current: this.#finding,
      examine: (finding) => this.#examine(finding),
      sketch: (finding) => this.#shell.ui.sketch?.(finding, this.#scenes.viewAt(finding.ply)),
      update: version === view.version ? null : () => this.#fetchReview(),
    });
  }

  /** @param {View} view The position on the board. */
  #reviewParts(view) {
    const finding = this.#finding;
    const findings = this.#reviewed ? findingsOf(this.#reviewed.review, this.#mover) : [];
    const index = finding ? findings.indexOf(finding) : -1;
    const stepper = html(
      "div.stepper.buttons",
      button(t("review.advice"), () => this.#showAdvice(), { icon: "hint", look: "cramped-only" }),
      arrow("review.previous", "back", index > 0, () => this.#examine(findings[index - 1])),
      arrow("review.next", "next", index < findings.length - 1, () => this.#examine(findings[index + 1])),
      this.#closeButton(),
    );
    const [advice, here] = finding ? tipSentences(finding) : [];
    const tip = html("p.tip.compact.scrolls", { tabindex: 0 }, html("b", advice), " ", here);
    const closing = { putAway: () => this.close(), awayLabel: t("common.close") };
    return {
      status: finding
        ? { title: shortNames(view.seats)[finding.seat], seat: finding.seat, text: costSentence(finding) }
        : { title: t("review.title") },
      report: report(
        { kind: "review", label: t("review.title"), isAway: finding !== null, ...closing },
        this.#reviewContent(),
      ),
      panel: html("div.history.stack", finding && tip, stepper),
    };
  }
}
