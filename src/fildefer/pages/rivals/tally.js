// This device's wins and losses against each rival.
// Each game is stored under its table's id, so a reload, a second tab or a backup cannot count it twice.

/** @import {Summary, View} from "fildefer/tables" */
import { keysOf } from "../lib/keyring.js";
import { keys, load, save } from "../lib/storage.js";
import { RIVALS, rivalName } from "../ui/seats.js";

/** @typedef {"won" | "drawn" | "lost"} Outcome */
/** @typedef {Record<Outcome, number>} Tally */

const PREFIX = "rival.";
export const WINS_TO_MOVE_ON = 2;

/**
 * The level faced, if this browser sat alone opposite one rival's bot.
 * @param {Summary | View} table
 */
export function levelFaced({ id, seats, class_id }) {
  const own = seats.findIndex((seat, index) => !seat.bot && index in keysOf(id).tokens);
  const level = own >= 0 && seats.length === 2 && !class_id ? seats[1 - own].bot : null;
  return rivalName(level) ? level : null;
}

/**
 * Stores a game's outcome, if it is over and was played unaided against a rival.
 * @param {Summary | View} table
 * @returns {Outcome | null} Null if it does not count.
 */
export function countGame(table) {
  const { id, game, seats, winners, is_unaided } = table;
  const level = levelFaced(table);
  if (!level || !is_unaided || winners.length === 0) return null;
  const outcome = winners.length > 1 ? "drawn" : seats[winners[0]].bot ? "lost" : "won";
  if (!load(PREFIX + id, null)) save(PREFIX + id, { game, level, outcome, at: table.updated_at });
  return outcome;
}

/**
 * The tally against each rival at one game, by level.
 * @param {string} game
 * @returns {Record<string, Tally>}
 */
export function tallies(game) {
  const counted = keys(PREFIX).map((key) => load(key, { game: "", level: "", outcome: "" }));
  const byLevel = Object.keys(RIVALS).map((level) => {
    const own = counted.filter((each) => each.game === game && each.level === level);
    const count = (/** @type {Outcome} */ outcome) => own.filter((each) => each.outcome === outcome).length;
    return [level, { won: count("won"), drawn: count("drawn"), lost: count("lost") }];
  });
  return Object.fromEntries(byLevel);
}

/**
 * The level to offer: the one after the strongest that has been beaten often enough, or the last.
 * @param {string[]} levels A game's, the weakest first.
 * @param {Record<string, Tally | undefined>} byLevel
 */
export function levelToOffer(levels, byLevel) {
  const beaten = levels.findLastIndex((level) => (byLevel[level]?.won ?? 0) >= WINS_TO_MOVE_ON);
  return levels[Math.min(beaten + 1, levels.length - 1)];
}
