/** Tour's options, and its way of choosing who starts. */

import { html, svg } from "../../pages/lib/dom.js";
import { offerOf } from "../../pages/lib/games.js";
import { t } from "../../pages/lib/text.js";
import { path } from "./paris.js";

/** @import {OptionField} from "../../pages/lib/types.js" */

/** @param {string} name */
const field = (name) => ({ name, label: t(`tour.option.${name}`), help: t(`tour.option.${name}.help`) });

/** @param {string} name @param {(string | boolean)[]} values */
const choiceField = (name, values) => ({
  ...field(name),
  choices: values.map((value) => ({ value, label: t(`tour.option.${name}.${value}`) })),
});

/** No limit, some usual ones, and any that a preset uses. @param {string} name @param {number[]} usual */
function limitField(name, usual) {
  const ofPresets = offerOf("tour").presets.flatMap((preset) => preset.options[name] ?? []);
  const counts = [...new Set([...usual, ...ofPresets])].sort((a, b) => a - b);
  const limits = counts.map((count) => ({ value: count, label: t(`tour.option.${name}.value`, { count }) }));
  return { ...field(name), choices: [{ value: null, label: t("tour.option.no_limit") }, ...limits] };
}

/** @returns {OptionField[]} */
export const options = () => [
  limitField("rivet_limit", [10, 12, 15, 20, 25, 30, 40, 50, 100]),
  limitField("strike_limit", [0, 1, 2, 3, 4, 5, 10, 20]),
  choiceField("sabotage", ["extra", "instead"]),
  choiceField("spare_dice", [false, true]),
  choiceField("order", ["rotating", "fixed"]),
  { ...field("start_rivets"), perSeat: { max: 20, limit: "rivet_limit" } },
];

function tree() {
  return svg(
    "svg.tour-tree",
    { viewBox: "0 0 160 104", "aria-hidden": true },
    path(
      "tour-tree-crown",
      "M46 62a15 15 0 0 1-5-27a18 18 0 0 1 22-20a20 20 0 0 1 36 1a17 17 0 0 1 21 20a14 14 0 0 1-5 26a19 19 0 0 1-22 4a22 22 0 0 1-26 0a18 18 0 0 1-21-4z",
    ),
    path("tour-tree-trunk", "M70 100q6-14 5-34L60 48l3-2 14 13 1-25h4l2 20 15-13 2 3-16 20q-1 22 6 36z"),
    path(
      "tour-tree-line",
      "M20 100h120M112 100L90 56M121 100L98 54M109 94h9M105 86h9M101 78h9M97 70h9M93 62h9M50 36q3-5 8-4M96 27q6-1 8 4M70 22q4-4 9-2",
    ),
  );
}

/** Asks who climbed a tree most recently, as the rules do.
 * @param {HTMLElement} host @param {string[]} names @returns {Promise<number>} */
export function chooseStarter(host, names) {
  return new Promise((resolve) => {
    const climbers = names.map((name, index) =>
      html("button.button", { onclick: () => resolve(index) }, name),
    );
    const drawLots = () => resolve(Math.floor(Math.random() * names.length));
    host.append(
      html("h2", t("tour.starter.question")),
      tree(),
      html("p.muted", t("tour.starter.help")),
      html(
        "div.tour-climbers.stack",
        climbers,
        html("button.button.quiet", { onclick: drawLots }, t("tour.starter.lots")),
      ),
    );
  });
}
