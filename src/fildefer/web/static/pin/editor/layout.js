// The layout being edited. It is kept in the browser, and the server reads it from text.

import { request } from "../../lib/api.js";
import { config } from "../../lib/config.js";
import { load, save } from "../../lib/storage.js";
import { holeName } from "../string/field.js";
import { fieldFrom } from "../threading-board.js";

/** @import {Board} from "../string/field.js" */
/** @import {Layout} from "../threading-board.js" */

const KEY = "pin.editor";

/** @returns {{name: string, data: Board}[]} */
export function standardBoards() {
  return config.games.find(({ name }) => name === "pin")?.boards ?? [];
}

/** The layout as a picture, top row first. @param {Layout} layout */
export function rowsOf({ board, pegs, anchor }) {
  const indices = Array.from({ length: board.holes_per_side }, (_, index) => index);
  return indices.toReversed().map((row) =>
    indices
      .map((column) => holeName(column, row))
      .map((hole) => (hole === anchor ? "S" : (pegs[hole] ?? ".")))
      .join(" "),
  );
}

/** @param {Board | string | null} board @param {string | File | null} content Null for an empty board.
 * @param {string} [plant] @returns {Promise<Layout>} */
export async function readLayout(board, content, plant = "anywhere") {
  const text =
    content instanceof File ? (await request("POST", "ui/pin/text", { body: content })).text : content;
  return { ...(await request("POST", "ui/pin/layout", { body: { board, layout: text } })), plant };
}

/** The layout of a link, or else the last one edited here, or else an empty board. @param {URLSearchParams} query */
export function firstLayout(query) {
  const linked = query.get("layout");
  const plant = (/** @type {unknown} */ rule) => (rule === "corner" ? "corner" : "anywhere");
  if (linked) return readLayout(query.get("board"), linked.replaceAll("/", "\n"), plant(query.get("plant")));
  const kept = load(KEY, { board: null, text: null, plant: "" });
  return readLayout(kept.board, kept.text, plant(kept.plant)).catch((error) => {
    if (error.status !== 422) throw error;
    return readLayout(null, null);
  });
}

/** @param {Layout} layout */
export function saveLayout(layout) {
  save(KEY, { board: layout.board, text: rowsOf(layout).join("\n"), plant: layout.plant });
}

/** The standard board that a layout is on, if it is on one. @param {Layout} layout */
export function standardName({ board }) {
  return standardBoards().find(({ data }) => JSON.stringify(data) === JSON.stringify(board))?.name ?? null;
}

/** @param {Layout} layout @param {string} board */
export function addressOf(layout, board) {
  const picture = rowsOf(layout).join("/").replaceAll(" ", "").replaceAll(".", "0");
  return `#/pin/editor?board=${board}&plant=${layout.plant}&layout=${picture}`;
}

/** @param {Layout} layout @param {string} hole @returns {Layout} */
export function without(layout, hole) {
  const pegs = Object.fromEntries(Object.entries(layout.pegs).filter(([each]) => each !== hole));
  return { ...layout, pegs, anchor: layout.anchor === hole ? null : layout.anchor };
}

/** What is left in the tray, the anchor (value 0) last. @param {Layout} layout */
export function stocksOf({ board, pegs }) {
  const used = (/** @type {number} */ value) => Object.values(pegs).filter((each) => each === value).length;
  return [
    ...board.pegs.map(({ value, count }) => ({ value, count, left: count - used(value) })),
    { value: 0, count: 1, left: 1 },
  ];
}

/** The best string from the layout's anchor, or from each corner if it has none.
 * @param {Layout} layout @param {AbortSignal} signal
 * @returns {Promise<{anchor: string, best: number, string: string | null, proven: boolean}[]>} */
export async function solve(layout, signal) {
  const body = { board: layout.board, layout: rowsOf(layout).join("\n"), plant: fieldFrom(layout).plant };
  return (await request("POST", "ui/pin/solve", { body, signal })).solutions;
}
