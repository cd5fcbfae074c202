// A homework's puzzles, one after another. The server judges each string.

import { ThreadingBoard } from "../../../pin/pages/threading-board.js";
import { html, keep, render } from "../../lib/dom.js";
import { loadGame } from "../../lib/games.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {Attempt, PupilsHomework} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { announce } from "../../ui/announce.js";
import { button } from "../../ui/controls.js";
import { homeworkIn } from "../parts.js";

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {PupilsHomework} first
 */
export async function openPuzzles(host, session, { setTitle, signal }, first) {
  const { number, goals } = first;
  const asking = session.get("homework/{number}/puzzles", { number }, signal);
  // The game is loaded for its style sheets.
  const [{ puzzles }] = await Promise.all([asking, loadGame("pin").then((game) => game.ui())]);
  signal.throwIfAborted();
  const list = `#/class/${session.view.id}/homework`;
  const scores = () => (homeworkIn(session.view, number) ?? first).scores;
  const firstUnsolved = () => goals.findIndex((goal, at) => (scores()[at] ?? -1) < goal);
  let index = Math.max(0, firstUnsolved());
  /** @type {Attempt | null} The string just handed in, while it is on show. */
  let tried = null;
  let board = newBoard();

  function newBoard() {
    return new ThreadingBoard(/** @type {any} */ (puzzles[index]), async (string, score) => {
      await session.act("homework/{number}/string", { number, puzzle: index, string });
      tried = { string, score };
      if (!signal.aborted) draw({ isNew: true });
    });
  }

  /** @param {number} next */
  function turnTo(next) {
    board.destroy();
    [index, tried] = [next, null];
    board = newBoard();
    draw();
  }

  /** @param {Attempt} attempt @param {boolean} isNew */
  function showAttempt(attempt, isNew) {
    const [goal, next] = [goals[index], firstUnsolved()];
    const outcome = attempt.score < goal ? "short" : next < 0 ? "all_solved" : "solved";
    const headline = t(`class.puzzle.${outcome}`, { count: attempt.score, goal, best: puzzles[index].best });
    const main = { look: "primary", "data-main-action": true };
    const following = next < 0 ? (index + 1) % puzzles.length : next;
    board.showStrings([{ key: "yours", label: t("pin.result.yours"), ...attempt }], {
      start: isNew ? { key: "yours", isCounted: true } : undefined,
      headline,
      buttons: [
        button(t("class.race.again"), () => turnTo(index), next === index ? main : {}),
        ...(following === index
          ? []
          : [button(t("class.puzzle.next"), () => turnTo(following), next < 0 ? {} : main)]),
        ...(next < 0 ? [button(t("class.homework"), list, main)] : []),
      ],
    });
    if (isNew) announce(headline);
  }

  function drawHead() {
    const title = t("class.puzzle.number", { number: index + 1, total: puzzles.length });
    const own = scores()[index];
    const goal = [
      t("class.puzzle.goal", { count: goals[index] }),
      own !== null && t("class.race.your_best", { count: own }),
    ];
    setTitle(title);
    render(
      board.head,
      button(t("class.homework"), list, { icon: "log", look: "quiet icon-only" }),
      html(
        "div",
        { class: "pin-title class-race-title" },
        html("h1", null, title),
        html("p", null, session.isOffline ? t("notice.offline") : goal.filter(Boolean).join(" · ")),
      ),
    );
  }

  function draw({ isNew = false } = {}) {
    const { view } = session;
    render(host, keep(board.element));
    drawHead();
    if (tried) showAttempt(tried, isNew);
    else board.thread(`homework ${view.id} ${number} ${index} ${view.role === "pupil" && view.you.id}`);
  }

  document.body.className = "fills";
  signal.addEventListener("abort", () => board.destroy());
  draw();
  // A change in the class leaves a string in the hand alone.
  return { update: drawHead, relabel: () => draw() };
}
