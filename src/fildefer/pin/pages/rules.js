// The rules page. Its figures are real strings, drawn and judged as on the table.

import { html } from "../../pages/lib/dom.js";
import { offerOf } from "../../pages/lib/games.js";
import { t } from "../../pages/lib/text.js";
import { still } from "./art/drawing.js";
import { STANDARD_FILLS } from "./art/pieces.js";
import { slot } from "./play/tray.js";
import { cordOf } from "./string/cord.js";
import { Field } from "./string/field.js";

/** @import {Rules, RulesBlock} from "../../pages/lib/types.js" */
/** @import {Board, Pegs} from "./string/field.js" */

const IN_LINE = { b3: 1, c3: 5, d3: 2 };
const EXAMPLE = { b6: 5, d6: 2, d5: 1, f5: 4, b4: 1, f4: 5, e3: 4, b2: 3, f2: 3, d1: 5 };
const CLOSE_UP = "-42 -280 484 322";

/** @returns {Board} */
const standardBoard = () => offerOf("pin").boards[0].data;

/** @param {string} name @param {Pegs} pegs @param {string} string @param {string} [box] */
function figure(name, pegs, string, box) {
  const field = new Field(standardBoard(), pegs, string.slice(0, 2));
  const picture = still(field, STANDARD_FILLS, cordOf(field, string), { box });
  return html("figure.pin-figure", picture, html("figcaption.help", t(`pin.rules.figure.${name}`)));
}

/** @param {HTMLElement[]} figures @returns {RulesBlock} */
function sideBySide(...figures) {
  return { node: html("div.pin-figures.row.centred", figures) };
}

/** @returns {RulesBlock} */
function values() {
  const kinds = standardBoard().pegs.map(({ colour, value }) =>
    html(
      "li",
      slot(value, STANDARD_FILLS),
      html("b", t("common.points", { count: value })),
      " ",
      t(`colour.${colour}`),
    ),
  );
  return { node: html("ul.pin-values.row", kinds) };
}

/** @returns {Rules} */
export function rules() {
  const say = (/** @type {string} */ name) => t(`pin.rules.${name}`);
  const ruling = (/** @type {string} */ name) => ({ ruling: say(name) });
  /** @type {(name: string, ...blocks: RulesBlock[]) => {title: string, blocks: RulesBlock[]}} */
  const section = (name, ...blocks) => ({ title: say(`${name}_title`), blocks });
  return {
    story: [say("story"), say("story_more")],
    sections: [
      section("material", say("material"), ruling("board"), values(), ruling("names")),
      section("match", say("match"), ruling("fresh")),
      section(
        "round",
        { list: ["place", "anchor", "thread"].map(say) },
        sideBySide(figure("example", EXAMPLE, "a1 b2L b4L b6R d6R d5L f5R f4R e3L f2R d1R d2")),
      ),
      section(
        "linked",
        say("linked"),
        sideBySide(
          figure("grazed", IN_LINE, "a1 b3R d3R e1", CLOSE_UP),
          figure("woven", IN_LINE, "a1 b3R c3L d3R e1", CLOSE_UP),
        ),
      ),
      section(
        "string",
        ruling("taut"),
        ruling("loops"),
        sideBySide(
          figure("loop", { c3: 4 }, "a1 c3L e1", CLOSE_UP),
          figure("return", { b2: 4, d2: 2 }, "a1 b2R d2R b2R c3", CLOSE_UP),
        ),
        ruling("plant"),
        ruling("trying"),
      ),
      section("variants", say("challenge"), ...["challenge_ruling", "dealt", "corner", "rounds"].map(ruling)),
      section("screen", { list: [say("by_hand"), say("by_tap"), t("pin.keys.place"), t("pin.keys.thread")] }),
    ],
    credits: [say("credits")],
  };
}
