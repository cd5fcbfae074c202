// The end screen: who won, and where every point came from.

/** @import {PlayerNames, GameUi, View} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */
import { medal } from "../art/medal.js";
import { html } from "../lib/dom.js";
import { emblem } from "../lib/seats.js";
import { list, number, t } from "../lib/text.js";

const MOST_NAMED_COLUMNS = 2;

/**
 * @param {View} view
 * @param {PlayerNames} playerNames
 */
export function outcome({ winners }, { names, you }) {
  if (winners.length === 0) return t("status.over");
  if (winners.length === 1 && winners[0] === you) return t("result.you_win");
  return t("result.winners", { count: winners.length, names: list(winners.map((seat) => names[seat])) });
}

/**
 * @param {GameUi} ui
 * @param {View} view
 * @param {string[]} names
 */
function breakdown(ui, view, names) {
  const isNamed = names.length <= MOST_NAMED_COLUMNS;
  const heads = names.map((name, seat) =>
    html(
      "th",
      { scope: "col" },
      emblem(seat),
      " ",
      html("span", { class: isNamed ? null : "visually-hidden" }, name),
    ),
  );
  const rows = ui.breakdown(view).map(({ label, points, details }) =>
    html(
      "tr",
      null,
      html("th", { scope: "row" }, label),
      points.map((value, seat) =>
        html(
          "td",
          { class: value === 0 ? "muted" : null, title: details?.[seat] || null },
          details?.[seat] &&
            html("small", { class: isNamed ? "muted" : "visually-hidden" }, details[seat], " "),
          number(value),
        ),
      ),
    ),
  );
  const totals = view.scores.map((score) => html("td", null, number(score)));
  return html(
    "table",
    { class: ["ledger", !isNamed && "is-crowded"] },
    html("caption", { class: "visually-hidden" }, t("result.breakdown")),
    html("thead", null, html("tr", null, html("td"), heads)),
    html("tbody", null, rows),
    html("tfoot", null, html("tr", null, html("th", { scope: "row" }, t("result.total")), totals)),
  );
}

/**
 * @param {View} view
 * @param {string[]} names
 */
function ranking({ scores, winners }, names) {
  /** @param {number} seat */
  const merit = (seat) => (winners.includes(seat) ? Number.MAX_SAFE_INTEGER : scores[seat]);
  const order = [...names.keys()].sort((one, other) => merit(other) - merit(one));
  const entries = order.map((seat) =>
    html("li", null, emblem(seat), html("span", null, names[seat]), html("b", null, number(scores[seat]))),
  );
  return html("ol", { class: "ranking" }, entries);
}

/**
 * @param {GameUi} ui
 * @param {View} view
 * @param {PlayerNames} playerNames
 * @returns {Child}
 */
export function resultContent(ui, view, playerNames) {
  const { names } = playerNames;
  const resigned = names.filter((_, seat) => view.seats[seat].has_resigned);
  const verdict = view.verdicts?.find(({ ply }) => ply === view.ply);
  const remarks = [
    resigned.length > 0
      ? t("result.resigned", { count: resigned.length, names: list(resigned) })
      : view.cut_short && t("note.cut_short"),
    verdict && ui.verdictSentence?.(verdict, playerNames, view),
  ];
  return [
    html(
      "div",
      { class: "result-head" },
      medal(view.winners),
      html("p", { class: "caps ruled" }, t("status.over")),
      html("h2", null, outcome(view, playerNames)),
    ),
    remarks.map((remark) => remark && html("p", { class: "remark" }, remark)),
    names.length > MOST_NAMED_COLUMNS && ranking(view, names),
    breakdown(ui, view, names),
  ];
}
