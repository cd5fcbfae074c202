// A game's lesson, played on the real board under the real rules. The server replays it and stores nothing.

import { Refusal, request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gameTitle, loadGame, offerOf } from "../lib/games.js";
import { reducedMotion } from "../lib/motion.js";
import { sound } from "../lib/sound.js";
import { explain, t } from "../lib/text.js";
import { linesOf } from "../table/log.js";
import { TableShell } from "../table/shell.js";
import { announce, refuse, withdrawRefusal } from "../ui/announce.js";
import { button, guard } from "../ui/controls.js";
import { ownName } from "../ui/seats.js";
import { askForLevel } from "./bot-game.js";

/** @import {GameEvent, GameUi, PageContext, Step, Tutorial, View} from "../lib/types.js" */

/** Between the moves that are played for the learner. */
const PAUSE_MS = 800;

/** @typedef {{moves: string[], view: View, steps: Step[]}} Outcome */

/**
 * What some moves lead to. Names are left out, so that the static site can answer the first request from a file.
 * @param {string} game
 * @param {Tutorial} script
 * @param {string[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
async function outcomeOf(game, script, moves, signal) {
  const players = ["", ...script.rivals.map(() => "")];
  const record = { format: 1, game, players, ...script.start, moves };
  return { moves, ...(await request("POST ui/replay", { record }, { signal })) };
}

class Lesson {
  index = 0;
  /** Moves are being played or checked, and the learner must wait. */
  isBusy = false;

  /**
   * @param {HTMLElement} host
   * @param {{ui: GameUi, script: Tutorial, opening: Outcome}} parts
   * @param {Pick<PageContext, "setTitle" | "signal">} context
   */
  constructor(host, { ui, script, opening }, context) {
    this.game = opening.view.game;
    this.script = script;
    this.context = context;
    this.seat = script.seat ?? 0;
    this.current = opening;
    this.shell = new TableShell(host, {
      game: this.game,
      ui,
      signal: context.signal,
      actions: { play: (moves) => this.play(moves), signal: (name) => this.onSignal(name) },
    });
  }

  get step() {
    return this.script.steps.at(this.index);
  }

  get names() {
    const names = this.script.rivals.map((key) => t(key));
    names.splice(this.seat, 0, ownName() || t("learn.apprentice"));
    return names;
  }

  /**
   * What further moves would lead to.
   * @param {string[]} more
   */
  tryMoves(more) {
    return outcomeOf(this.game, this.script, [...this.current.moves, ...more], this.context.signal);
  }

  /**
   * @param {Outcome} outcome
   * @returns {GameEvent[]} What is new.
   */
  adopt(outcome) {
    const fresh = outcome.steps.slice(this.current.steps.length);
    this.current = outcome;
    return fresh.flatMap((step) => step.events);
  }

  /**
   * Opens a step, and plays the moves that lead into it.
   * @param {number} index
   * @param {GameEvent[]} [events] Of the move that ended the step before.
   */
  async enter(index, events = []) {
    this.isBusy = true;
    try {
      // Fetched first, so that a lost connection leaves the lesson at a step that can be tried again.
      const before = this.script.steps.at(index)?.before ?? [];
      const outcomes = await Promise.all(before.map((_, count) => this.tryMoves(before.slice(0, count + 1))));
      this.index = index;
      withdrawRefusal();
      this.draw(events);
      announce(this.text());
      for (const [count, outcome] of outcomes.entries()) {
        const mustWait = (count > 0 || events.length > 0) && !reducedMotion();
        if (mustWait) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        this.draw(this.adopt(outcome));
      }
    } finally {
      this.isBusy = false;
      this.draw();
    }
    if (!this.step) sound("win");
    if (index > 0 && !this.step?.accept && !this.step?.signal) this.shell.focus(".tutorial .primary");
  }

  /** @param {string[]} moves */
  async play(moves) {
    const { step } = this;
    if (this.isBusy || !step) return false;
    const known = this.current;
    this.isBusy = true;
    try {
      const outcome = await this.tryMoves(moves);
      if (!step.accept?.(moves, outcome.view)) {
        refuse(t(step.retry ?? "learn.retry"));
        return false;
      }
      await this.enter(this.index + 1, this.adopt(outcome));
      return true;
    } catch (error) {
      this.adopt(known);
      if (!this.context.signal.aborted) refuse(explain(error));
      return false;
    } finally {
      this.isBusy = false;
      this.draw();
    }
  }

  /** @param {string} name */
  onSignal(name) {
    // Left to the next task, because the board is still handling the gesture that it reports.
    if (!this.isBusy && this.step?.signal === name) {
      this.isBusy = true;
      setTimeout(guard(() => this.enter(this.index + 1)));
    }
  }

  text() {
    return t(this.step?.text ?? "learn.done");
  }

  buttons() {
    const { step, isBusy } = this;
    if (!step) {
      return [
        button(t("home.play_friends"), `#/new/${this.game}`),
        button(t("home.play_bot"), () => askForLevel(offerOf(this.game)), { look: "primary" }),
      ];
    }
    const state = { "aria-disabled": isBusy, "data-key": "onward" };
    const next = () => this.isBusy || this.enter(this.index + 1);
    if (step.accept) return button(t("learn.show_me"), () => this.play(step.show ?? []), state);
    if (step.signal && step.show) {
      const moves = step.show;
      const perform = () =>
        this.isBusy || this.shell.board.showAdvice({ kind: "tutorial", moves, perform: true });
      return button(t("learn.show_me"), perform, state);
    }
    if (step.signal) return button(t("learn.skip"), next, state);
    return button(t("learn.next"), next, { look: "primary", ...state });
  }

  card() {
    const { steps } = this.script;
    const dots = steps.map((_, index) => html("i", { class: index <= this.index ? "is-set" : null }));
    return html(
      "section.tutorial.stack",
      { "data-step": this.index, "aria-busy": this.isBusy, "aria-label": t("learn.title") },
      html("p", this.text()),
      html("div.tutorial-foot.row.actions", this.step && html("span.gauge", dots), this.buttons()),
    );
  }

  /** @param {GameEvent[]} [events] */
  draw(events = []) {
    if (this.context.signal.aborted) return;
    const { shell, step, names, seat } = this;
    const playerNames = { names, you: seat };
    const seats = this.current.view.seats.map((each, number) => ({ ...each, name: names[number] }));
    const holders = this.current.view.holders.map((holder) => ({ ...holder, name: names[holder.seat] }));
    const view = { ...this.current.view, seats, holders };
    const canPlay = !this.isBusy && Boolean(step?.accept || step?.signal);
    const count = this.script.steps.length;
    const title = step ? t("learn.step", { step: this.index + 1, count }) : t("learn.bravo");
    this.context.setTitle(`${t("learn.title")} · ${gameTitle(this.game)}`);
    shell.show({
      view,
      change: { events, canPlay, mode: "tutorial", playerNames },
      you: seat,
      status: { title, text: canPlay ? shell.ui.prompt(view, playerNames) : "" },
      lines: linesOf(shell.ui, view, { steps: this.current.steps, notes: [] }, seat),
      panel: this.card(),
    });
    shell.board.showAdvice(step?.show && !this.isBusy ? { kind: "tutorial", moves: step.show } : null);
    for (const lit of shell.element.querySelectorAll(".spotlit")) lit.classList.remove("spotlit");
    if (!step?.spotlight || this.isBusy) return;
    for (const target of shell.element.querySelectorAll(step.spotlight)) target.classList.add("spotlit");
  }
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [name] = context.path;
  const game = await loadGame(name);
  const [ui, script] = await Promise.all([game.ui(), game.tutorial?.()]);
  if (!script) throw new Refusal("no_tutorial", { game: name }, 404);
  const opening = await outcomeOf(name, script, script.start.moves ?? [], context.signal);
  const lesson = new Lesson(host, { ui, script, opening }, context);
  await lesson.enter(0);
  return { relabel: () => lesson.draw() };
}
