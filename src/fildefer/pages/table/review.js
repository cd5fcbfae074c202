// Draws a review: each player's luck, choices and costliest decisions.

import { html } from "../lib/dom.js";
import { list, number, t } from "../lib/text.js";
/** @import {GameUi, Holder, PlayerNames, View} from "../lib/types.js" */
/** @import {Finding, Review, ReviewProgress} from "../lib/protocol.js" */
import { button, guarded } from "../ui/controls.js";
import { seatName } from "../ui/names.js";
import { emblem } from "../ui/seats.js";
import { moversOf, playsForResigner } from "./holders.js";

const FINDINGS_A_PLAYER = 3;

/**
 * @param {Review} review
 * @param {Holder} mover
 */
function costliest({ findings }, { id }) {
  return findings.filter((finding) => finding.holder === id).slice(0, FINDINGS_A_PLAYER);
}

/**
 * Each player's costliest decisions, in the order in which the review lists them.
 * @param {Review} review
 * @param {View} view
 */
export function listedFindings(review, view) {
  return view.seats.flatMap((_, seat) => moversOf(view, seat).flatMap((mover) => costliest(review, mover)));
}

/** @param {number} points */
function tenths(points) {
  return Math.round(points * 10) / 10;
}

/** @param {number} points */
function signed(points) {
  const size = Math.abs(tenths(points));
  return size === 0 ? number(0) : `${points < 0 ? "−" : "+"}${number(size)}`;
}

/** @param {Finding} finding */
export function cost({ loss, noise }) {
  const points = t("common.points", { count: tenths(loss) });
  return noise > 0 ? t("review.cost_about", { points, noise: tenths(noise) }) : t("review.cost", { points });
}

/**
 * @param {GameUi} ui
 * @param {Finding} finding
 * @param {View} position
 * @param {PlayerNames} playerNames
 */
export function comparison(ui, { played, better }, position, playerNames) {
  return [
    t("review.played", { move: ui.describeMoves(played, position, playerNames) }),
    t("review.better", { move: ui.describeMoves(better, position, playerNames) }),
  ];
}

/**
 * @param {string} label
 * @param {number} points
 * @param {number} scale The size that fills one side of the bar.
 */
function pointsBar(label, points, scale) {
  const bar = html("i", {
    class: points < 0 ? "is-loss" : null,
    style: { "--size": Math.abs(points) / scale },
  });
  return html(
    "p",
    { class: "balance" },
    html("span", null, label),
    html("span", { class: "balance-bar" }, bar),
    html("b", null, signed(points)),
  );
}

/** @param {string} key */
const remark = (key) => html("p", { class: "help" }, t(key));

/** @param {ReviewProgress} state */
export function reviewUnderWay({ progress, warming_up }) {
  return [
    html("h2", null, t("review.title")),
    html("p", { class: "help", role: "status" }, t("review.working")),
    html("progress", { value: progress, "aria-label": t("review.working") }),
    warming_up && remark("review.warming_up"),
  ];
}

/**
 * @typedef {object} ReviewControls
 * @property {Finding | null} current
 * @property {(finding: Finding) => [when: string, played: string]} summarise
 * @property {(finding: Finding) => void} choose
 * @property {(() => unknown) | null} update Null unless the game has moved on since the review was made.
 */

/**
 * @param {Finding} finding
 * @param {ReviewControls} controls
 */
function findingButton(finding, { current, summarise, choose }) {
  const [when, played] = summarise(finding);
  return html(
    "button",
    {
      type: "button",
      class: "button finding",
      "aria-pressed": finding === current,
      "data-key": `finding-${finding.ply}`,
      onclick: guarded(() => choose(finding)),
    },
    html("span", null, when, html("small", null, played)),
    html("b", null, signed(-finding.loss)),
  );
}

/**
 * The review of one player's decisions.
 * @param {Review} review
 * @param {Holder} mover
 * @param {number} scale
 * @param {ReviewControls} controls
 * @param {Review["unjudged"][number]} [unjudged] A decision of theirs that cannot be judged yet.
 */
function moverContent(review, mover, scale, controls, unjudged) {
  const judged = review.holders.find(({ id }) => id === mover.id);
  const findings = costliest(review, mover);
  return [
    judged && pointsBar(t("review.choices"), judged.choices, scale),
    findings.map((finding) => findingButton(finding, controls)),
    unjudged
      ? remark(`review.unjudged.${unjudged.kind}`)
      : findings.length === 0 && remark(judged ? "review.flawless" : "review.nothing"),
  ];
}

/**
 * @param {Review} review
 * @param {View} view
 * @param {ReviewControls} controls
 */
export function reviewContent(review, view, controls) {
  const { luck, holders, unjudged } = review;
  const scale = Math.max(1, ...[...(luck ?? []), ...holders.map(({ choices }) => choices)].map(Math.abs));
  const seats = view.seats.map((_, seat) => {
    const movers = moversOf(view, seat);
    const names = movers.map((mover) => seatName(mover, seat));
    const waiting = unjudged.find((decision) => decision.seat === seat);
    return html(
      "div",
      { class: "review-player" },
      html("h3", null, emblem(seat), " ", list(names)),
      luck && pointsBar(t("review.luck"), luck[seat], scale),
      movers.map((mover, index) => [
        movers.length > 1 && html("h4", null, names[index]),
        playsForResigner(view, mover)
          ? remark("review.after_resigning")
          : moverContent(review, mover, scale, controls, mover === movers.at(-1) ? waiting : undefined),
      ]),
    );
  });
  return [
    html("h2", null, t("review.title")),
    html("p", { class: "help" }, t(luck ? "review.about_luck" : "review.about")),
    controls.update && button(t("review.update"), controls.update, { icon: "again" }),
    seats,
  ];
}
