// The game in sentences, made from events when shown so that they follow the language and any renaming.

import { html, keep, onResize, render } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { has, t } from "../lib/text.js";
import { emblem, seatName } from "../ui/seats.js";
import { holdersAt, namesAt, namesOf } from "./holders.js";

/** @import {GameUi, Note, Step, View} from "../lib/types.js" */
/** @import {News} from "./history.js" */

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

/** Scrolled to within this many pixels of its end, the log follows new lines. */
const NEAR_END = 40;

/** @param {Line} line */
function row({ kind, seat, text, figure }) {
  const drawn = figure?.();
  const content = drawn
    ? [drawn, html("span.visually-hidden", text)]
    : [typeof seat === "number" && emblem(seat), html("span", text)];
  return html("li", { class: `is-${kind}` }, content);
}

export class Log {
  #head = html("div");
  #list = html("ol.log-lines");
  element = keep(html("div.log.scrolls", { tabindex: 0, role: "group" }, this.#head, this.#list));
  /** @type {{line: Line, element: HTMLElement}[]} */
  #rows = [];
  #followsEnd = true;
  #height = 0;

  constructor() {
    const { element } = this;
    element.addEventListener("scroll", () => {
      // A change of size scrolls too, before the observer has heard of it.
      if (element.clientHeight !== this.#height) return;
      this.#followsEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END;
    });
    onResize(element, () => {
      this.#height = element.clientHeight;
      this.#follow();
    });
  }

  /**
   * @param {Line[]} lines
   * @param {import("../lib/dom.js").Child} head What stands above them.
   */
  update(lines, head) {
    render(this.#head, head);
    this.element.setAttribute("aria-label", t("table.log"));
    const before = this.#rows;
    // A long game has thousands of rows, some with drawings, so only new ones are built.
    this.#rows = lines.map((line, index) => {
      const old = before.at(index);
      const isSame =
        old?.line.text === line.text && old.line.seat === line.seat && old.line.kind === line.kind;
      return isSame ? old : { line, element: keep(row(line)) };
    });
    render(
      this.#list,
      this.#rows.map(({ element }) => element),
    );
    if (this.#rows.length !== before.length || this.#rows.at(-1) !== before.at(-1)) this.#follow();
  }

  #follow() {
    if (this.#followsEnd) this.element.scrollTop = this.element.scrollHeight;
  }
}
