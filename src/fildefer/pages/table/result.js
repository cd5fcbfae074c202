// The end screen: who won, what decided it, and where every point came from.

import { html, svg } from "../lib/dom.js";
import { has, list, number, t } from "../lib/text.js";
import { ledger } from "../ui/controls.js";
import { EMBLEMS, emblem, seatName, shortNames } from "../ui/seats.js";
import { finalNames, finishersOf, moversOf } from "./holders.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {GameUi, PlayerNames, View} from "../lib/types.js" */

const LEAF = "M0 0C3-5 10-5 15 0C10 4 3 4 0 0z";

function branch() {
  const leaves = Array.from({ length: 8 }, (_, index) =>
    [-38, 22].map((splay) =>
      svg("path", {
        d: LEAF,
        transform: `rotate(${-12 - index * 17}) translate(0 43) rotate(${splay}) scale(${1 - index * 0.04})`,
      }),
    ),
  );
  return [svg("path", { d: "M-8 46A44 44 0 0 0 32-29", fill: "none" }), leaves];
}

/** In a wreath, as the Exposition gave them. @param {number[]} winners */
function medal(winners) {
  const scale = winners.length > 1 ? 1.9 / winners.length : 1.45;
  const emblems = winners.map((seat, index) =>
    svg("path", {
      d: EMBLEMS[seat],
      fill: `var(--seat-${seat})`,
      transform: `scale(${scale}) translate(${(index - (winners.length - 1) / 2) * 21})`,
    }),
  );
  const brass = { fill: "var(--brass)", stroke: "var(--brass-dark)", "stroke-width": 0.8 };
  return svg(
    "svg.medal",
    { viewBox: "-58 -46 116 102", "aria-hidden": true },
    svg("g", brass, branch(), svg("g", { transform: "scale(-1 1)" }, branch()), svg("circle", { r: 31 })),
    svg("circle", {
      r: 27,
      fill: "none",
      stroke: "var(--brass-dark)",
      "stroke-width": 2.4,
      "stroke-linecap": "round",
      "stroke-dasharray": "0 1",
      pathLength: 24,
    }),
    svg("circle", { ...brass, r: 23, fill: "var(--paper-raised)" }),
    emblems,
  );
}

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
  const players = seats.map((seat) => [
    [
      emblem(seat),
      " ",
      names[seat],
      view.seats[seat].has_resigned && html("small", " ", t("result.gave_up")),
    ],
    ...parts.map(({ points, details }) => [
      !isCrowd && details && html("small.muted", details[seat] && `(${details[seat]}) `),
      number(points[seat]),
    ]),
  ]);
  const grid = [["", ...parts.map(({ label }) => label)], ...players];
  const [head, ...rows] = isCrowd ? grid : grid[0].map((_, part) => grid.map((cells) => cells[part]));
  const foot = isCrowd ? undefined : rows.pop();
  return ledger({ head, rows, foot, caption: t("result.breakdown"), look: isCrowd && "is-crowded" });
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
      "div.result-head",
      medal(view.winners),
      html("p.caps.ruled.roomy-only", t("status.over")),
      html("h2", outcome(view, you)),
    ),
    sentence && html("p.deciding", sentence),
    breakdown(ui, view),
    shared.map((each) => each && html("p.shared-seat.help", each)),
  ];
}
