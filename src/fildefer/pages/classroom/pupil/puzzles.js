// A homework's puzzles, one after another.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { loadPuzzleUi } from "../parts.js";

/** @import {PageContext} from "../../lib/types.js" */

/**
 * @typedef {object} PuzzleSet
 * @property {any[]} puzzles As the game draws them, each with its `best` score.
 * @property {number[]} goals
 * @property {() => (number | null)[]} scores The pupil's best so far.
 * @property {(index: number, string: string) => Promise<unknown>} handIn
 * @property {string} list The address of the page that leads here.
 * @property {string} draft Tells this pupil's unfinished answers from all others in the browser.
 * @property {() => boolean} [isOffline]
 * @property {() => HTMLElement} [finish] The button to press once all are solved.
 */

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 * @param {PuzzleSet} set
 */
export async function openPuzzles(host, { setTitle, signal }, set) {
  const { puzzles, goals, scores, list } = set;
  const ui = await loadPuzzleUi();
  signal.throwIfAborted();
  const firstUnsolved = () => goals.findIndex((goal, at) => (scores()[at] ?? -1) < goal);
  let index = Math.max(0, firstUnsolved());

  function mount() {
    const handIn = (/** @type {string} */ string) => set.handIn(index, string).then(update);
    return ui.mount(host, puzzles[index], { draft: `${set.draft} ${index}`, handIn, respond });
  }

  /** @param {number} next */
  function turnTo(next) {
    board.destroy();
    index = next;
    board = mount();
    update();
  }

  /** @param {number} count The score just handed in. */
  function respond(count) {
    const [goal, next] = [goals[index], firstUnsolved()];
    const outcome = count < goal ? "short" : next < 0 ? "all_solved" : "solved";
    const main = { look: "primary", "data-main-action": true };
    const following = next < 0 ? (index + 1) % puzzles.length : next;
    const buttons = [
      button(t("class.race.again"), () => turnTo(index), next === index ? main : {}),
      following !== index && button(t("class.puzzle.next"), () => turnTo(following), next < 0 ? {} : main),
      next < 0 && (set.finish?.() ?? button(t("class.homework"), list, main)),
    ].filter((each) => each !== false);
    return { headline: t(`class.puzzle.${outcome}`, { count, goal, best: puzzles[index].best }), buttons };
  }

  function update() {
    if (signal.aborted) return;
    const title = t("class.puzzle.number", { number: index + 1, total: puzzles.length });
    const own = scores()[index];
    const goal = t("class.puzzle.goal", { count: goals[index] });
    const line = own === null ? goal : `${goal} · ${t("class.race.your_best", { count: own })}`;
    const back = button(t("class.homework"), list, { icon: "log", look: "quiet icon-only" });
    setTitle(title);
    board.showHead(title, html("p", null, set.isOffline?.() ? t("notice.offline") : line), back);
  }

  document.body.className = "fills";
  let board = mount();
  signal.addEventListener("abort", () => board.destroy());
  update();
  return { update, relabel: () => [update(), board.relabel()] };
}
