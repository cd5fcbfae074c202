// Nim's pages. A real game would load each part from a file of its own.

import { html, render, svg } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { button } from "../../pages/ui/controls.js";

/** @import {Game, GameUi} from "../../pages/lib/types.js" */

/** @param {number} count */
function sticks(count) {
  const row = Array.from({ length: count }, (_, index) =>
    svg("rect", { x: 6 + 10 * index, y: 5, width: 3, height: 30, fill: "peru" }),
  );
  return svg("svg", { viewBox: "0 0 75 40", "aria-hidden": true }, row);
}

/** @param {string} move */
const label = (move) => t("nim.take", { count: Number(move.split(" ")[1]) });

/** @type {GameUi} */
const ui = {
  mount: (host, context) => ({
    update({ scene, legal_moves: moves }, { canPlay }) {
      const choices = moves.map((move) => button(label(move), () => context.play([move])));
      render(host, html("div", { class: "stack" }, sticks(scene.left), canPlay && choices));
    },
    showAdvice: (advice) => context.prompt(advice && label(advice.moves[0])),
    destroy: () => render(host),
  }),
  picture: ({ scene }) => sticks(scene.left),
  seatDetails: () => null,
  prompt: ({ scene }) => t("nim.left", { count: scene.left }),
  roundLabel: ({ scene }) => t("nim.turn", { number: scene.turn }),
  sentence: ({ type, seat, count }, { names }) =>
    type === "take" ? t("nim.took", { name: names[seat], count }) : null,
  describeMoves: (moves) => moves.map(label).join(", "),
  describeBoard: ({ scene }) => [t("nim.left", { count: scene.left })],
  breakdown: () => [],
};

/** @type {Game} */
export default {
  cover: () => sticks(7),
  styles: [],
  ui: async () => ui,
  setup: async () => ({ options: () => [], chooseStarter: async () => 0 }),
  rules: async () => ({ story: [t("nim.tagline")], sections: [], credits: [] }),
};
