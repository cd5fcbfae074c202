// The strings and the headline of a round's result.

import { shortName } from "../lib/names.js";
import { t } from "../lib/text.js";

/** @import {PlayerNames} from "../lib/types.js" */
/** @import {FinishedString} from "./play/string-viewer.js" */
/** @import {Result} from "./result-state.js" */
/** @import {Position} from "./scene.js" */

/** @param {Result} result @param {Position} position */
function verdictOn({ index, isComplete }, { verdicts }) {
  return isComplete ? verdicts?.find((verdict) => verdict.round === index) : undefined;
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

/** @param {Result} result @param {Position} position @param {PlayerNames} playerNames
 * @param {boolean} isVerdictDue Its place is then kept, so that no button moves under a finger when it comes.
 * @returns {FinishedString[]} */
export function stringsOf(result, position, { names, you }, isVerdictDue) {
  const verdict = verdictOn(result, position);
  const played = result.round.strings.map(({ seat, string, score }) => ({
    key: `seat-${seat}`,
    label: seat === you ? t("pin.result.yours") : shortName(names[seat]),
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

/** @param {Result} result @param {Position} position @param {PlayerNames} playerNames */
export function headline(result, position, { names, you }) {
  const { strings } = result.round;
  const { seat, score } = strings.find((string) => string.seat === you) ?? strings[strings.length - 1];
  const scored = t(seat === you ? "pin.result.you_scored" : "pin.result.scored", {
    name: names[seat],
    score,
  });
  return againstBest(scored, score, verdictOn(result, position));
}

export { bestString as bestExhibit };
