// A move drawn with the game's pieces, for a question in French. `tour/french.py` says what to draw.

import { html } from "../../pages/lib/dom.js";
import { emblem } from "../../pages/ui/seats.js";
import { die } from "./die.js";
import { looseBar, placard, rivets } from "./pieces.js";

/** @import {MovePicture} from "fildefer/tour" */

/** @param {MovePicture} picture */
export function drawMove({ dice, bought, bars, target, rivets: change }) {
  const faces = dice.map((face, at) => die(face, at < dice.length - bought ? undefined : "is-bought"));
  return [
    faces.length > 0 && html("span.practice-dice", faces),
    bars.map((bar) => looseBar(bar)),
    target !== null && [placard(), emblem(target)],
    rivets(change < 0 ? `−${-change}` : `+${change}`),
  ];
}
