/** What the shell needs of Tour at a table. */

import { Board } from "./board.js";

/** @import {BoardView, TableContext} from "../../pages/lib/types.js" */

export { seatDetails } from "./holdings.js";
export { sketch } from "./sketch.js";
export { picture } from "./tower.js";
export { figure } from "./tray.js";
export {
  breakdown,
  describeBoard,
  describeMoves,
  prompt,
  roundLabel,
  sentence,
} from "./words.js";

/** @param {HTMLElement} host @param {TableContext} context @returns {BoardView} */
export function mount(host, context) {
  /** The sheet cannot be drawn before the first position brings its bars. @type {Board | null} */
  let board = null;
  return {
    update(position, change) {
      board ??= new Board(host, context, position, change);
      board.update(position, change);
    },
    showAdvice: (advice) => board?.showAdvice(advice),
    destroy: () => board?.destroy(),
  };
}
