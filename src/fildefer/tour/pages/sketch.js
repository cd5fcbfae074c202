/** A review's picture of a decision: the turn that was played, beside the better one. */

import { html } from "../../pages/lib/dom.js";
import { number, t } from "../../pages/lib/text.js";
import { die } from "./die.js";
import { looseBars, placard, rivets } from "./pieces.js";
import { countOf, readMove, shapesOf } from "./scene.js";

/** @import {TourPosition} from "./scene.js" */

/** The dice that a move takes, and what it makes of them. @param {string} move @param {TourPosition} position */
function drawMove(move, position) {
  const { verb, numbers } = readMove(move);
  const [face, ...bars] = numbers;
  /** @param {number[]} faces */
  const dice = (faces) =>
    html(
      "span",
      { class: "tour-pile-dice" },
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
      "span",
      { class: `is-${side}` },
      html("small", null, t(`tour.sketch.${side}`)),
      turns[side].map((move) => drawMove(move, position)),
    ),
  );
  return html("span", { class: "tour-sketch", "aria-hidden": true }, sides);
}
