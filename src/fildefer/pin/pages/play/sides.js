// Which way round a peg: read from where it was touched, or asked with two large buttons.

import { html, render, svg } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { outline, PITCH, sizesOf } from "../art/drawing.js";
import { distance, runBetween, seenFrom } from "../string/geometry.js";
import { lastPost } from "../string/thread.js";

/** @import {Surface, Touch} from "../board/surface.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Point, Side} from "../string/geometry.js" */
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
  return { x, y: y + (sizesOf(field).lift / 2 / PITCH) * field.pitch };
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

/** Shows a button on each side of a peg.
 * @param {Surface} surface @param {Stop[]} stops @param {Touch} touch
 * @param {{choose: (side: Side) => void, preview: (side: Side | null) => void}} answers */
export function askSide(surface, stops, { hole, by }, { choose, preview }) {
  const heading = headingTo(surface.field, stops, hole);
  const width = surface.element.clientWidth;
  const size = Math.max(BUTTON_PX, width / 13);
  const peg = surface.pixelOf(seenCentre(surface.field, hole));
  const apart = size / 2 + (0.42 * width * PITCH) / outline(surface.field).size;
  const [dx, dy] = [Math.sin(heading), Math.cos(heading)].map(
    (share) => share * Math.max(apart, 0.85 * size),
  );
  /** @type {(at: number, reach: number) => number} */
  const inside = (at, reach) =>
    Math.min(width - size / 2 - Math.abs(reach), Math.max(size / 2 + Math.abs(reach), at));
  // At an edge the pair moves inwards together, and then along the string until it no longer hides the peg.
  const places = [0, 1, -1].map((along) => ({
    x: inside(peg.x + along * dy * 1.2, dx),
    y: inside(peg.y - along * dx * 1.2, dy),
  }));
  const isClear = (/** @type {Point} */ { x, y }) =>
    SIDES.every((side) => distance(peg, { x: x + side * dx, y: y + side * dy }) > 0.7 * size);
  const centre = places.find(isClear) ?? places[0];
  const close = () => {
    surface.grid.focus(hole);
    surface.showButtons(null);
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
          left: `${centre.x + side * dx}px`,
          top: `${centre.y + side * dy}px`,
          width: `${size}px`,
        },
        onfocus: () => preview(side),
        onpointerenter: () => preview(side),
        onclick: () => {
          close();
          choose(side);
        },
      },
      arrow(heading, side),
    ),
  );
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") close();
    else if (event.key.startsWith("Arrow")) buttons.find((each) => each !== event.target)?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  surface.showButtons(html("div", { role: "group", "aria-label": t("pin.side.ask"), onkeydown }, buttons));
  const { canvas } = surface;
  render(canvas.layers.preview, canvas.rings([hole], "aim", 30));
  if (by === "key") buttons[0].focus();
}
