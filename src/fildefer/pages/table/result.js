// The end screen: who won, what decided it, and where every point came from.

import { html } from "../lib/dom.js";
import { has, list, number, t } from "../lib/text.js";
import { seatName, shortNames } from "../ui/names.js";
import { emblem } from "../ui/seats.js";
import { finalNames, finishersOf, moversOf } from "./holders.js";
/** @import {GameUi, PlayerNames, View} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */
import { medal } from "./medal.js";

const MOST_COLUMNS = 2;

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
 * The defeat to explain: that of this browser's player, or else of a person, the best placed first.
 * @param {View} view
 * @param {number | null} you
 */
export function defeatToTell({ defeats, seats, ranks }, you) {
  const placed = defeats.toSorted((one, other) => ranks[one.seat] - ranks[other.seat]);
  const people = placed.filter(({ seat }) => !seats[seat].bot);
  return people.find(({ seat }) => seat === you) ?? people.find(({ preset }) => preset) ?? placed.at(0);
}

/**
 * One sentence on how the game came to end as it did.
 * @param {View} view
 * @param {PlayerNames} playerNames
 */
function decidingSentence(view, { names, you }) {
  const { ending } = view;
  const resigned = names.filter((_, seat) => view.seats[seat].has_resigned);
  const defeat = defeatToTell(view, you);
  return [
    has(`result.ending.${ending}`) && t(`result.ending.${ending}`),
    resigned.length > 0 && t("result.resigned", { count: resigned.length, names: list(resigned) }),
    defeat && t(defeat.key, { ...defeat.facts, loser: names[defeat.seat], winner: names[defeat.winner] }),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * Where the points came from. Two players have a column each; more have a row each, the winner's first.
 * @param {GameUi} ui
 * @param {View} view
 */
function breakdown(ui, view) {
  const names = shortNames(finishersOf(view));
  const isCrowd = names.length > MOST_COLUMNS;
  const seats = [...names.keys()];
  if (isCrowd) seats.sort((one, other) => (view.ranks[one] ?? 0) - (view.ranks[other] ?? 0));
  const parts = [...ui.breakdown(view), { label: t("result.total"), points: view.scores }];
  const [ofSeat, ofPart] = isCrowd ? ["row", "col"] : ["col", "row"];
  const heads = seats.map((seat) =>
    html(
      "th",
      { scope: ofSeat },
      emblem(seat),
      " ",
      names[seat],
      view.seats[seat].has_resigned && html("small", null, " ", t("result.gave_up")),
    ),
  );
  const byPart = parts.map(({ label, points, details }) => [
    html("th", { scope: ofPart }, label),
    ...seats.map((seat) =>
      html(
        "td",
        null,
        !isCrowd && details && html("small", { class: "muted" }, details[seat], " "),
        number(points[seat]),
      ),
    ),
  ]);
  const grid = [[html("td"), ...heads], ...byPart];
  const lines = isCrowd ? grid[0].map((_, column) => grid.map((cells) => cells[column])) : grid;
  const [head, ...rows] = lines.map((cells) => html("tr", null, cells));
  const foot = !isCrowd && html("tfoot", null, rows.pop());
  return html(
    "table",
    { class: ["ledger", isCrowd && "is-crowded"] },
    html("caption", { class: "visually-hidden" }, t("result.breakdown")),
    html("thead", null, head),
    html("tbody", null, rows),
    foot,
  );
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
 * @returns {Child}
 */
export function resultContent(ui, view, you) {
  const sentence = decidingSentence(view, finalNames(view, you));
  const shared = view.seats.map((_, seat) => sharedSeat(view, seat));
  return [
    html(
      "div",
      { class: "result-head" },
      medal(view.winners),
      html("p", { class: "caps ruled" }, t("status.over")),
      html("h2", null, outcome(view, you)),
    ),
    sentence && html("p", { class: "deciding" }, sentence),
    breakdown(ui, view),
    shared.map((each) => each && html("p", { class: "shared-seat help" }, each)),
  ];
}
