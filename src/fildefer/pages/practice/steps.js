// The ways in which a player can be asked for a sentence, from the easiest.

/** @typedef {"read" | "choose" | "build" | "type"} PracticeStep */

/** @type {PracticeStep[]} */
export const STEPS = ["read", "choose", "build", "type"];
