// What the server says about a table, in answers and on the socket. Types only: nothing here is loaded.

/** @import * as Tables from "fildefer/tables" */
/** @import {Note, Step, View} from "./types.js" */

/** @typedef {{steps: Step[], notes: Note[]}} News What has been added since the page last drew. */

/** @typedef {Tables.GameHistory} GameHistory */
/** @typedef {Tables.SceneStep} SceneStep */
/** @typedef {Tables.GameRecord} GameRecord */
/** @typedef {Tables.Summary} Summary */
/** @typedef {Tables.DamagedSummary} DamagedSummary */
/** @typedef {Tables.Finding} Finding */
/** @typedef {Tables.Review} Review */
/** @typedef {Tables.Progress} ReviewProgress */
/** @typedef {Tables.Hint} Hint */

/** @typedef {{type: "presence", seats: number[], spectators: number, warming_up?: boolean}} Presence */
/** @typedef {{type: "trial", version: number, seat: number, moves: string[], data?: unknown}} Trial */

/**
 * @typedef {{type: "view", view: View}
 *   | Presence
 *   | Trial
 *   | {type: "you", seats: number[]}
 *   | {type: "pong", revision: number}
 *   | {type: "deleted"}
 *   | {type: "error", code: string}} TableMessage
 */

export {};
