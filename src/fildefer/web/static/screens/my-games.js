// The tables that this browser has played at or watched.

/** @import {Seat} from "../lib/types.js" */
import { request } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmDialog } from "../lib/dialog.js";
import { fill, html } from "../lib/dom.js";
import { gameTitle } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { keysOf, knownTables, release } from "../lib/keyring.js";
import { seatNames } from "../lib/names.js";
import { emblem } from "../lib/seats.js";
import { language, list, number, t } from "../lib/text.js";

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {Seat[]} seats
 * @property {number | null} to_move
 * @property {boolean} is_over
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {number} updated_at In seconds since 1970.
 */

const MOST_LISTED = 100;
const FIRST_SHOWN = 4;

/** @param {Summary} table */
function isMyTurn({ id, to_move: seat, seats }) {
  return seat !== null && seat in keysOf(id).tokens && !seats[seat].bot && !seats[seat].is_open;
}

/** @param {Summary} table */
function standing(table) {
  const names = seatNames(table.seats);
  if (table.is_over) {
    return t("result.winners", {
      count: table.winners.length,
      names: list(table.winners.map((seat) => names[seat])),
    });
  }
  if (table.seats.some((seat) => seat.is_open)) return t("status.open_seat");
  return isMyTurn(table)
    ? t("status.your_turn")
    : t("status.their_turn", { name: names[table.to_move ?? 0] });
}

/**
 * Deletes a table that this browser created, or forgets another's, after asking.
 * @param {string} id
 * @returns {Promise<boolean>} Whether it was removed.
 */
export async function removeTable(id) {
  const { owner } = keysOf(id);
  const topic = owner ? "delete" : "forget";
  const question = { title: t(`${topic}.title`), text: t(`${topic}.text`), action: t(`${topic}.action`) };
  if (!(await confirmDialog(question))) return false;
  if (owner) await request("DELETE", `ui/tables/${id}`, { token: owner });
  release(id);
  return true;
}

/**
 * @param {Summary} table
 * @param {() => void} onRemoved
 */
function entry(table, onRemoved) {
  const when = new Intl.DateTimeFormat(language(), { day: "numeric", month: "short" }).format(
    table.updated_at * 1000,
  );
  const players = seatNames(table.seats).map((name, seat) =>
    html("span", null, emblem(seat), ` ${name} · `, html("b", null, number(table.scores[seat]))),
  );
  const removeLabel = t(keysOf(table.id).owner ? "delete.title" : "forget.title");
  return html(
    "li",
    null,
    html(
      "a",
      { href: `#/table/${table.id}` },
      html("b", { class: "what" }, gameTitle(table.game)),
      html("span", { class: "who" }, players),
      html("span", { class: ["standing", isMyTurn(table) && "is-mine"] }, standing(table)),
      html("span", { class: "when muted" }, when),
    ),
    button(removeLabel, async () => (await removeTable(table.id)) && onRemoved(), {
      icon: "trash",
      look: "quiet icon-only",
    }),
  );
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Summary[]>}
 */
async function fetchSummaries(signal) {
  const ids = knownTables().slice(0, MOST_LISTED);
  if (ids.length === 0) return [];
  // The games can still be chosen when this list cannot be read.
  const answer = await request("POST", "ui/tables/summaries", { body: { ids }, signal }).catch(() => null);
  return answer?.tables ?? [];
}

/**
 * The list, and a short cut to the latest game that waits for this browser.
 * @param {AbortSignal} signal
 */
export async function myGames(signal) {
  let tables = await fetchSummaries(signal);
  let shown = FIRST_SHOWN;
  const section = html("section", { class: "my-games", tabindex: -1 });
  const resume = html("a", { class: "resume" });

  function draw() {
    const waiting = tables.find(isMyTurn);
    resume.hidden = !waiting;
    if (waiting) {
      resume.href = `#/table/${waiting.id}`;
      const players = list(seatNames(waiting.seats));
      fill(
        resume,
        html("b", null, t("home.resume")),
        html("span", null, `${gameTitle(waiting.game)} · ${players}`),
        icon("next"),
      );
    }
    /** @param {() => void} change */
    const redrawAfter = (change) => () => {
      change();
      draw();
      section.focus({ preventScroll: true });
    };
    const entries = tables.slice(0, shown).map((table) =>
      entry(
        table,
        redrawAfter(() => {
          tables = tables.filter((other) => other !== table);
        }),
      ),
    );
    const showAll = redrawAfter(() => {
      shown = MOST_LISTED;
    });
    section.hidden = tables.length === 0;
    fill(
      section,
      html("h2", { class: "caps ruled" }, t("home.my_games")),
      html("ul", null, entries),
      tables.length > shown &&
        button(t("home.all_games", { count: tables.length }), showAll, { look: "quiet" }),
    );
  }

  draw();
  return { list: section, resume };
}
