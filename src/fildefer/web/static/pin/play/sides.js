// Which way round a peg: read from where it was touched, or asked with two large buttons.

import { html, svg } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { buildOf, PITCH } from "../art/drawing.js";
import { runBetween, seenFrom } from "../string/geometry.js";
import { lastPost } from "../string/thread.js";

/** @import {Surface, Touch} from "../board/surface.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Side} from "../string/geometry.js" */
/** @import {Stop} from "../string/thread.js" */

/** @type {Side[]} */
export const SIDES = [1, -1];
// How far off the middle of a peg, in pitches, a touch must be to mean one side.
const CLEARLY = { mouse: 0.05, finger: 0.24, key: Infinity };
const BUTTON_PX = 48;

/** @param {Side} side */
export function sideName(side) {
  return side === 1 ? "left" : "right";
}

/** @param {Field} field @param {Stop[]} stops @param {string} hole */
function headingTo(field, stops, hole) {
  return runBetween(lastPost(field, stops), { ...field.centre(hole), offset: 0 }).heading;
}

/** The middle of a peg as it is drawn, standing above its hole. @param {Field} field @param {string} hole */
function seenCentre(field, hole) {
  const { x, y } = field.centre(hole);
  return { x, y: y + (buildOf(field).lift / 2 / PITCH) * field.pitch };
}

/** The string passes where the peg was touched, so a touch to its right has the peg on the string's left.
 * @param {Field} field @param {Stop[]} stops @param {Touch} touch @returns {Side | null} */
export function sideTouched(field, stops, { hole, point, by }) {
  const { left } = seenFrom(seenCentre(field, hole), headingTo(field, stops, hole), point);
  if (Math.abs(left) < CLEARLY[by] * field.pitch) return null;
  return left < 0 ? 1 : -1;
}

/** An arrow that comes in along the string and bends round the peg. @param {number} heading @param {Side} side */
function arrow(heading, side) {
  const transform = `rotate(${(-heading * 180) / Math.PI}) scale(1 ${side})`;
  const path = svg("path", { d: "M-12 6H-2Q8 6 8-9M2-4l6-6 5 7", transform });
  return svg("svg", { viewBox: "-16 -16 32 32", "aria-hidden": true }, path);
}

/** Stands a button on each side of a peg.
 * @param {Surface} surface @param {Stop[]} stops @param {Touch} touch
 * @param {{choose: (side: Side) => void, preview: (side: Side | null) => void}} answers */
export function askSide(surface, stops, { hole, by }, { choose, preview }) {
  const heading = headingTo(surface.field, stops, hole);
  const width = surface.element.clientWidth;
  const size = Math.max(BUTTON_PX, width / 13);
  const centre = surface.pixelOf(seenCentre(surface.field, hole));
  const [dx, dy] = [Math.sin(heading) * size * 0.85, Math.cos(heading) * size * 0.85];
  // The pair moves inwards together, so that neither button leaves the board or covers the other.
  /** @type {(at: number, reach: number) => number} */
  const inside = (at, reach) =>
    Math.min(width - size / 2 - Math.abs(reach), Math.max(size / 2 + Math.abs(reach), at));
  const close = () => {
    surface.grid.focus(hole);
    surface.overlay.replaceChildren();
    preview(null);
  };
  const buttons = SIDES.map((side) =>
    html(
      "button",
      {
        type: "button",
        class: "pin-side",
        "data-side": sideName(side),
        "aria-label": t(`pin.side.${sideName(side)}`, { hole }),
        style: {
          left: `${inside(centre.x, dx) + side * dx}px`,
          top: `${inside(centre.y, dy) + side * dy}px`,
          width: `${size}px`,
        },
        onfocus: () => preview(side),
        onpointerenter: () => preview(side),
        // The tap that raised the buttons ends in a click, which must not press one of them.
        onpointerdown: () => (isArmed = true),
        onclick: (/** @type {MouseEvent} */ event) => {
          if (!isArmed && event.detail > 0) return;
          close();
          choose(side);
        },
      },
      arrow(heading, side),
    ),
  );
  let isArmed = false;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") close();
    else if (event.key.startsWith("Arrow")) buttons.find((each) => each !== event.target)?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  surface.overlay.replaceChildren(
    html("div", { role: "group", "aria-label": t("pin.side.ask"), onkeydown }, buttons),
  );
  if (by === "key") buttons[0].focus();
}
