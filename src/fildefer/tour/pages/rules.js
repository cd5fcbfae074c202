/** The rules page: its text in order, with figures made from the table's own pieces. */

import { html } from "../../pages/lib/dom.js";
import { offerOf } from "../../pages/lib/games.js";
import { t } from "../../pages/lib/text.js";
import { ledger } from "../../pages/ui/controls.js";
import { diceInBars, die } from "./die.js";
import { medal, rivets, strikers } from "./pieces.js";
import { Tower } from "./tower.js";
import { groupName, tokenName } from "./words.js";

/** @import {Child} from "../../pages/lib/dom.js" */
/** @import {Rules} from "../../pages/lib/types.js" */
/** @import {TokenRule} from "fildefer/tour" */
/** @import {Drawn} from "./plan.js" */

/** @param {string} name */
const text = (name) => t(`tour.rules.${name}`);

/** @param {string} name */
const ruling = (name) => ({ ruling: text(`${name}.ruling`) });

/** The caption says all that the picture shows. @param {string} name @param {Child} picture */
const figure = (name, picture) => ({
  node: html(
    "figure.tour-figure",
    html("div.row.middle", { "aria-hidden": true }, picture),
    html("figcaption.centred", text(`${name}.figure`)),
  ),
});

/** @param {Drawn} start */
function sheetFigure(start) {
  const tower = new Tower(start);
  const builders = [0, 1, 0, 1, 1, 0, 2, 0, 2, 1, 2, 0, null, 1];
  tower.show(start.board.bars.map((_, index) => builders[index] ?? null));
  return figure("sheet", tower.node);
}

function rollFigure() {
  /** @param {number[]} faces @param {string} caption */
  const pile = (faces, caption) =>
    html(
      "span.tour-figure-pile",
      html(
        "span.inline",
        faces.map((face) => die(face)),
      ),
      caption,
    );
  const groups = [
    [2, 2],
    [4, 4, 4],
    [5, 5],
    [6, 6, 6],
  ].map((faces) => pile(faces, groupName(faces[0], faces.length)));
  return figure("round", [groups, pile([1, 3], t("tour.tray.pool"))]);
}

/** @param {string} name @param {number} face @param {number} count @param {number[]} sizes @param {string} sum */
const buildFigure = (name, face, count, sizes, sum) =>
  figure(name, [diceInBars(face, count, sizes), rivets(sum)]);

/** @param {TokenRule[]} tokens */
function tokenTable(tokens) {
  const head = ["token", "minimum", "worth"].map((column) => text(`tokens.${column}`));
  const rows = tokens.map(({ name, minimum, worth }) => [
    html("span.tour-amount", medal(name), tokenName(name)),
    t(`tour.${name}`, { count: minimum }),
    t("common.points", { count: worth }),
  ]);
  return { node: ledger({ head, rows, look: "tour-token-table" }) };
}

/** The preset's own figures, so that the page follows them when they are tuned. */
function buildersRules() {
  const { presets, boards } = offerOf("tour");
  const { options = {}, fair_starts = {} } = presets.find(({ name }) => name === "builders") ?? {};
  const head = [text("builders.players"), text("builders.start")];
  const starts = Object.entries(fair_starts[boards[0].name]);
  const rows = starts.map(([players, start]) => [players, start?.start_rivets.join(" · ")]);
  const changes = [
    t("tour.rules.builders.rivets", { limit: options.rivet_limit }),
    t("tour.rules.builders.strikes", { count: options.strike_limit }),
    text("builders.fair"),
  ];
  return [{ list: changes }, { node: ledger({ head, rows }) }];
}

/** @returns {Rules} */
export function rules() {
  const { data: board, scene } = offerOf("tour").boards[0];
  /** @param {string} name @param {string[]} items */
  const list = (name, items) => ({ list: items.map((item) => text(`${name}.${item}`)) });
  /** @type {Record<string, Rules["sections"][number]["blocks"]>} */
  const sections = {
    sheet: [text("sheet"), sheetFigure({ board, scene }), text("material"), ruling("sheet")],
    round: [text("start"), list("round", ["roll", "sort", "play"]), rollFigure(), ruling("round")],
    turn: [text("turn"), list("turn", ["rivet", "pool", "build"]), buildFigure("turn", 5, 3, [3], "2")],
    buying: [
      text("buy"),
      buildFigure("buy", 5, 3, [4], "2 + 5 = 7"),
      text("split"),
      buildFigure("split", 3, 5, [3, 2], "2 + 2 = 4"),
      ruling("buying"),
    ],
    strike: [text("strike"), figure("strike", strikers()), ruling("strike")],
    tokens: [text("tokens"), tokenTable(scene.rules.tokens), ruling("tokens")],
    end: [text("end"), list("end", ["squares", "rivets", "tokens"]), text("end.example"), ruling("end")],
    builders: [text("builders"), ...buildersRules()],
    options: [
      text("options"),
      list("options", ["rivet_limit", "strike_limit", "sabotage", "spare_dice", "order", "start_rivets"]),
    ],
    screen: [list("screen", ["pointer", "small", "keys"])],
  };
  return {
    story: [text("story.works"), text("story.rivals")],
    sections: Object.entries(sections).map(([name, blocks]) => ({ title: text(`${name}.title`), blocks })),
    credits: [text("credits.authors"), text("credits.ours")],
  };
}
