// What a beginner says aloud, in French, for each move of PIN.

/** @import {Language} from "../practice/sentences.js" */
/** @import {GameEvent} from "../lib/types.js" */
/** @import {Position} from "./scene.js" */

export const details = ["wind"];

/** @param {GameEvent} event @param {Language} language @param {Position} position */
export function say(event, { t, has, number }, { board }) {
  /** @param {number} count */
  const points = (count) => t("speech.pin.points", { count, many: number(count) });
  const { hole } = event;
  switch (event.type) {
    case "place": {
      const { colour } = board.pegs.find((/** @type {{value: number}} */ { value }) => value === event.value);
      // A designer's own colour may have no French name.
      const peg = has(`speech.pin.peg.${colour}`) ? t(`speech.pin.peg.${colour}`) : t("speech.pin.peg");
      return t("speech.pin.place", { peg, hole, points: points(event.value) });
    }
    case "anchor":
      return t(
        `speech.pin.anchor.${hole.slice(1) === "1" ? "bottom" : "top"}_${hole[0] === "a" ? "left" : "right"}`,
      );
    case "wind":
      return t(event.side === "L" ? "speech.pin.wind.left" : "speech.pin.wind.right", { hole });
    case "string": {
      const count = event.linked.length;
      const said = { hole: event.string.split(" ").at(-1), count, many: number(count, "f") };
      return t(count > 0 ? "speech.pin.string" : "speech.pin.empty_string", {
        ...said,
        points: points(event.score),
      });
    }
    case "drop":
      return t("speech.pin.drop");
    default:
      return null;
  }
}
