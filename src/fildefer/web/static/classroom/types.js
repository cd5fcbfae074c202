// What the server sends about a class (classrooms/views.py and results.py). Types only.

/** @import {View} from "../lib/types.js" */
/** @import {Layout} from "../pin/threading-board.js" */

/** @typedef {{speaks: boolean, is_french: boolean, allows_names: boolean, is_locked: boolean}} Settings */
/** @typedef {{id: number, name: string, alias: string, is_removed: boolean}} Pupil */
/** @typedef {{number: number, places: (number | null)[], table_id: string | null}} Group */
/** @typedef {{number: number, pupil: number | null}} Claim `pupil` is whom the claiming device is now. */
/** @typedef {View & {waiting_since: number}} TableView */

/** @typedef {{kind: "games", game: string, has_started: boolean, stop: "soon" | "now" | null}} Games */
/** @typedef {Games & {groups: Group[], replaced: number[]}} TeachersGames */
/**
 * @typedef {object} Place
 * @property {number} number The table's.
 * @property {number} seat
 * @property {(string | null)[]} names Null for a bot.
 * @property {string | null} table_id
 * @property {boolean} is_replaced A bot is playing for the pupil.
 * @property {boolean} is_ready The table knows the pupil's token.
 */
/** @typedef {Games & {number: number, place: Place | null}} PupilsGames */

/** @typedef {{string: string, score: number}} Attempt */
/**
 * @typedef {object} RaceOutcome
 * @property {true} is_over
 * @property {number} best
 * @property {string} string The solver's.
 * @property {string | null} winning_string
 * @property {{pupil: number, name: string, score: number, seconds: number}[]} ranking
 */
/** @typedef {{kind: "race", number: number, puzzle: Layout} & ({is_over: false} | RaceOutcome)} Race */
/** @typedef {Race & {handed_in: number[]}} TeachersRace */
/** @typedef {Race & {own: Attempt | null}} PupilsRace */

/**
 * Times are in seconds since 1970.
 * @typedef {{id: string, code: string, expires_at: number, erases_at: number, settings: Settings}} Basics
 * @typedef {{paused_at: number | null, ends_at: number | null}} Clock
 */
/**
 * @typedef {object} TeacherFields
 * @property {"teacher"} role
 * @property {Pupil[]} pupils By id, removed ones included.
 * @property {Claim[]} claims
 * @property {TeachersGames | TeachersRace | null} activity
 * @property {number} played How many activities have started.
 */
/**
 * @typedef {object} PupilFields
 * @property {"pupil"} role
 * @property {{id: number, name: string, may_type_name: boolean}} you
 * @property {number | null} claim
 * @property {PupilsGames | PupilsRace | null} activity
 */
/** @typedef {Basics & Clock & TeacherFields} TeacherView */
/** @typedef {Basics & Clock & PupilFields} PupilView */
/** @typedef {Basics & {role: "stranger" | "removed", claim: number | null}} OutsiderView */
/** @typedef {PupilView | OutsiderView} DeviceView */
/** @typedef {TeacherView | DeviceView} ClassView */

/**
 * The answer to each change, which the socket also sends.
 * @template {ClassView} Shown
 * @typedef {{type: "class", revision: number, now: number, view: Shown}} ClassMessage
 */
/**
 * @template {ClassView} Shown
 * @typedef {ClassMessage<Shown> | {type: "presence", pupils: number[]} | {type: "table", view: TableView}
 *   | {type: "pong" | "deleted" | "error"}} SocketMessage
 */
/** @typedef {{id: string, token: string, code: string, expires_at: number}} NewClass */

/**
 * @typedef {object} ResultLine
 * @property {string} name
 * @property {"finished" | "cut_short" | "playing" | "not_played" | "no_string"} status
 * @property {number | null} table
 * @property {number | null} score
 * @property {number | null} rank
 * @property {boolean} by_bot
 * @property {number | null} seconds
 * @property {number | null} moves
 * @property {number | null} bot_moves
 * @property {number | null} seat_moves
 */
/** @typedef {{number: number, game: string | null, started_at: number, lines: ResultLine[]}} Result */

export {};
