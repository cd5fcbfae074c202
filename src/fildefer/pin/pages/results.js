// The strings and the headline of a round's result.

import { t } from "../../pages/lib/text.js";
import { shortName } from "../../pages/ui/names.js";
import { pliesOf } from "./result-state.js";

/** @import {Change} from "../../pages/lib/types.js" */
/** @import {FinishedString} from "./play/string-viewer.js" */
/** @import {Result} from "./result-state.js" */
/** @import {Position} from "./scene.js" */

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
