// The game in sentences. They are made from events when shown, so they follow the language and any renaming.

/** @import {GameUi, Note, Step, View} from "../lib/types.js" */
/** @import {News} from "../lib/protocol.js" */
import { levelTitle } from "../lib/games.js";
import { has, t } from "../lib/text.js";
import { seatName } from "../ui/names.js";
import { holdersAt, namesAt, namesOf } from "./holders.js";

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {number} ply
 * @property {"move" | "effect" | "heading" | "note"} kind
 * @property {number | null} [seat]
 * @property {() => Node | null | undefined} [figure]
 */

/**
 * @param {GameUi} ui
 * @param {View} view
 * @param {Note} note
 * @param {number | null} you
 */
function noteSentence(ui, view, note, you) {
  /** @param {number | undefined} id */
  const holderWith = (id) => view.holders.find((holder) => holder.id === id);
  if (note.type === "verdict") {
    const judged = holdersAt(view, note.ply).map(
      (holder, seat) => holderWith(note.holders?.[seat]) ?? holder,
    );
    return ui.verdictSentence?.(note, namesOf(view, judged, you), view);
  }
  const holder = holderWith(note.holder);
  const hadNoPerson = note.type === "bot" && (!holder || holder.is_open || holder.bot);
  const key = hadNoPerson ? "note.bot_seat" : `note.${note.roll ? "roll" : note.type}`;
  if (!has(key)) return null;
  const seat = note.seat ?? 0;
  return t(key, {
    name: seatName(holder ?? view.seats[seat], seat),
    number: seat + 1,
    level: note.level && levelTitle(note.level),
  });
}

/**
 * @param {GameUi} ui
 * @param {View} view
 * @param {Step} step
 * @param {number | null} you
 */
function stepLines(ui, view, { events, ply, seat }, you) {
  const playerNames = namesAt(view, ply, you);
  /** @type {Line[]} */
  const lines = [];
  for (const event of events) {
    const text = ui.sentence(event, playerNames, view);
    const isHeading = "round" in event && !("seat" in event);
    const kind = isHeading ? "heading" : seat !== null && lines.length === 0 ? "move" : "effect";
    if (text) lines.push({ text, ply, seat: event.seat, kind, figure: () => ui.figure?.(event, view) });
  }
  return lines;
}

/**
 * The log's lines for some steps and notes, each naming whoever held the seat then.
 * @param {GameUi} ui
 * @param {View} view The latest, which knows every holder.
 * @param {News} part
 * @param {number | null} you
 * @returns {Line[]}
 */
export function linesOf(ui, view, { steps, notes }, you) {
  const noted = notes.flatMap((note) => {
    const text = noteSentence(ui, view, note, you);
    return text ? [/** @type {Line} */ ({ text, ply: note.ply, kind: "note" })] : [];
  });
  // The sort is stable: notes follow their ply's move, in the order of their numbers.
  return [...steps.flatMap((step) => stepLines(ui, view, step, you)), ...noted].sort(
    (one, other) => one.ply - other.ply,
  );
}
