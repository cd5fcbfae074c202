// The end screen: who won, and where every point came from.

import { html } from "../lib/dom.js";
import { list, number, t } from "../lib/text.js";
import { isLong, seatName, shortNames } from "../ui/names.js";
import { emblem } from "../ui/seats.js";
import { finalNames, finishersOf, moversOf } from "./holders.js";
/** @import {GameUi, View} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */
import { medal } from "./medal.js";

const MOST_NAMED_COLUMNS = 2;

/**
 * Who won, as a sentence.
 * @param {View} view
 * @param {number | null} yourSeat
 */
export function outcome(view, yourSeat) {
  const { winners } = view;
  const { names, you } = finalNames(view, yourSeat);
  if (winners.length === 0) return t("result.no_winner");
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
  const heads = shortNames(finishersOf(view)).map((name, seat) =>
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
function ranking({ scores, ranks, seats }, names) {
  const order = [...names.keys()].sort((one, other) => (ranks[one] ?? 0) - (ranks[other] ?? 0));
  const entries = order.map((seat) =>
    html(
      "li",
      { value: ranks[seat] },
      emblem(seat),
      html(
        "span",
        null,
        names[seat],
        seats[seat].has_resigned && html("small", null, " ", t("result.gave_up")),
      ),
      html("b", null, number(scores[seat])),
    ),
  );
  return html("ol", { class: ["ranking", names.some(isLong) && "has-long-names"] }, entries);
}

/**
 * Says who made how many of a seat's moves, if they were not all one player's.
 * @param {View} view
 * @param {number} seat
 */
function sharedSeat(view, seat) {
  const movers = moversOf(view, seat);
  const shares = movers.map((mover) =>
    t("result.share", { name: seatName(mover, seat), count: mover.moves }),
  );
  return movers.length > 1 && [emblem(seat), " ", t("result.shared", { shares: list(shares) })];
}

/**
 * @param {GameUi} ui
 * @param {View} view
 * @param {number | null} you
 * @param {Child} [more] What follows the heading.
 * @returns {Child}
 */
export function resultContent(ui, view, you, more) {
  const playerNames = finalNames(view, you);
  const { names } = playerNames;
  const resigned = names.filter((_, seat) => view.seats[seat].has_resigned);
  const verdict = view.verdicts?.find(({ ply }) => ply === view.ply);
  const remarks = [
    resigned.length > 0
      ? t("result.resigned", { count: resigned.length, names: list(resigned) })
      : view.cut_short && t("note.cut_short"),
    verdict && ui.verdictSentence?.(verdict, playerNames, view),
  ];
  const shared = names.map((_, seat) => sharedSeat(view, seat));
  return [
    html(
      "div",
      { class: "result-head" },
      medal(view.winners),
      html("p", { class: "caps ruled" }, t("status.over")),
      html("h2", null, outcome(view, you)),
      html(
        "p",
        { class: "final-scores", "aria-hidden": true },
        view.scores.map((score, seat) => html("span", null, emblem(seat), " ", number(score))),
      ),
    ),
    more,
    remarks.map((remark) => remark && html("p", { class: "remark" }, remark)),
    names.length > MOST_NAMED_COLUMNS && ranking(view, names),
    shared.map((sentence) => sentence && html("p", { class: "shared-seat help" }, sentence)),
    html(
      "div",
      { class: "breakdown", "data-scrolls-sideways": true, tabindex: 0 },
      breakdown(ui, view, names),
    ),
  ];
}
