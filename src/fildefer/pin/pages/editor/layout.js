// The layout being edited: reading it from text through the server, saving it, and linking to it.

import { request } from "../../../pages/lib/api.js";
import { config } from "../../../pages/lib/config.js";
import { load, save } from "../../../pages/lib/storage.js";
import { holeName } from "../string/field.js";

/** @import {Board} from "../string/field.js" */
/** @import {Layout} from "../threading-board.js" */

/** @typedef {{board: Board | null, text: string | null, plant: string}} SavedLayout */

const KEY = "pin.editor";
export const OWN_ADDRESS = "#/pin/editor";

/** @returns {{name: string, data: Board}[]} */
export function standardBoards() {
  return config.games.find(({ name }) => name === "pin")?.boards ?? [];
}

/** The layout as a picture, top row first. @param {Layout} layout */
function rowsOf({ board, pegs, anchor }) {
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
    content instanceof File ? (await request("POST ui/pin/text", { file: content })).text : content;
  return { ...(await request("POST ui/pin/layout", { board, layout: text })), plant };
}

/** @param {Layout} layout */
export function textOf(layout) {
  return rowsOf(layout).join("\n");
}

/** @param {Layout} layout @returns {SavedLayout} */
function toSaved(layout) {
  return { board: layout.board, text: textOf(layout), plant: layout.plant ?? "anywhere" };
}

/** @param {{board: Board | string | null, text: string | null, plant: string | null}} saved */
function fromSaved({ board, text, plant }) {
  return readLayout(board, text, plant === "corner" ? "corner" : "anywhere");
}

/** @returns {SavedLayout} */
function ownSaved() {
  return load(KEY, { board: null, text: null, plant: "" });
}

/** Whether the stored layout, if there is one, has these pegs and this rule. @param {Layout} layout */
export function isSaved(layout) {
  const { text, plant } = ownSaved();
  return !text || (text === textOf(layout) && plant === layout.plant);
}

/** The last layout that was made in this browser, or else an empty board. */
export function ownLayout() {
  return fromSaved(ownSaved()).catch((error) => {
    if (error.status !== 422) throw error;
    return readLayout(null, null);
  });
}

/** @param {Layout} layout */
export function saveOwn(layout) {
  save(KEY, toSaved(layout));
}

/** A link's layout, with the changes that were made to it in this tab. @param {URLSearchParams} query */
export function linkedLayout(query) {
  const linked = query.get("layout") ?? "";
  const text = linked.includes("\n") ? linked : linked.replaceAll("/", "\n");
  return fromSaved(
    history.state?.pinLayout ?? { board: query.get("board"), text, plant: query.get("plant") },
  );
}

/** Changes to a link's layout go in the tab's history entry, so that one's own layout is left alone.
 * @param {Layout} layout */
export function saveLinked(layout) {
  history.replaceState({ pinLayout: toSaved(layout) }, "", addressOf(layout));
}

/** The standard board that a layout is on, if it is on one. @param {Layout} layout */
export function standardName({ board }) {
  return standardBoards().find(({ data }) => JSON.stringify(data) === JSON.stringify(board))?.name ?? null;
}

/** The address that opens a layout, or null on a board that is not a standard one.
 * @param {Layout} layout @param {string} [text] Typed text that has not been read yet, in place of the pegs. */
export function addressOf(layout, text) {
  const board = standardName(layout);
  const picture =
    text === undefined
      ? rowsOf(layout).join("/").replaceAll(" ", "").replaceAll(".", "0")
      : encodeURIComponent(text);
  return board && `${OWN_ADDRESS}?board=${board}&plant=${layout.plant}&layout=${picture}`;
}

/** Whether text has enough lines to be a whole layout, and not a piece of one.
 * @param {string} text @param {Layout} layout */
export function isWholeLayout(text, { board }) {
  return text.replace(/[\r\n]+$/, "").split(/\r\n?|\n/).length >= board.holes_per_side;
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
 * @param {Layout} layout @param {AbortSignal} signal */
export async function solve(layout, signal) {
  const plant = layout.plant === "corner" ? "corner" : "anywhere";
  return (
    await request("POST ui/pin/solve", { board: layout.board, layout: textOf(layout), plant }, { signal })
  ).solutions;
}
