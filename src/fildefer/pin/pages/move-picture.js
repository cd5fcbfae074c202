// A move drawn with the game's pieces, for a question in French. `pin/french.py` says what to draw.

import { html } from "../../pages/lib/dom.js";
import { t } from "../../pages/lib/text.js";
import { still } from "./art/drawing.js";
import { slot } from "./play/tray.js";
import { fieldOf } from "./scene.js";
import { cordOf } from "./string/cord.js";

/** @import {MovePicture} from "fildefer/pin" */
/** @import {Position} from "./scene.js" */

/** @param {MovePicture} picture @param {Position} position */
export function drawMove({ value, hole, pegs, anchor, string, linked, score }, position) {
  const { fills } = position.scene;
  if (value !== null) return [slot(value, fills), html("b", hole)];
  const field = fieldOf(position, { ...position.scene, pegs, anchor });
  const board = html("span.practice-board", still(field, fills, string ? cordOf(field, string) : null));
  const figures = [
    t("french.picture.pegs", { count: linked }),
    t("french.picture.points", { count: score }),
    hole,
  ];
  return [
    board,
    string &&
      html(
        "small",
        figures.map((figure) => html("div", figure)),
      ),
  ];
}
