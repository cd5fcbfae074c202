// The interface between the shared pages and a game's folder. Types only: nothing here is loaded.

/**
 * What a board needs of a view.
 * @template [Scene=any]
 * @typedef {Pick<View, "board" | "options" | "ply" | "to_move" | "is_over" | "scores" | "winners" | "legal_moves">
 *   & Partial<Pick<View, "own_dice" | "mistyped_roll" | "verdicts">> & {scene: Scene}} Position
 */

/** @typedef {{type: string} & Record<string, any>} GameEvent */

/**
 * @typedef {object} PlayerNames
 * @property {string[]} names Each seat's name, ready to show as text.
 * @property {number | null} you The seat to address as "you"; null for a spectator or on a shared screen.
 */

/**
 * @typedef {object} Change
 * @property {GameEvent[]} events What happened since the last update; empty after a jump.
 * @property {boolean} canPlay The person at this screen may move now.
 * @property {boolean} [canRoll] The person at this screen may type in a roll now.
 * @property {"live" | "history" | "tutorial"} mode
 * @property {PlayerNames} playerNames Of those who hold the seats in this position.
 * @property {(ply: number) => PlayerNames} [namesAt] Of those who held them for the move numbered `ply`.
 */

/**
 * @typedef {object} Advice
 * @property {"hint" | "better" | "tutorial"} kind
 * @property {string[]} moves
 * @property {string[]} [played] What was played in their place.
 * @property {boolean} [perform] The board makes the gesture itself, as a learner would.
 */

/**
 * A round that is over, and that the board still shows.
 * @typedef {object} Interval
 * @property {string | null} title Null to leave the headline as it is.
 * @property {string} round Its label.
 * @property {number} ply The log stops at this move.
 */

/**
 * What a mounted board may ask of the table around it.
 * @typedef {object} TableContext
 * @property {string | null} tableId Null in a record or a tutorial, where a board should store nothing.
 * @property {(moves: string[]) => Promise<boolean>} play False if refused (the shell has then said why), or if
 *   the player went back from its sentence.
 * @property {(moves: string[], data?: any) => void} shareTrial Shows unconfirmed moves to the others.
 * @property {(sentence: string | null, interval?: Interval | null) => void} prompt Replaces the prompt until the
 *   next position.
 * @property {(seat: number) => HTMLElement | null} seatElement A player's panel, for things to fly to.
 * @property {(name: string) => void} signal Tells a tutorial that something was tried.
 */

/**
 * @typedef {object} BoardView
 * @property {(position: Position, change: Change) => void} update
 * @property {(advice: Advice | null) => void} showAdvice Draws moves on the board without playing them.
 * @property {(moves: string[], seat: number, data?: any) => void} [showTrial] `data` is unchecked.
 * @property {() => boolean} [isLingering] True while the board shows something that the result should not cover.
 * @property {() => void} destroy
 */

/** @typedef {{label: string, points: number[], details?: string[]}} BreakdownRow */

/**
 * The part of a game that a table needs.
 * @typedef {object} GameUi
 * @property {(host: HTMLElement, context: TableContext) => BoardView} mount
 * @property {(position: Position) => SVGElement} picture A still of the board, for previews and projectors.
 * @property {(position: Position, seat: number) => Node | null} seatDetails
 * @property {(position: Position, playerNames: PlayerNames) => string} prompt What the seat to move may do.
 * @property {(position: Position) => string} roundLabel Such as "Round 3".
 * @property {(event: any, playerNames: PlayerNames, position: Position) => string | null} sentence
 * @property {(event: any, position: Position) => Node | null} [figure] What the log draws in place of an
 *   event's sentence.
 * @property {(verdict: any, playerNames: PlayerNames, position: Position) => string} [verdictSentence]
 * @property {(moves: string[], position: Position, playerNames: PlayerNames) => string} describeMoves
 * @property {(position: Position, playerNames: PlayerNames) => string[]} describeBoard
 * @property {(position: Position) => BreakdownRow[]} breakdown
 * @property {(turns: {played: string[], better: string[]}, position: Position) => Element} [sketch] A review's
 *   picture of a decision.
 */

/**
 * The puzzles that a class is set. A game's Python draws each `puzzle`.
 * @typedef {object} PuzzleUi
 * @property {(puzzle: any, answer: string | null, look?: {isBest?: boolean, isHidden?: boolean}) => SVGElement} picture
 * @property {(host: HTMLElement, puzzle: any, use: {draft: string, handIn: (answer: string) => Promise<unknown>,
 *   respond: (score: number) => PuzzleRemark}) => PuzzleBoard} mount An unfinished answer is kept under `draft`.
 * @typedef {{headline: string, buttons: HTMLElement[]}} PuzzleRemark
 */

/**
 * @typedef {object} PuzzleBoard
 * @property {(title: string, line: Node, before?: Node | null, after?: Node | null) => void} showHead
 * @property {(best: {string: string, best: number}, own: {string: string, score: number} | null,
 *   remark: () => PuzzleRemark) => void} showBest
 * @property {() => void} tryAgain
 * @property {() => void} relabel
 * @property {() => void} destroy
 */

/**
 * @typedef {object} OptionField
 * @property {string} name
 * @property {string} label
 * @property {string} [help]
 * @property {{value: any, label: string}[]} [choices] The first is the default.
 * @property {{max: number, limit?: string}} [perSeat] One whole number a seat, in place of
 *   `choices`. `limit` names an option that it may not exceed.
 */

/**
 * @typedef {object} GameSetup
 * @property {() => OptionField[]} options
 * @property {(host: HTMLElement, names: string[]) => Promise<number>} chooseStarter Index of who starts.
 */

/**
 * @typedef {object} TutorialStep
 * @property {string} text A catalogue key.
 * @property {string[]} [before] Moves played for the learner as the step opens, rolls included.
 * @property {(moves: string[], after: Position) => boolean} [accept] The learner must play such moves.
 * @property {string} [signal] The step ends when the board gives this signal.
 * @property {string[]} [show] Moves drawn as advice, and played by "Show me".
 * @property {string} [retry] A catalogue key, said when `accept` refuses.
 * @property {string} [spotlight] A CSS selector of what to point at.
 */

/**
 * @typedef {object} Tutorial
 * @property {{options?: object, board?: any, moves?: string[]}} start
 * @property {string[]} rivals Catalogue keys of the other players' names.
 * @property {number} [seat] The learner's seat, 0 if absent.
 * @property {TutorialStep[]} steps
 */

/**
 * @typedef {string | {ruling: string} | {list: string[]} | {node: Node}} RulesBlock
 * @typedef {{story: string[], sections: {title: string, blocks: RulesBlock[]}[], credits: string[]}} Rules
 */

/**
 * @typedef {object} PageContext
 * @property {string[]} path What follows the page's name in the address.
 * @property {URLSearchParams} query
 * @property {string} [link] The checked code of the link that led here.
 * @property {(title: string) => void} setTitle
 * @property {AbortSignal} signal Aborted when the page is left.
 */

/**
 * A screen. Without `relabel`, it is opened afresh when the language changes.
 * @typedef {object} Page
 * @property {(host: HTMLElement, context: PageContext) => Opened | Promise<Opened>} open
 * @typedef {{relabel?: () => void} | void} Opened
 */

/**
 * The default export of `<game>/index.js`, which the home page loads: all else is fetched on demand.
 * @typedef {object} Game
 * @property {() => SVGElement} cover
 * @property {(signal: AbortSignal) => HTMLElement} [today] What the game has for today, at the top of the page.
 * @property {string[]} styles Style sheets, relative to the game's folder.
 * @property {() => Promise<GameUi>} ui
 * @property {() => Promise<GameSetup>} setup
 * @property {() => Promise<Tutorial>} [tutorial] Only if the game offers one.
 * @property {() => Promise<PuzzleUi>} [puzzles] Only if the game offers them.
 * @property {() => Promise<Rules>} rules
 * @property {Record<string, {label: string, fills?: boolean, link?: string, load: () => Promise<Page>}>} [pages]
 * @property {{name: string, label: string, choices: number[], usual: number}[]} [kitCounts] What the print
 *   dialog lets one ask for more of: the route's parameter, and a catalogue key.
 */

/** @import * as Tables from "fildefer/tables" */
/** @typedef {Pick<Tables.SeatView, "name" | "bot"> & Partial<Tables.SeatView>} Seat */
/** @typedef {Tables.HolderView} Holder */
/** @typedef {Tables.Step} Step */
/** @typedef {Tables.NoteView} Note */
/** @typedef {Tables.View} View */

export {};
