// A record opened from a file: to step through, to review, or to play on from.

/** @import {Note, PageContext, Step, View} from "../lib/types.js" */
import { Refusal, request } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { gameTitle, loadGame } from "../lib/games.js";
import { seatNames } from "../lib/names.js";
import { load } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { playOn } from "../table/actions.js";
import { linesOf } from "../table/log.js";
import { outcome, resultContent } from "../table/result.js";
import { report, TableShell } from "../table/shell.js";
import { Study } from "../table/study.js";

/**
 * @param {object} record
 * @param {number} last The record's last ply.
 */
async function fetchScenes(record, last) {
  /** @type {Step[]} */
  const steps = [];
  while (steps.length <= last) {
    const answer = await request("POST", "ui/replay", {
      body: { record, since: steps.length, scenes: true },
    });
    steps.push(...answer.steps);
  }
  return steps;
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { setTitle, signal }) {
  /** @type {any} */
  const record = load("record", null);
  if (!record) throw new Refusal("no_record_open", {}, 404);
  /** @type {{view: View, steps: Step[], notes: Note[]}} */
  const { view, steps, notes } = await request("POST", "ui/replay", { body: { record }, signal });
  const ui = await (await loadGame(view.game)).ui();
  signal.throwIfAborted();
  let isReportAway = false;

  const playFrom = () => playOn(record, study.mode === "closed" ? view.ply : study.ply);
  const mayPlayOn = () => !view.is_over || (study.mode !== "closed" && study.ply < view.ply);
  const shell = new TableShell(host, {
    game: view.game,
    ui,
    signal,
    menu: () => [
      { label: t("study.open"), icon: "chart", run: () => study.openHistory() },
      { label: t("review.open"), icon: "hint", run: () => study.openReview() },
      mayPlayOn() && { label: t("record.play_on"), icon: "play", run: playFrom },
    ],
  });
  const history = {
    view,
    notes,
    scenes: () => fetchScenes(record, view.ply),
    review: () => request("POST", "ui/review", { body: { record }, signal }),
  };
  const study = new Study(shell, history, draw, signal);

  /** @param {boolean} isAway */
  const moveReport = (isAway) => () => {
    isReportAway = isAway;
    draw();
  };

  function draw() {
    if (signal.aborted) return;
    const playerNames = { names: seatNames(view.seats), you: null };
    const playButton = button(t("record.play_on"), playFrom, {
      icon: "play",
      look: "primary",
      disabled: !mayPlayOn(),
    });
    setTitle(`${t("record.title")} · ${gameTitle(view.game)}`);
    if (study.mode !== "closed") {
      study.show(playerNames, {
        tools: study.mode === "history" && html("div", { class: "roomy-only" }, playButton),
      });
      return;
    }
    const looks = html(
      "div",
      { class: "result-actions" },
      !view.is_over && playButton,
      button(t("review.open"), () => study.openReview(), { icon: "hint" }),
      button(t("study.open"), () => study.openHistory(), { icon: "chart" }),
    );
    const look = isReportAway ? "result is-away" : "result";
    shell.show({
      view,
      change: { events: [], canPlay: false, mode: "history", playerNames },
      status: {
        title: t("record.title"),
        text: view.is_over ? outcome(view, playerNames) : t("record.unfinished"),
      },
      lines: linesOf(ui, { steps, notes }, playerNames, view),
      ...(view.is_over
        ? {
            report: report(
              look,
              t("study.result"),
              moveReport(true),
              resultContent(ui, view, playerNames),
              looks,
            ),
            tools: button(t("study.result"), moveReport(false), { look: "primary cramped-only" }),
          }
        : { panel: looks }),
    });
  }

  draw();
  return { relabel: draw };
}
