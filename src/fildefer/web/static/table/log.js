// The game in plain sentences. They are made from events when shown, so they follow the language.

/** @import {PlayerNames, GameUi, Note, Step, View} from "../lib/types.js" */
import { html } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { emblem } from "../lib/seats.js";
import { has, t } from "../lib/text.js";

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
 * @param {Note} note
 * @param {PlayerNames} playerNames
 * @param {View} view
 */
function noteSentence(ui, note, playerNames, view) {
  if (note.type === "verdict") return ui.verdictSentence?.(note, playerNames, view);
  if (!has(`note.${note.type}`)) return null;
  const number = note.seat + 1;
  // A seat that has changed hands since is spoken of as it was then.
  const isUnnamed = note.type === "joined" ? !note.name : note.type === "bot" && !view.seats[note.seat].name;
  const name = isUnnamed ? t("seat.unnamed.person", { number }) : (note.name ?? playerNames.names[note.seat]);
  return t(`note.${note.type}`, { name, number, level: note.level && levelTitle(note.level) });
}

/**
 * @param {GameUi} ui
 * @param {{steps: Step[], notes: Note[]}} happenings
 * @param {PlayerNames} playerNames
 * @param {View} view
 * @returns {Line[]}
 */
export function linesOf(ui, { steps, notes }, playerNames, view) {
  /** @type {Line[]} */
  const lines = [];
  for (const { events, ply, seat } of steps) {
    const told = lines.length;
    for (const event of events) {
      const text = ui.sentence(event, playerNames, view);
      const isHeading = "round" in event && !("seat" in event);
      const kind = isHeading ? "heading" : seat !== null && lines.length === told ? "move" : "effect";
      if (text) lines.push({ text, ply, seat: event.seat, kind, figure: () => ui.figure?.(event) });
    }
  }
  // A takeback draws back the notes of the moves that it undid, so that they still come before it.
  let latest = Number.POSITIVE_INFINITY;
  /** @type {Line[]} */
  const noted = [];
  for (const note of [...notes].reverse()) {
    if (note.type === "takeback") latest = Math.min(latest, note.ply);
    const text = noteSentence(ui, note, playerNames, view);
    if (text) noted.unshift({ text, ply: Math.min(note.ply, latest), kind: "note" });
  }
  return [...lines, ...noted].sort((one, other) => one.ply - other.ply);
}

/** @param {Line} line */
function lineContent({ seat, text, figure }) {
  const drawn = figure?.();
  if (drawn) return [drawn, html("span", { class: "visually-hidden" }, text)];
  return [typeof seat === "number" && emblem(seat), html("span", null, text)];
}

export class Log {
  #list = html("ol");
  element = html("div", { class: "log", tabindex: 0, role: "group" }, this.#list);
  /** @type {Line[]} */
  #lines = [];
  #followsEnd = true;

  constructor() {
    const { element } = this;
    element.addEventListener("scroll", () => {
      this.#followsEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    });
    new ResizeObserver(() => this.#follow()).observe(element);
  }

  /** @param {Line[]} lines */
  update(lines) {
    this.element.setAttribute("aria-label", t("table.log"));
    let kept = 0;
    while (kept < lines.length && lines[kept].text === this.#lines[kept]?.text) kept += 1;
    if (kept === lines.length && kept === this.#lines.length) return;
    while (this.#list.childElementCount > kept) this.#list.lastElementChild?.remove();
    this.#list.append(
      ...lines.slice(kept).map((line) => html("li", { class: `is-${line.kind}` }, lineContent(line))),
    );
    this.#lines = lines;
    this.#follow();
  }

  #follow() {
    if (this.#followsEnd) this.element.scrollTop = this.element.scrollHeight;
  }
}
