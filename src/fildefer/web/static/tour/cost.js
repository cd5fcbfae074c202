/** What a build costs and brings, spelt out before it is confirmed. */

import { html, svg } from "../lib/dom.js";
import { number, t } from "../lib/text.js";
import { die } from "./die.js";
import { rivets } from "./pieces.js";
import { countOf, rivetsInHand, sizeOf } from "./scene.js";
import { tagClasses, tagShapes } from "./tags.js";
import { barsPhrase, groupName, rivetCount } from "./words.js";

/** @import {Build, Offer} from "./offers.js" */
/** @import {RuleFigures, TourPosition} from "./scene.js" */

/** Dice laid in rows, one row a bar; those past the group's count are bought.
 * @param {number} face @param {number} count @param {number[]} sizes */
export function diceInBars(face, count, sizes) {
  let laid = 0;
  const rows = sizes.map((size) =>
    html(
      "span",
      { class: "tour-dice-bar" },
      Array.from({ length: size }, () => die(face, laid++ < count ? undefined : "is-bought")),
    ),
  );
  return html("div", { class: "tour-dice-bars", "aria-hidden": "true", style: { "--dice": laid } }, rows);
}

/** @param {TourPosition} position @param {Build} build */
export function costSentence(position, { face, bars, bought, spare, cost, fixing }) {
  const params = {
    bars: barsPhrase(position, bars),
    count: bought,
    face,
    fixing,
    cost,
  };
  const sum = t(bought > 0 ? "tour.cost.sum_buying" : "tour.cost.sum", params);
  return spare > 0 ? `${sum} ${t("tour.cost.spare", { count: spare })}` : sum;
}

/** @param {string} label @param {Node | string} value @param {string} [name] */
const line = (label, value, name) =>
  html("p", { class: ["tour-cost-line", name] }, html("span", {}, label), value);

/** What fixing, splitting and buying cost, shown while nothing is chosen. @param {RuleFigures} rules */
export const priceList = ({ fixing }) =>
  html(
    "div",
    { class: "tour-prices tour-roomy" },
    line(t("tour.prices.bar"), rivets(number(fixing.single))),
    line(t("tour.prices.split"), rivets(number(fixing.split))),
    line(t("tour.prices.die"), rivets(t("tour.prices.face"))),
  );

/** The cost line by line, shown where there is room. @param {TourPosition} position @param {Build} build */
export function costLines(position, { face, bars, bought, spare, cost, fixing, squares }) {
  const count = countOf(position, face);

  return html(
    "div",
    { class: "tour-cost tour-roomy", "aria-hidden": "true" },
    diceInBars(
      face,
      count,
      bars.map((bar) => sizeOf(position, bar)),
    ),
    line(t("tour.cost.fixing", { count: bars.length }), rivets(number(fixing))),
    bought > 0 && line(t("tour.cost.bought", { count: bought, face }), rivets(number(cost - fixing))),
    line(
      t("tour.cost.total", { inHand: rivetCount(rivetsInHand(position)) }),
      rivets(number(cost)),
      "is-total",
    ),
    line(t("tour.cost.gain"), html("b", {}, t("tour.squares", { count: squares })), "is-gain"),
    spare > 0 && html("p", { class: "muted" }, t("tour.cost.spare", { count: spare })),
  );
}

/** What each kind of tag on the board means. @param {Offer[]} offers */
export function legend(offers) {
  const kinds = {
    plain: offers.find((offer) => !offer.needsPartner && offer.bought === 0),
    buying: offers.find((offer) => !offer.needsPartner && offer.bought > 0),
    half: offers.find((offer) => offer.needsPartner),
  };
  const lines = Object.entries(kinds).map(
    ([kind, offer]) =>
      offer &&
      html(
        "li",
        {},
        svg("svg", { viewBox: "-11 -11 22 22", class: tagClasses(offer) }, tagShapes(offer)),
        html("span", { class: "tour-roomy" }, t(`tour.legend.${kind}`)),
        html("span", { class: "tour-cramped" }, t(`tour.legend.${kind}_short`)),
      ),
  );
  return html("ul", { class: "tour-legend", "aria-hidden": "true" }, lines);
}

/** A lit bar's price, for its name. @param {TourPosition} position @param {number} face @param {Offer} offer */
export function offerSentence(position, face, { cost, bought, needsPartner }) {
  const key = needsPartner ? "tour.offer.half" : bought > 0 ? "tour.offer.buying" : "tour.offer.plain";
  return t(key, { cost, count: bought, group: groupName(face, countOf(position, face)) });
}
