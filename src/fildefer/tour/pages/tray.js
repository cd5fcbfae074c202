/** The twelve dice, sorted into groups and the pool: as buttons, by their keys, and in the log. */

import { html, render, svg } from "../../pages/lib/dom.js";
import { keyName } from "../../pages/lib/keyboard.js";
import { number, t } from "../../pages/lib/text.js";
import { icon } from "../../pages/ui/icons.js";
import { die, PIPS, tiltedDie } from "./die.js";
import { scatter } from "./paris.js";
import { addWords, rivet } from "./pieces.js";
import { DICE } from "./scene.js";
import { groupName, rivetCount } from "./words.js";

/** @import {Child} from "../../pages/lib/dom.js" */
/** @import {Scene, TourEvent} from "fildefer/tour" */

/** @typedef {Pick<Scene, "groups" | "pool" | "round">} Roll */
/** A group's face, or the pool. @typedef {number | "pool"} Pile */
/** @typedef {{chosen: Pile | null, usable: Pile[], advised: Pile[], played: Pile[], canPlay: boolean}} TrayMarks */

/** A pile's dice, its caption and its name for a screen reader.
 * @typedef {{pile: Pile, faces: number[], taken: boolean, name: string, caption: Child}} PileView */

/** @param {Roll} scene @returns {PileView[]} */
function pilesOf({ groups, pool }) {
  /** @type {PileView[]} */
  const piles = groups.map(({ face, count, taken }) => {
    const name = groupName(face, count);
    return { pile: face, faces: Array(count).fill(face), taken, name, caption: name };
  });
  if (pool.dice.length === 0) return piles;
  const name = t("tour.tray.pool_label", { dice: pool.dice.join(" + "), rivets: rivetCount(pool.pips) });
  const caption = [
    html("span.tour-pile-word", t("tour.tray.pool")),
    html("span.tour-amount", `+${number(pool.pips)}`, rivet()),
  ];
  return [...piles, { pile: "pool", faces: pool.dice, taken: pool.taken, name, caption }];
}

export class Tray {
  node = html("div.tour-tray", { role: "group" });

  /** @param {(pile: Pile, byKeyboard: boolean) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
  }

  /** @param {Roll} scene @param {TrayMarks} marks */
  show(scene, marks) {
    const buttons = pilesOf(scene).map((view) => this.#pileButton(view, scene.round, marks));
    const unrolled = () => Array.from({ length: DICE }, (_, index) => die(1 + ((index * 5) % 6)));
    this.node.setAttribute("aria-label", t("tour.tray.label"));
    render(this.node, buttons.length > 0 ? buttons : unrolled());
  }

  /** The dice typed so far, and a gap for each that is missing. @param {number[]} faces */
  showTyped(faces) {
    const places = Array.from({ length: DICE }, (_, index) =>
      faces[index] ? die(faces[index]) : html("i.tour-die-gap"),
    );
    const label = t("own_dice.typed", { dice: faces });
    render(this.node, html("div.tour-typed", { role: "img", "aria-label": label }, places));
  }

  /** Typed dice, in piles from which a press removes one. @param {number[]} faces @param {(face: number) => void} remove */
  showByFace(faces, remove) {
    const piles = [...new Set(faces)].sort().map((face) => {
      const dice = faces.filter((each) => each === face).map((each) => die(each));
      const label = t("own_dice.remove_one", { face, count: dice.length });
      return html(
        "button.tour-pile",
        { "data-key": `typed-${face}`, "data-repeats": true, onclick: () => remove(face) },
        addWords(label, html("span.tour-pile-dice.row.middle", dice), icon("minus")),
      );
    });
    render(this.node, piles);
  }

  /** @param {PileView} view @param {number} round @param {TrayMarks} marks */
  #pileButton({ pile, faces, taken, name, caption }, round, { chosen, usable, advised, played, canPlay }) {
    const dice = faces.map((face, index) =>
      tiltedDie(face, (scatter(round * 97 + face * 13 + index) - 0.5) * 12),
    );
    /** @param {{currentTarget: Element}} event */
    const onclick = ({ currentTarget }) => this.onPick(pile, currentTarget.matches(":focus-visible"));
    return html(
      "button.tour-pile",
      {
        class: [
          taken && "is-taken",
          canPlay && !taken && !usable.includes(pile) && "is-idle",
          advised.includes(pile) ? "is-advised" : played.includes(pile) && "is-played",
        ],
        "data-key": `pile-${pile}`,
        "data-pile": pile,
        "aria-pressed": pile === chosen,
        "aria-disabled": !usable.includes(pile),
        onclick,
      },
      addWords(
        taken ? t("tour.tray.taken_label", { name }) : name,
        html("span.tour-pile-dice.row.middle", dice),
        html("span.tour-pile-caption.inline", caption),
        taken && html("i.tour-pile-taken", t("tour.tray.taken")),
      ),
    );
  }

  /** Null if this roll has no such pile. @param {Pile} pile */
  button(pile) {
    return this.node.querySelector(`[data-pile="${pile}"]`);
  }

  /** Focuses the first pile that can be taken, or failing that the first of all. */
  focus() {
    const buttons = [...this.node.querySelectorAll("button")];
    (buttons.find((button) => button.getAttribute("aria-disabled") === "false") ?? buttons[0])?.focus();
  }
}

/** @param {{key: string, code: string}} event */
export function faceOfKey(event) {
  const digit = Number(keyName(event));
  return digit >= 1 && digit <= 6 ? digit : null;
}

/** 2 to 6 are that face's group, and 1 is the pool.
 * @param {{key: string, code: string}} event @returns {Pile | null} */
export function pileOfKey(event) {
  const face = faceOfKey(event);
  return face === 1 ? "pool" : face;
}

const DIE_PITCH = 13;
const PILE_GAP = 4;

/** A roll in the log. It is two paths for all twelve dice, as a long log holds hundreds of them.
 * @param {TourEvent} event */
export function figure(event) {
  if (event.type !== "roll") return null;
  const { round, groups, pool } = event;
  /** @type {number[][]} */
  const piles = groups.map(({ face, count }) => Array(count).fill(face));
  const placed = [...piles, pool.dice]
    .flatMap((pile, gaps) => pile.map((face) => ({ face, gaps })))
    .map(({ face, gaps }, index) => ({ face, x: 1 + index * DIE_PITCH + gaps * PILE_GAP }));
  const bodies = placed.map(({ x }) => `M${x} 1h12v12h-12z`);
  const dots = placed.flatMap(({ face, x }) =>
    PIPS[face].map((place) => `M${x + 3 + (place % 3) * 3} ${4 + Math.floor(place / 3) * 3}h.01`),
  );
  return html(
    "span.tour-roll.row",
    { "aria-hidden": true },
    t("tour.stage", { round }),
    svg(
      "svg",
      { viewBox: `0 0 ${1 + placed.length * DIE_PITCH + 5 * PILE_GAP} 14` },
      svg("path.tour-roll-dice", { d: bodies.join("") }),
      svg("path.tour-roll-pips", { d: dots.join("") }),
    ),
  );
}
