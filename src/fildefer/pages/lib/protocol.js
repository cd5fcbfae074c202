// What the server says about a table, in answers and on the socket. Types only: nothing here is loaded.

/** @import {Note, Seat, Step, View} from "./types.js" */

/**
 * A view, with every step and note that led to it.
 * @typedef {object} GameHistory
 * @property {View} view
 * @property {Step[]} steps A step's index is its ply.
 * @property {Note[]} notes By number.
 */

/** @typedef {{steps: Step[], notes: Note[]}} News What has been added since the page last drew. */

/**
 * A step with the position after it. In place of its scene, it may bring the fields that the move changed.
 * @typedef {Step & {scene?: object, scene_changes?: object, to_move: number | null}} SceneStep
 */

/**
 * A record file's content. The pages pass its other fields on unread.
 * @typedef {{game: string, players: string[], moves: string[]}} GameRecord
 */

/**
 * A line of Your games.
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {Seat[]} seats
 * @property {number | null} to_move
 * @property {boolean} is_over
 * @property {boolean} is_paused
 * @property {number[]} scores
 * @property {number[]} winners
 * @property {string | null} class_id
 * @property {boolean} [is_unaided] Played from its start with our dice, and no hint, takeback or change of seat.
 * @property {number} updated_at In seconds since 1970.
 */

/** @typedef {{id: string, is_damaged: true}} DamagedSummary A table that the server cannot read. */

/**
 * @typedef {object} Finding
 * @property {number} ply The position in which the decision was made.
 * @property {number} seat
 * @property {number} holder
 * @property {string[]} played
 * @property {string[]} better
 * @property {number} loss In points.
 * @property {number} noise How far the loss may be out, in points.
 */

/**
 * @typedef {object} Review
 * @property {number} ply Moves after this one are not judged.
 * @property {Finding[]} findings The costliest first.
 * @property {number[] | null} luck By seat.
 * @property {{id: number, choices: number}[]} holders The points that each holder's choices gained.
 * @property {{seat: number, kind: "string" | "move"}[]} unjudged Decisions that cannot be judged yet.
 */

/** @typedef {{progress: number, warming_up?: boolean}} ReviewProgress `progress` runs from 0 to 1. */

/** @typedef {{version: number, moves: string[]}} Hint */
/** @typedef {{seat: number | null, is_owner: boolean}} Identity Whose a token is. */
/** @typedef {{seat: number, token: string, view: View}} SeatGrant */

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
