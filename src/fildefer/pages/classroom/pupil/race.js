// A pupil's race: solving the puzzle, then the ranking and the best answer.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {PupilsRace, RaceOutcome} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { countdown } from "../clock.js";
import { loadPuzzleUi, raceRanking } from "../parts.js";
import { homeworkLink, notMeButton } from "./identity.js";

/** @param {RaceOutcome} outcome @param {number} you */
function standing(outcome, you) {
  const { ranking, best } = outcome;
  const rank = 1 + ranking.findIndex(({ pupil }) => pupil === you);
  const key = ["best", "you_win"][rank] ?? "your_rank";
  const open = () => openDialog({ title: t("class.race.ranking"), body: raceRanking(outcome, you) });
  return {
    headline: t(`class.race.${key}`, { count: best, rank, total: ranking.length }),
    buttons: [button(t("class.race.ranking"), open, { icon: "chart", look: "primary" })],
  };
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {number} you The pupil's id.
 * @param {PupilsRace} race
 */
export async function openRace(host, session, { setTitle, signal }, you, race) {
  const ui = await loadPuzzleUi();
  signal.throwIfAborted();
  document.body.className = "fills";
  let hasEnded = false;
  const board = ui.mount(host, race.puzzle, {
    draft: `race ${session.view.id} ${race.number} ${you}`,
    handIn: (string) => session.act("string", { number: race.number, string }),
    respond: (count) => ({
      headline: t(count >= (race.own?.score ?? 0) ? "class.race.received" : "class.race.not_better", {
        count,
      }),
      buttons: [button(t("class.race.again"), board.tryAgain, { look: "primary", "data-main-action": true })],
    }),
  });

  function update() {
    const { view } = session;
    if (view.role !== "pupil" || view.activity?.kind !== "race") return;
    race = view.activity;
    const { own, outcome } = race;
    const best = own ? ` · ${t("class.race.your_best", { count: own.score })}` : "";
    const who = html("span.class-name", session.isOffline ? t("notice.offline") : view.you.name + best);
    const line = html("p.class-race-name", who, homeworkLink(view), notMeButton(session));
    setTitle(t("class.race"));
    board.showHead(t("class.race"), line, null, countdown(view));
    if (outcome && !hasEnded) board.showBest(outcome, own, () => standing(outcome, you));
    hasEnded = outcome !== null;
  }

  signal.addEventListener("abort", board.destroy);
  return { update, relabel: () => [update(), board.relabel()] };
}
