// A round's result: when a table shows it, and its strings and headline. The only state is `dismissed`: the
// key of the result that the person at this screen has moved on from.

import { t } from "../../pages/lib/text.js";
import { shortName } from "../../pages/ui/seats.js";

/** @import {Change} from "../../pages/lib/types.js" */
/** @import {FinishedString} from "./play/panel.js" */
/** @import {RoundScene} from "fildefer/pin" */
/** @import {Position} from "./scene.js" */
/** @typedef {{key: string, index: number, round: RoundScene, isComplete: boolean}} Result
 * Between a first string and its challenge, the result is not complete. */
/**
 * @typedef {object} Situation
 * @property {Position} position
 * @property {boolean} isHistory The person is stepping through earlier moves.
 * @property {boolean} hasDraft They have begun a string in this position.
 * @property {boolean} hasAdvice A hint or a review's finding is drawn on the board.
 */

// Each player has dismissed the result before this peg of the next round; a spectator's goes then.
const PEGS_THAT_END_A_RESULT = 4;

/** The string that has just become final, if play has not gone far since.
 * @param {Position} position @returns {Result | null} */
export function latestResult({ scene, options }) {
  if (scene.is_challenge) {
    if (scene.wound.length > 0) return null;
    return { key: `${scene.round} first`, index: scene.round, round: scene, isComplete: false };
  }
  const index = scene.finished.length - 1;
  // Dealt pegs all come with the result, and a bot anchors soon after, so neither shows that anyone has moved on.
  const isUnderWay =
    options.placing === "dealt"
      ? scene.wound.length > 0
      : scene.phase === "thread" || Object.keys(scene.pegs).length >= PEGS_THAT_END_A_RESULT;
  if (index < 0 || (isUnderWay && scene.phase !== "over")) return null;
  return { key: `${index} whole`, index, round: scene.finished[index], isComplete: true };
}

/** Whether someone who arrives at this position has no use for the last result. @param {Situation} situation */
function hasPlayResumed({ position: { scene, options }, isHistory, hasDraft }) {
  if (scene.is_challenge) return hasDraft && !isHistory;
  if (options.placing === "dealt" && !isHistory) return hasDraft;
  return scene.phase !== "over" && Object.keys(scene.pegs).length > (isHistory ? 0 : 1);
}

/** The state after a move, a jump (a reload, a takeback, a return from the history), or the person's
 * asking to move on.
 * @param {string} dismissed @param {"move" | "jump" | "dismiss"} cause @param {Situation} situation */
export function nextDismissed(dismissed, cause, situation) {
  if (situation.isHistory) return dismissed;
  const result = latestResult(situation.position);
  // Cleared, so that a string that is taken back and played again has its result shown again.
  if (!result) return "";
  return cause === "dismiss" || (cause === "jump" && hasPlayResumed(situation)) ? result.key : dismissed;
}

/** The result to show in place of the board in play. @param {string} dismissed @param {Situation} situation */
export function shownResult(dismissed, situation) {
  const { position, isHistory, hasAdvice } = situation;
  const result = latestResult(position);
  if (position.scene.phase === "over") return result;
  const isHidden = isHistory ? hasAdvice || hasPlayResumed(situation) : result?.key === dismissed;
  return isHidden ? null : result;
}

/** The confirmed string that a takeback has returned to the seat to move.
 * @param {Position} before @param {Position} after */
export function stringTakenBack(before, { ply, scene, to_move: seat }) {
  if (ply >= before.ply || scene.phase !== "thread") return null;
  const { strings } = before.scene.finished[scene.round] ?? before.scene;
  return strings.find((string) => string.seat === seat)?.string ?? null;
}

/** The number of the move that ended each of a result's strings, counted back from the position.
 * @param {Result} result @param {Position} position */
export function pliesOf({ round, isComplete }, { ply, scene }) {
  const placed = Object.keys(scene.pegs).length + (scene.anchor ? 1 : 0);
  const placedSince = isComplete && scene.phase !== "over" ? placed : 0;
  const movesIn = round.strings.map(({ string }) => (string ? string.split(" ").length - 1 : 1));
  return movesIn.map((_, index) =>
    movesIn.slice(index + 1).reduce((at, moves) => at - moves, ply - placedSince),
  );
}

/** @param {Result} result @param {Position} position */
function verdictOn({ index, isComplete }, { verdicts }) {
  return isComplete ? verdicts?.find((verdict) => verdict.round === index) : undefined;
}

/** A result's strings, each with whoever held its seat when it was played.
 * @param {Result} result @param {Position} position @param {Change} change */
function withPlayers(result, position, { namesAt, playerNames }) {
  const plies = pliesOf(result, position);
  return result.round.strings.map((string, index) => {
    const { names, you } = namesAt?.(plies[index]) ?? playerNames;
    return { ...string, name: names[string.seat], isYours: string.seat === you };
  });
}

/** The best string, as something to show. @param {{best: number, string: string | null, proven?: boolean}} verdict
 * @returns {FinishedString} */
export function bestString({ best, string, proven = true }) {
  return {
    key: "best",
    label: t(proven ? "pin.result.best" : "pin.result.best_found"),
    string,
    score: best,
    isBest: true,
  };
}

/** @param {Result} result @param {Position} position @param {Change} change
 * @param {boolean} isVerdictDue Its place is then kept, so that no button moves under a finger when it comes.
 * @returns {FinishedString[]} */
export function stringsOf(result, position, change, isVerdictDue) {
  const verdict = verdictOn(result, position);
  const played = withPlayers(result, position, change).map(({ seat, string, score, name, isYours }) => ({
    key: `seat-${seat}`,
    label: isYours ? t("pin.result.yours") : shortName(name),
    string,
    score,
  }));
  if (!verdict && isVerdictDue && result.isComplete) {
    return [...played, { key: "best", label: t("pin.result.best"), string: null, score: null, isBest: true }];
  }
  return verdict?.string ? [...played, bestString(verdict)] : played;
}

/** "You scored 38; the best was 47."
 * @param {string} scored The first half of the sentence. @param {number} score
 * @param {{best: number, proven?: boolean} | undefined} verdict */
export function againstBest(scored, score, verdict) {
  if (!verdict) return t("pin.result.alone", { scored });
  const { best, proven = true } = verdict;
  if (score >= best) return t(proven ? "pin.result.perfect" : "pin.result.alone", { scored });
  return t(proven ? "pin.result.short" : "pin.result.short_found", { scored, best });
}

/** @param {Result} result @param {Position} position @param {Change} change */
export function headline(result, position, change) {
  const strings = withPlayers(result, position, change);
  const { name, score, isYours } = strings.find((string) => string.isYours) ?? strings[strings.length - 1];
  const scored = t(isYours ? "pin.result.you_scored" : "pin.result.scored", { name, score });
  return againstBest(scored, score, verdictOn(result, position));
}
