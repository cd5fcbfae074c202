// Draws a review for one player: advice first, each with its picture, and then the figures.

import { html } from "../lib/dom.js";
import { signed, t } from "../lib/text.js";
import { button, guard, ledger, select } from "../ui/controls.js";
import { seatName } from "../ui/seats.js";
import { moversOf, playsForResigner } from "./holders.js";

/** @import {Finding, HolderReview, Progress, Review} from "fildefer/tables" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Holder, View} from "../lib/types.js" */

/** @param {View} view */
const allMovers = (view) => view.seats.flatMap((_, seat) => moversOf(view, seat));

/**
 * Whose review to open: this browser's player, or else the person who did worst.
 * @param {View} view
 * @param {number | null} you
 */
export function firstToAdvise(view, you) {
  const movers = allMovers(view).toSorted((a, b) => view.scores[a.seat] - view.scores[b.seat]);
  const people = movers.filter(({ bot }) => !bot);
  return people.findLast(({ seat }) => seat === you) ?? people[0] ?? movers[0];
}

/**
 * A player's findings, in the order of their advice. Each piece's example comes before its like.
 * @param {Review} review
 * @param {Holder} mover
 */
export function findingsOf({ findings, holders }, { id }) {
  const own = findings.filter(({ holder }) => holder === id);
  const keys = holders.find((holder) => holder.id === id)?.advice.map(({ key }) => key) ?? [];
  return [
    ...keys.flatMap((key) => own.filter(({ tip }) => tip.key === key)),
    ...own.filter(({ tip }) => !keys.includes(tip.key)),
  ];
}

/** @param {Finding} finding */
export const costSentence = ({ loss, noise }) =>
  t(noise > 0 ? "review.cost_about" : "review.cost", { points: t("common.points", { count: loss }) });

/** The advice, and what it would have changed here. @param {Finding} finding @returns {[string, string]} */
export const tipSentences = ({ tip }) => [t(tip.key), t(`${tip.key}.here`, tip.facts)];

/** @param {string} key */
const remark = (key) => html("p.help", t(key));

/** @param {Progress} state */
export function reviewUnderWay({ progress, warming_up }) {
  return [
    html("h2", t("review.title")),
    html("p.help", { role: "status" }, t("review.working")),
    html("progress", { value: progress, "aria-label": t("review.working") }),
    warming_up && remark("review.warming_up"),
  ];
}

/**
 * @typedef {object} ReviewControls
 * @property {Holder} mover
 * @property {(mover: Holder) => unknown} chooseMover
 * @property {Finding | null} current
 * @property {(finding: Finding) => unknown} examine
 * @property {(finding: Finding) => Child} sketch
 * @property {(() => unknown) | null} update Null unless the game has moved on since the review was made.
 */

/**
 * @param {Finding} example
 * @param {ReviewControls} controls
 */
function adviceCard(example, { current, examine, sketch }) {
  const [advice, here] = tipSentences(example);
  return html(
    "button.button.advice",
    {
      "aria-current": example.tip.key === current?.tip.key,
      "data-key": `advice-${example.ply}`,
      onclick: guard(() => examine(example)),
    },
    html("span", html("b", advice), " ", html("small", here)),
    sketch(example),
  );
}

/**
 * @param {HolderReview} judged
 * @param {number | undefined} luck
 */
function figures({ advice, other_choices, choices }, luck) {
  const rows = advice.map(({ key, count, points }) => [
    [t(key), " ", html("small.muted", t("review.times", { count }))],
    signed(points),
  ]);
  if (other_choices !== 0) rows.push([t("review.other_choices"), signed(other_choices)]);
  return [
    html("h3.caps.ruled", t("review.figures")),
    advice.length > 0 && ledger({ rows, foot: [t("review.choices"), signed(choices)] }),
    luck !== undefined &&
      html("p.luck", t(`review.luck.${luck < 0 ? "bad" : "good"}`, { count: Math.abs(luck) })),
    remark(luck === undefined ? "review.about" : "review.about_luck"),
  ];
}

/**
 * @param {Review} review
 * @param {View} view
 * @param {ReviewControls} controls
 */
export function reviewContent(review, view, controls) {
  const { mover } = controls;
  const movers = allMovers(view);
  const choices = movers.map((each) => ({ value: each.id, label: seatName(each, each.seat) }));
  /** @param {number} id */
  const choose = (id) => guard(() => controls.chooseMover(movers.find((each) => each.id === id) ?? mover))();
  const judged = review.holders.find(({ id }) => id === mover.id);
  const examples = findingsOf(review, mover).filter(({ ply }) =>
    judged?.advice.some((each) => each.ply === ply),
  );
  const isLatest = moversOf(view, mover.seat).at(-1)?.id === mover.id;
  const unjudged = isLatest && review.unjudged.find(({ seat }) => seat === mover.seat);
  const whyNone = playsForResigner(view, mover) ? "after_resigning" : judged ? "flawless" : "nothing";
  const luck = review.luck?.[mover.seat];
  return [
    html(
      "div.review-head.row",
      html("h2", t("review.advice")),
      select(choices, mover.id, choose, { "aria-label": t("review.whose"), "data-key": "mover" }),
    ),
    controls.update && button(t("review.update"), controls.update, { icon: "again" }),
    examples.map((example) => adviceCard(example, controls)),
    unjudged
      ? remark(`review.unjudged.${unjudged.kind}`)
      : examples.length === 0 && html("p", t(`review.${whyNone}`)),
    judged && (examples.length > 0 || luck !== undefined) && figures(judged, luck),
  ];
}
