// A pupil's race: threading the puzzle, then the ranking and the best string.

import { bestString } from "../../../pin/pages/results.js";
import { ThreadingBoard } from "../../../pin/pages/threading-board.js";
import { html, keep, render } from "../../lib/dom.js";
import { loadGame } from "../../lib/games.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {Attempt, PupilsRace, RaceOutcome} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { announce } from "../../ui/announce.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { countdown } from "../clock.js";
import { raceRanking } from "../parts.js";
import { homeworkLink, notMeButton } from "./identity.js";

/**
 * @param {RaceOutcome} race
 * @param {number} you
 */
function standing(race, you) {
  const rank = 1 + race.ranking.findIndex(({ pupil }) => pupil === you);
  if (rank === 0) return t("class.race.best", { count: race.best });
  return t(rank === 1 ? "class.race.you_win" : "class.race.your_rank", { rank, total: race.ranking.length });
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {number} you The pupil's id.
 * @param {PupilsRace} first
 */
export async function openRace(host, session, { setTitle, signal }, you, { number, puzzle }) {
  // For PIN's style sheets.
  await (await loadGame("pin")).ui();
  signal.throwIfAborted();
  /** @type {Attempt | null} The string just handed in, while it is on show. */
  let tried = null;
  let showing = "";
  const board = new ThreadingBoard(/** @type {any} */ (puzzle), async (string, score) => {
    await session.act("string", { number, string });
    tried = { string, score };
    if (!signal.aborted) update();
  });

  /** @param {RaceOutcome} race @param {Attempt | null} best @param {boolean} isNew */
  function showRanking(race, best, isNew) {
    const open = () => openDialog({ title: t("class.race.ranking"), body: raceRanking(race, you) });
    const own = best ? [{ key: "yours", label: t("pin.result.yours"), ...best }] : [];
    board.showStrings([...own, bestString(race)], {
      start: isNew ? { key: "best", isCounted: true } : undefined,
      headline: standing(race, you),
      buttons: [button(t("class.race.ranking"), open, { icon: "chart", look: "primary" })],
    });
    if (isNew) announce(standing(race, you));
  }

  /** @param {Attempt} attempt @param {Attempt | null} best @param {boolean} isNew */
  function showAttempt(attempt, best, isNew) {
    const again = () => {
      tried = null;
      update();
    };
    const isKept = attempt.score >= (best?.score ?? 0);
    const headline = t(isKept ? "class.race.received" : "class.race.not_better", { count: attempt.score });
    board.showStrings([{ key: "yours", label: t("pin.result.yours"), ...attempt }], {
      start: isNew ? { key: "yours", isCounted: true } : undefined,
      headline,
      buttons: [button(t("class.race.again"), again, { look: "primary", "data-main-action": true })],
    });
    if (isNew) announce(headline);
  }

  function update({ isForced = false } = {}) {
    const { view } = session;
    if (view.role !== "pupil" || view.activity?.kind !== "race") return;
    const race = view.activity;
    const best = race.own && t("class.race.your_best", { count: race.own.score });
    const who = session.isOffline ? t("notice.offline") : [view.you.name, best].filter(Boolean).join(" · ");
    setTitle(t("class.race"));
    render(
      board.head,
      html(
        "div",
        { class: "pin-title class-race-title" },
        html("h1", null, t("class.race")),
        html(
          "p",
          { class: "class-race-name" },
          html("span", { class: "class-name" }, who),
          homeworkLink(view),
          notMeButton(session),
        ),
      ),
      countdown(view),
    );
    const wanted = race.outcome ? "ranking" : tried ? "attempt" : "thread";
    const isNew = wanted !== showing;
    showing = wanted;
    // A string in the hand is left alone when only the clock has changed.
    if (race.outcome) showRanking(race.outcome, race.own, isNew);
    else if (tried) showAttempt(tried, race.own, isNew);
    else if (isNew || isForced) board.thread(`race ${view.id} ${number} ${you}`);
  }

  document.body.className = "fills";
  render(host, keep(board.element));
  signal.addEventListener("abort", () => board.destroy());
  return { update, relabel: () => update({ isForced: true }) };
}
