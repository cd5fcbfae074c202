// What the server sends about a class (classrooms/views.py and results.py). Types only.

/** @import {View} from "../lib/types.js" */
/** @import {Layout} from "../../pin/pages/threading-board.js" */

/** @typedef {import("../practice/steps.js").PracticeStep | "none"} Practice */
/** @typedef {{speaks: boolean, is_french: boolean, allows_names: boolean, is_locked: boolean}} Switches */
/** @typedef {Switches & {practice: Practice}} Settings */
/**
 * @typedef {object} Pupil
 * @property {number} id
 * @property {string} name
 * @property {string} alias
 * @property {boolean} is_removed
 * @property {Practice | null} practice Their own step, if they have one.
 * @property {boolean} has_card
 */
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
 * A game against a bot of this `level`, or else some `puzzles`.
 * @typedef {object} Homework
 * @property {number} number
 * @property {number} due_at
 * @property {number} closes_at Until then it can be handed in late.
 * @property {string | null} game
 * @property {string | null} level
 * @property {Practice} practice
 * @property {number} puzzles
 */
/** @typedef {Homework & {done: number[]}} TeachersHomework */
/**
 * @typedef {object} OwnWork
 * @property {number | null} done_at
 * @property {string | null} table_id
 * @property {(number | null)[]} scores The pupil's best, for each puzzle.
 * @property {number[]} goals
 */
/** @typedef {Homework & OwnWork} PupilsHomework */

/**
 * Times are in seconds since 1970.
 * @typedef {{id: string, code: string, expires_at: number, erases_at: number, settings: Settings,
 *   has_cards: boolean, is_by_card?: boolean}} Basics
 * @typedef {{paused_at: number | null, ends_at: number | null}} Clock
 */
/**
 * @typedef {object} TeacherFields
 * @property {"teacher"} role
 * @property {Pupil[]} pupils By id, removed ones included.
 * @property {Claim[]} claims
 * @property {TeachersGames | TeachersRace | null} activity
 * @property {number} played How many activities have started.
 * @property {number} opened_at
 * @property {TeachersHomework[]} homework
 */
/**
 * @typedef {object} PupilFields
 * @property {"pupil"} role
 * @property {{id: number, name: string, may_type_name: boolean}} you
 * @property {number | null} claim
 * @property {Practice} practice The pupil's step in lessons.
 * @property {((PupilsGames | PupilsRace) & {started_at: number | null}) | null} activity
 * @property {PupilsHomework[]} homework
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
 *   | {type: "answers" | "pong" | "deleted" | "error"}} SocketMessage
 */
/** @typedef {{id: string, token: string, code: string, expires_at: number}} NewClass */

/**
 * Of `sentences`, `marked` were not merely read aloud. `missed` has each word's key, and how often.
 * @typedef {{sentences: number, marked: number, right: number, missed: [string, number][]}} Tally
 */
/** @typedef {{word: string, misses: number, pupils: number}} HardWord */
/** @typedef {{pupils: (Tally & {pupil: number})[], words: HardWord[]}} Evidence */

/**
 * @typedef {object} ResultLine
 * @property {string} name
 * @property {"finished" | "cut_short" | "playing" | "not_played" | "no_string" | "not_begun"
 *   | "unfinished" | "on_time" | "late"} status
 * @property {number | null} table
 * @property {number | null} score
 * @property {number | null} rank
 * @property {boolean} by_bot
 * @property {number | null} seconds
 * @property {number | null} moves
 * @property {number | null} bot_moves
 * @property {number | null} seat_moves
 * @property {Tally} practice
 * @property {number | null} done_at
 */
/** @typedef {{number: number, game: string | null, started_at: number, due_at: number | null, lines: ResultLine[]}} Result */

export {};
