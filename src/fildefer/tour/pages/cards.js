/** A group's outcomes as cards: the bars, the cost, the points and any token. */

import { html } from "../../pages/lib/dom.js";
import { number, t } from "../../pages/lib/text.js";
import { looseBar, medal, rivets, spoken } from "./pieces.js";
import { kindsPhrase, tokenName } from "./words.js";

/** @import {Outcome} from "./outcomes.js" */
/** @import {RuleFigures} from "./scene.js" */

/** @param {number} points */
const signed = (points) => `${points < 0 ? "−" : "+"}${number(Math.abs(points))}`;

/** How an outcome's cost adds up. @param {Outcome} outcome */
export function costSentence({ face, bought, spare, cost, fixing }) {
  const params = { count: bought, face, fixing, cost };
  const sum = t(bought > 0 ? "tour.cost.sum_buying" : "tour.cost.sum", params);
  return spare > 0 ? `${sum} ${t("tour.cost.spare", { count: spare })}` : sum;
}

/** How an outcome's points add up. @param {Outcome} outcome @param {RuleFigures} rules */
export function pointsSentence({ squares, cost, wins, loses, points }, rules) {
  const terms = [
    t("tour.gain.squares", { points: signed(squares * rules.points.square) }),
    t("tour.gain.rivets", { points: signed(-cost * rules.points.rivet) }),
    ...wins.map(({ worth }) => t("tour.gain.won", { points: signed(worth) })),
    ...loses.map(({ worth }) => t("tour.gain.lost", { points: signed(-worth) })),
  ];
  return t("tour.gain.sum", { points: signed(points), terms });
}

/** All that a card shows, in words. @param {Outcome} outcome */
export function cardSentence(outcome) {
  const { kinds, points, wins, loses } = outcome;
  return [
    t("tour.card.build", { bars: kindsPhrase(kinds) }),
    costSentence(outcome),
    t(points < 0 ? "tour.card.loss" : "tour.card.gain", { count: Math.abs(points) }),
    ...wins.map(({ name }) => t("tour.card.wins", { token: tokenName(name) })),
    ...loses.map(({ name }) => t("tour.card.loses", { token: tokenName(name) })),
  ].join(" ");
}

/** Bought dice fill the last squares. @param {Outcome} outcome */
function barsOf({ kinds, squares, bought }) {
  let laid = 0;
  return kinds.map((kind) => {
    laid += kind.size;
    return looseBar(kind, Math.min(kind.size, Math.max(0, laid - (squares - bought))));
  });
}

/**
 * The button that chooses an outcome. Its key is the outcome's, after "card-".
 * @param {Outcome} outcome
 * @param {{isChosen: boolean, isAdvised: boolean}} marks
 * @param {(byKeyboard: boolean) => void} pick
 */
export function card(outcome, { isChosen, isAdvised }, pick) {
  const { key, kinds, cost, points, wins, loses } = outcome;
  const sizes = kinds.map(({ size, isHorizontal }) =>
    isHorizontal ? t("tour.card.horizontal", { size }) : size,
  );
  const tokens = [
    ...wins.map(({ name }) => medal(name)),
    ...loses.map(({ name }) => html("span", { class: "tour-token-lost" }, medal(name))),
  ];
  return html(
    "button",
    {
      type: "button",
      class: ["tour-card", isAdvised && "is-advised"],
      "data-key": `card-${key}`,
      "aria-pressed": isChosen,
      onclick: (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
        pick(currentTarget.matches(":focus-visible")),
    },
    spoken(
      [cardSentence(outcome), isAdvised && t("tour.offer.advised")].filter(Boolean).join(" "),
      html("span", { class: "tour-card-name" }, sizes.join("+")),
      html("span", { class: "tour-card-bars" }, barsOf(outcome)),
      html("span", { class: "tour-card-tokens" }, tokens),
      html(
        "span",
        { class: "tour-card-foot" },
        rivets(number(cost)),
        html(
          "b",
          { class: points > 0 ? "is-gain" : points < 0 ? "is-loss" : null },
          signed(points),
          html("small", null, t("tour.card.points", { count: Math.abs(points) })),
        ),
      ),
    ),
  );
}

/** Arrow keys move the focus from card to card. @param {KeyboardEvent} event */
function moveFocus(event) {
  const card = /** @type {Element} */ (event.target);
  const [before, after] = [card.previousElementSibling, card.nextElementSibling];
  const next = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after }[event.key];
  if (event.altKey || !(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/** The key gives each group a new box, so that its cards are not found scrolled.
 * @param {number} face @param {string} label @param {Node[]} cards */
export const cardBox = (face, label, cards) =>
  html(
    "div",
    {
      class: "tour-cards",
      role: "group",
      "aria-label": label,
      "data-key": `cards-${face}`,
      "data-scrolls-sideways": true,
      onkeydown: moveFocus,
    },
    cards,
  );
