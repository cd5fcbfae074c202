// How a pupil's sentences are shown in a table: how many, the share right first time, and the words missed.

/** @import {TallyData} from "fildefer/french" */
/** @import {Lookup} from "../../practice/glossary.js" */
import { html } from "../../lib/dom.js";
import { number, t } from "../../lib/text.js";

const MOST_WORDS_IN_A_CELL = 6;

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
 * @param {TallyData} tally
 * @param {Lookup} lookUp
 */
export function tallyCells(tally, lookUp) {
  const words = tally.missed.map(([word, count]) => lookUp(word)[0] + (count > 1 ? `\u00a0(${count})` : ""));
  const shown = words.slice(0, MOST_WORDS_IN_A_CELL).join(", ");
  const more = words.length - MOST_WORDS_IN_A_CELL;
  return [
    html("td", number(tally.sentences)),
    html("td", shareRight(tally)),
    html(
      "td.class-missed",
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
  const head = html("thead", html("tr", heads));
  const table = html("table.ledger", head, html("tbody", rows));
  return html("div", { "data-scrolls-sideways": true, tabindex: 0 }, table);
}
