// PIN put into sentences: for the log, the status line, the end screen and screen readers.

import { list, number, t } from "../../pages/lib/text.js";
import { cordAfter, fieldOf } from "./scene.js";
import { read } from "./string/cord.js";
import { readString } from "./string/thread.js";

/** @import {BreakdownRow, PlayerNames, GameEvent} from "../../pages/lib/types.js" */
/** @import {Position} from "./scene.js" */
/** @import {Field} from "./string/field.js" */
/** @import {Fault} from "./string/thread.js" */

/** @param {number} mm */
export function centimetres(mm) {
  return t("pin.centimetres", { length: number(mm / 10, mm < 100 ? 1 : 0) });
}

/** @param {Fault} fault */
export function faultSentence({ code, hole, peg, missing = 0 }) {
  if (code === "too_long")
    return t("pin.fault.too_long", { hole, length: centimetres(Math.max(1, missing)) });
  const key = { occupied: "hole_taken", not_corner: "plant_not_corner" }[String(code)] ?? code;
  return t(`error.${key}`, { hole, peg });
}

/** @param {Position} position */
export function roundLabel({ scene }) {
  return t("pin.round_label", { round: Math.min(scene.round + 1, scene.rounds), rounds: scene.rounds });
}

/** @param {Position} position */
export function prompt({ scene, options, to_move: seat }) {
  if (scene.phase === "over") return "";
  if (scene.is_challenge) return t("pin.prompt.challenge", { count: scene.strings[0].score });
  if (scene.phase === "thread" && options.plant === "corner") return t("pin.prompt.thread.corner");
  if (scene.phase !== "place") return t(`pin.prompt.${scene.phase}`);
  return t(seat === scene.setter ? "pin.prompt.place_setter" : "pin.prompt.place_threader");
}

/** @param {GameEvent} event @param {PlayerNames} playerNames */
export function sentence(event, { names }) {
  const name = names[event.seat];
  switch (event.type) {
    case "place":
      // A deal is told once, when it ends.
      return event.seat === null ? null : t("pin.log.place", { ...event, name });
    case "dealt":
      return t("pin.log.dealt", event);
    case "anchor":
    case "drop":
      return t(`pin.log.${event.type}`, { ...event, name });
    case "string": {
      const count = event.values.length;
      if (count === 0) return t("pin.log.empty_string", { name });
      const points = t("common.points", { count: event.score });
      const inOrder = new Set(readString(event.string).stops.map(({ hole }) => event.linked.indexOf(hole)));
      const sum = [...inOrder].filter((at) => at >= 0).map((at) => event.values[at]);
      return t("pin.log.string", { name, count, points, sum: sum.join(" + ") });
    }
    case "round":
      return t("pin.log.round", { round: event.round + 1, name: names[1 - event.setter] });
    default:
      return null;
  }
}

/** @param {{round: number, best: number, proven: boolean}} verdict */
export function verdictSentence({ round, best, proven }) {
  return t(proven ? "pin.log.best" : "pin.log.best_found", { round: round + 1, count: best });
}

/** A string peg by peg, as it would be dictated. @param {string[]} wound Such as "c4L". */
function spokenRoute(wound) {
  return wound.map((word) =>
    t(word.endsWith("L") ? "pin.route.left" : "pin.route.right", { hole: word.slice(0, -1) }),
  );
}

/** @param {string[]} moves @param {Position} position */
export function describeMoves(moves, position) {
  const [verb, ...words] = moves[moves.length - 1].split(" ");
  if (verb === "place") return t("pin.move.place", { value: words[0], hole: words[1] });
  if (verb === "anchor") return t("pin.move.anchor", { hole: words[0] });
  if (verb === "drop") return t("pin.move.drop");
  const field = fieldOf(position);
  const cord = field.anchor ? cordAfter(field, position.scene.wound, moves) : null;
  const pegs = moves.filter((move) => move.startsWith("wind")).map((move) => move.slice("wind ".length));
  if (pegs.length === 0) return t("pin.move.plant", { hole: words[0] });
  if (!cord?.planted) return t("pin.move.wind", { way: spokenRoute(pegs).join(", ") });
  const { linked, score } = read(field, cord);
  return t("pin.move.string", { holes: list(linked), count: score });
}

/** The pegs row by row, from the top. @param {Field} field */
function describeField({ side, pegs, anchor }) {
  const rows = Array.from({ length: side }, (_, index) => side - index).flatMap((row) => {
    const here = pegs.filter(({ hole }) => hole.slice(1) === String(row));
    return here.length > 0
      ? [t("pin.words.row", { row, pegs: list(here.map((peg) => t("pin.words.peg", peg))) })]
      : [];
  });
  return [
    t("pin.words.board", { side, count: pegs.length }),
    ...rows,
    ...(anchor ? [t("pin.words.anchor", { hole: anchor })] : []),
  ];
}

/** @param {Position} position @param {PlayerNames} playerNames */
export function describeBoard(position, { names }) {
  const { scene, board } = position;
  const left = Object.entries(scene.tray).filter(([, count]) => count > 0);
  const strings = scene.strings.length > 0 ? scene.strings : (scene.finished.at(-1)?.strings ?? []);
  return [
    t("pin.words.roles", {
      setter: names[scene.setter],
      threader: names[1 - scene.setter],
      length: centimetres(board.string_mm),
    }),
    ...describeField(fieldOf(position)),
    left.length > 0 &&
      t("pin.words.tray", {
        pegs: list(left.map(([value, count]) => t("pin.words.stock", { value, count }))),
      }),
    scene.wound.length > 0 && t("pin.words.wound", { way: spokenRoute(scene.wound).join(", ") }),
    ...strings.map(
      ({ seat, linked, score }) =>
        linked.length > 0 && t("pin.words.string", { name: names[seat], holes: list(linked), count: score }),
    ),
  ].filter((line) => typeof line === "string");
}

/** @param {Position} position @returns {BreakdownRow[]} */
export function breakdown({ scene, scores, verdicts }) {
  const isCutShort = scene.phase !== "over" && scene.strings.length > 0;
  return [...scene.finished, ...(isCutShort ? [scene] : [])].map(({ strings }, round) => {
    const bySeat = scores.map((_, seat) => strings.find((string) => string.seat === seat));
    const best = verdicts?.find((verdict) => verdict.round === round)?.best;
    return {
      label: t(best === undefined ? "pin.breakdown.round" : "pin.breakdown.round_best", {
        round: round + 1,
        best,
      }),
      points: bySeat.map((string) => string?.score ?? 0),
      details: bySeat.map((string) => {
        if (!string) return t("pin.breakdown.setter");
        return string.string
          ? t("pin.breakdown.pegs", { count: string.linked.length })
          : t("pin.breakdown.dropped");
      }),
    };
  });
}
