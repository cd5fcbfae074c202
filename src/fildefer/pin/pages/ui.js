// PIN's `GameUi`: what the table's shell calls.

import { html } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { emblem } from "../../pages/ui/seats.js";
import { still } from "./art/drawing.js";
import { inkOn } from "./art/pieces.js";
import { cordAfter, fieldOf } from "./scene.js";
import { cordOf } from "./string/cord.js";
import { TableView } from "./view.js";

/** @import {GameEvent, TableContext} from "../../pages/lib/types.js" */
/** @import {Position} from "./scene.js" */

export { sketch } from "./sketch.js";
export {
  breakdown,
  describeBoard,
  describeMoves,
  prompt,
  roundLabel,
  sentence,
  verdictSentence,
} from "./words.js";

/** @param {HTMLElement} host @param {TableContext} context */
export function mount(host, context) {
  return new TableView(host, context);
}

/** Until a new round has a peg, its picture is the end of the last one. @param {Position} position */
export function picture(position) {
  const { scene } = position;
  const round = Object.keys(scene.pegs).length > 0 ? scene : (scene.finished.at(-1) ?? scene);
  const field = fieldOf(position, round);
  const string = round.strings.at(-1)?.string;
  const underWay = scene.wound.length > 0 ? cordAfter(field, scene.wound, []) : null;
  return still(field, scene.fills, underWay ?? (string ? cordOf(field, string) : null));
}

/** A placing takes a small tile in the log, so that a round's twenty fit in a few rows.
 * @param {GameEvent} event @param {Position} position */
export function figure({ type, seat, value, hole }, { scene }) {
  if (type !== "place") return null;
  const colours = { background: scene.fills[value], color: inkOn(scene.fills[value]) };
  return html(
    "span",
    { class: `pin-placing seat-${seat}`, "aria-hidden": true },
    emblem(seat),
    html("b", { style: colours }, value),
    hole,
  );
}

/** @param {Position} position @param {number} seat */
export function seatDetails({ scene, is_over: isOver }, seat) {
  if (isOver) return null;
  const [setter, other] = scene.is_challenge ? ["challenger", "finished"] : ["setter", "threader"];
  const role = seat === scene.setter ? setter : other;
  return html("span", { class: "pin-role" }, t(`pin.role.${role}`));
}
