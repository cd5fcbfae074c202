// What a review found, in words and bars.

/** @import {PlayerNames, GameUi, View} from "../lib/types.js" */
import { guarded } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { emblem } from "../lib/seats.js";
import { number, t } from "../lib/text.js";

/**
 * @typedef {object} Finding
 * @property {number} ply The position in which the decision was made.
 * @property {number} seat
 * @property {string} kind
 * @property {string[]} played
 * @property {string[]} better
 * @property {number} loss In points.
 * @property {number} noise How far the loss may be out, in points.
 * @typedef {{ply: number, findings: Finding[], luck: number[] | null, choices: number[]}} Review
 */

const FINDINGS_A_PLAYER = 3;

/**
 * Each player's costliest decisions, player by player.
 * @param {Review} review
 */
export function costliest({ findings, choices }) {
  return choices.flatMap((_, seat) =>
    findings.filter((found) => found.seat === seat).slice(0, FINDINGS_A_PLAYER),
  );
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
function balance(label, points, scale) {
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

/**
 * @param {Review} review
 * @param {object} parts
 * @param {string[]} parts.names
 * @param {Finding | null} parts.current
 * @param {(finding: Finding) => [when: string, played: string]} parts.summarise
 * @param {(finding: Finding) => void} parts.choose
 */
export function reviewContent(review, { names, current, summarise, choose }) {
  const { luck, choices } = review;
  const scale = Math.max(1, ...[...(luck ?? []), ...choices].map(Math.abs));
  const findings = costliest(review);
  /** @param {Finding} finding */
  const entry = (finding) => {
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
  };
  const players = names.map((name, seat) => {
    const own = findings.filter((finding) => finding.seat === seat);
    return html(
      "div",
      { class: "review-player" },
      html("h3", null, emblem(seat), " ", name),
      luck && balance(t("review.luck"), luck[seat], scale),
      balance(t("review.choices"), choices[seat], scale),
      own.length > 0 ? own.map(entry) : html("p", { class: "help" }, t("review.flawless")),
    );
  });
  return [
    html("h2", null, t("review.title")),
    html("p", { class: "help" }, t(luck ? "review.about_luck" : "review.about")),
    players,
  ];
}
