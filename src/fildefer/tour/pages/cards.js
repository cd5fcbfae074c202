/** Moves as pictures: a group's cards, and a review's turn beside the better one. */

import { html } from "../../pages/lib/dom.js";
import { number, signed, t } from "../../pages/lib/text.js";
import { die } from "./die.js";
import { addWords, looseBars, medal, placard, rivets } from "./pieces.js";
import { countOf, readMove, shapesOf } from "./scene.js";
import { kindsPhrase, tokenName } from "./words.js";

/** @import {Card} from "./drafts.js" */
/** @import {TourPosition} from "./scene.js" */

/** Such as "+2 pts". @param {number} points */
export const pointsFigure = (points) =>
  html(
    "b.tour-points",
    { class: [points > 0 && "is-gain", points < 0 && "is-loss"] },
    t("tour.card.points", { count: Math.abs(points), points: signed(points) }),
  );

/** How a card's cost adds up. @param {Card} card */
export function costSentence({ bought, spare, cost, fixing }) {
  const params = { count: bought, price: cost - fixing, fixing, cost };
  const sum = t(bought > 0 ? "tour.cost.sum_buying" : "tour.cost.sum", params);
  return spare > 0 ? `${sum} ${t("tour.cost.spare", { count: spare })}` : sum;
}

/** What a card does to the score and the tokens. @param {Card} card */
export const pointsSentence = ({ points, wins, loses }) =>
  [
    t(points < 0 ? "tour.card.loss" : "tour.card.gain", { count: Math.abs(points) }),
    ...wins.map((name) => t("tour.card.wins", { token: tokenName(name) })),
    ...loses.map((name) => t("tour.card.loses", { token: tokenName(name) })),
  ].join(" ");

/** All that a card shows, in words. @param {Card} card */
export const cardSentence = (card) =>
  [t("tour.card.build", { bars: kindsPhrase(card.kinds) }), costSentence(card), pointsSentence(card)].join(
    " ",
  );

/** Such as "Two bars of 2". @param {Card} card */
function cardName({ kinds }) {
  const [first, second] = kinds.toSorted((a, b) => Number(b.is_horizontal) - Number(a.is_horizontal));
  const direction = first.is_horizontal ? "horizontal" : "bar";
  const sizes = { size: first.size, other: second?.size };
  if (!second) return t(`tour.card.${direction}`, sizes);
  if (first.is_horizontal !== second.is_horizontal) return t("tour.card.mixed", sizes);
  return t(`tour.card.${direction}.${first === second ? "twins" : "pair"}`, sizes);
}

/**
 * The button that chooses a card. Its key is the card's, after "card-".
 * @param {Card} card
 * @param {{chosen?: string, advised?: string}} marks
 * @param {(card: Card, byKeyboard: boolean) => void} pick
 */
function cardButton(card, { chosen, advised }, pick) {
  const { key, kinds, cost, bought, points, wins, loses } = card;
  const tokens = [
    ...wins.map((name) => medal(name)),
    ...loses.map((name) => html("span.tour-token-lost", medal(name))),
  ];
  return html(
    "button.tour-card",
    {
      class: key === advised && "is-advised",
      "data-key": `card-${key}`,
      "aria-pressed": key === chosen,
      onclick: (/** @type {{currentTarget: Element}} */ { currentTarget }) =>
        pick(card, currentTarget.matches(":focus-visible")),
    },
    addWords(
      [cardSentence(card), key === advised && t("tour.card.advised")].filter(Boolean).join(" "),
      looseBars(kinds, bought),
      html("span.tour-card-name", cardName(card)),
      html(
        "span.tour-card-foot.inline",
        rivets(`−${number(cost)}`),
        html("span.tour-card-tokens.inline", tokens),
        pointsFigure(points),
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

/** @param {string} label @param {Card[]} cards @param {{chosen?: string, advised?: string}} marks
 * @param {(card: Card, byKeyboard: boolean) => void} pick */
export const cardBox = (label, cards, marks, pick) =>
  html(
    "div.tour-cards",
    { role: "group", "aria-label": label, onkeydown: moveFocus },
    cards.map((card) => cardButton(card, marks, pick)),
  );

/** The dice that a move takes, and what it makes of them. @param {string} move @param {TourPosition} position */
function drawMove(move, position) {
  const { verb, numbers } = readMove(move);
  const [face, ...bars] = numbers;
  /** @param {number[]} faces */
  const dice = (faces) =>
    html(
      "span.tour-pile-dice.row.middle",
      faces.map((each) => die(each)),
    );
  if (verb === "strike") return placard();
  if (verb === "rivet") return rivets("+1");
  if (verb === "pool")
    return [dice(position.scene.pool.dice), rivets(`+${number(position.scene.pool.pips)}`)];
  const [count, shapes] = [countOf(position, face), shapesOf(position, bars)];
  const bought = shapes.reduce((sum, { size }) => sum + size, -count);
  return [dice(Array(count).fill(face)), looseBars(shapes, bought)];
}

/** @param {{played: string[], better: string[]}} turns @param {TourPosition} position */
export function sketch(turns, position) {
  const sides = /** @type {const} */ (["played", "better"]).map((side) =>
    html(
      "span.row",
      { class: `is-${side}` },
      html("small", t(`tour.sketch.${side}`)),
      turns[side].map((move) => drawMove(move, position)),
    ),
  );
  return html("span.tour-sketch", { "aria-hidden": true }, sides);
}
