/** Six scripted rounds on the standard sheet. Whichever bars the learner picks, the rival's stay free. */

import { isHorizontal, readMove, sizeOf } from "./scene.js";

/** @import {Tutorial, TutorialStep} from "../../pages/lib/types.js" */

/** @param {string} name @param {Omit<TutorialStep, "text">} [script] @returns {TutorialStep} */
const step = (name, script = {}) => ({
  text: `tour.tutorial.${name}`,
  retry: script.accept && `tour.tutorial.${name}.retry`,
  ...script,
});

/** @param {string} move */
const exactly = (move) => ({ show: [move], accept: (/** @type {string[]} */ [played]) => played === move });

/** Accepts the model move, or the same group on any bars of the same kind.
 * @param {string} model @returns {Pick<TutorialStep, "show" | "accept">} */
const buildLike = (model) => ({
  show: [model],
  accept([played], after) {
    /** @param {string} move */
    const kind = (move) => {
      const { verb, numbers } = readMove(move);
      const bars = numbers.slice(1).map((bar) => [sizeOf(after, bar), isHorizontal(after, bar)]);
      return JSON.stringify([verb, numbers[0], bars]);
    };
    return kind(played) === kind(model);
  },
});

/** @type {Tutorial} */
export const tutorial = {
  start: { board: "eiffel" },
  rivals: ["tour.tutorial.rival"],
  steps: [
    step("story"),
    step("pool", { before: ["roll 1 1 1 2 2 3 3 3 4 4 5 6"], ...exactly("pool") }),
    step("tokens", { spotlight: ".tour-tokens" }),
    step("build", {
      before: ["rivet", "roll 1 2 3 3 3 4 4 6 6 6 6 6", "build 6 5"],
      ...buildLike("build 3 8"),
    }),
    step("buy", { before: ["roll 1 1 2 2 3 3 3 4 5 5 6 6"], ...buildLike("build 3 10") }),
    step("split", {
      before: ["pool", "roll 1 2 2 2 2 3 5 5 5 5 5 6", "build 5 6"],
      ...buildLike("build 2 14 15"),
    }),
    step("horizontals", { spotlight: '[data-key="token-horizontals"]' }),
    step("strike", { before: ["roll 1 1 2 3 4 5 6 6 6 6 6 6"], ...exactly("strike 1") }),
    step("after_strike", exactly("pool")),
    step("pool_pays", { before: ["roll 1 1 1 2 2 2 2 3 4 5 5 6", "build 2 3"], ...exactly("pool") }),
    step("end", { spotlight: ".tour-progress" }),
  ],
};
