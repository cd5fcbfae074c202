// How a pupil's sentences are shown in a table: how many, the share right first time, and the words missed.

/** @import {Tally} from "../types.js" */
import { html } from "../../lib/dom.js";
import { number, phrasebook, t } from "../../lib/text.js";

const MOST_WORDS_IN_A_CELL = 6;

/** @typedef {(word: string) => string} Lookup */

/**
 * A word's French and its meaning, by its key in the catalogues.
 * @returns {Promise<{french: Lookup, english: Lookup}>}
 */
export async function loadWords() {
  const [french, english] = await Promise.all([phrasebook("fr"), phrasebook("en")]);
  return { french: french.t, english: english.t };
}

/** @param {{right: number, marked: number}} tally */
export function shareRight({ right, marked }) {
  return marked > 0 ? t("class.percent", { count: Math.round((100 * right) / marked) }) : "–";
}

export function tallyHeads() {
  return ["sentences", "right", "missed"].map((name) =>
    html("th", { scope: "col", class: `class-${name}` }, t(`class.csv.${name}`)),
  );
}

/**
 * @param {Tally} tally
 * @param {Lookup} french
 */
export function tallyCells(tally, french) {
  const words = tally.missed.map(([word, count]) => french(word) + (count > 1 ? `\u00a0(${count})` : ""));
  const shown = words.slice(0, MOST_WORDS_IN_A_CELL).join(", ");
  const more = words.length - MOST_WORDS_IN_A_CELL;
  return [
    html("td", null, number(tally.sentences)),
    html("td", null, shareRight(tally)),
    html(
      "td",
      { class: "class-missed" },
      html("span", { lang: "fr" }, shown),
      more > 0 && ` ${t("class.practice.more", { count: more })}`,
    ),
  ];
}

/**
 * A table that scrolls sideways on a phone.
 * @param {HTMLElement[]} heads
 * @param {HTMLElement[]} rows
 */
export function ledger(heads, rows) {
  const head = html("thead", null, html("tr", null, heads));
  const table = html("table", { class: "ledger" }, head, html("tbody", null, rows));
  return html("div", { "data-scrolls-sideways": true, tabindex: 0 }, table);
}
