// A pupil's race: threading the puzzle, then the ranking and the best string.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { announce } from "../../lib/announce.js";
import { button } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { fill, html, refresh } from "../../lib/dom.js";
import { loadGame } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { bestExhibit } from "../../pin/results.js";
import { ThreadingBoard } from "../../pin/threading-board.js";
import { countdown } from "../clock.js";
import { raceRanking } from "../parts.js";

/** @param {ClassSession} session */
function standing({ view: { activity: race, you } }) {
  const rank = 1 + race.ranking.findIndex((/** @type {{pupil: number}} */ { pupil }) => pupil === you.id);
  if (rank === 0) return t("class.race.best", { count: race.best });
  return t(rank === 1 ? "class.race.you_win" : "class.race.your_rank", { rank, total: race.ranking.length });
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} session
 * @param {PageContext} context
 */
export async function openRace(host, session, { setTitle, signal }) {
  // For PIN's style sheets.
  await (await loadGame("pin")).ui();
  signal.throwIfAborted();
  const { number, puzzle } = session.view.activity;
  /** @type {{string: string, score: number} | null} The string just handed in, while it is on show. */
  let tried = null;
  let showing = "";
  const board = new ThreadingBoard(puzzle, async (string, score) => {
    await session.act("string", { number, string });
    tried = { string, score };
    if (!signal.aborted) update();
  });

  function drawHead() {
    const { activity, you } = session.view;
    const best = activity.own && t("class.race.your_best", { count: activity.own.score });
    setTitle(t("class.race"));
    refresh(
      board.head,
      html(
        "div",
        { class: "pin-title" },
        html("h1", null, t("class.race")),
        html(
          "p",
          null,
          session.isOffline ? t("notice.offline") : [you.name, best].filter(Boolean).join(" · "),
        ),
      ),
      countdown(session.view),
    );
  }

  /** @param {boolean} isNew */
  function showRanking(isNew) {
    const { activity: race, you } = session.view;
    const open = () =>
      openDialog({ title: t("class.race.ranking"), body: raceRanking(session.view.activity, you.id) });
    const own = race.own ? [{ key: "yours", label: t("pin.result.yours"), ...race.own }] : [];
    board.exhibit([...own, bestExhibit(race)], {
      start: isNew ? { key: "best", isCounted: true } : undefined,
      headline: standing(session),
      buttons: [button(t("class.race.ranking"), open, { icon: "chart", look: "primary" })],
    });
    if (isNew) announce(standing(session));
  }

  /** @param {{string: string, score: number}} attempt @param {boolean} isNew */
  function showAttempt(attempt, isNew) {
    const again = () => {
      tried = null;
      update();
    };
    const isKept = attempt.score >= session.view.activity.own?.score;
    const headline = t(isKept ? "class.race.received" : "class.race.not_better", { count: attempt.score });
    board.exhibit([{ key: "yours", label: t("pin.result.yours"), ...attempt }], {
      start: isNew ? { key: "yours", isCounted: true } : undefined,
      headline,
      buttons: [button(t("class.race.again"), again, { look: "primary", "data-goes-on": true })],
    });
    if (isNew) announce(headline);
  }

  function update({ isForced = false } = {}) {
    drawHead();
    const { is_over: isOver } = session.view.activity;
    const wanted = isOver ? "ranking" : tried ? "attempt" : "thread";
    const isNew = wanted !== showing;
    showing = wanted;
    // A string in the hand is left alone when only the clock has changed.
    if (isOver) showRanking(isNew);
    else if (tried) showAttempt(tried, isNew);
    else if (isNew || isForced) board.thread(`race ${session.view.id} ${number}`);
  }

  document.body.className = "fills";
  fill(host, board.element);
  signal.addEventListener("abort", () => board.destroy());
  return { update, relabel: () => update({ isForced: true }) };
}
