/** The twelve dice, sorted into groups and the pool: one button each. */

import { html, render } from "../../pages/lib/dom.js";
import { number, t } from "../../pages/lib/text.js";
import { die, rolledDie } from "./die.js";
import { scatter } from "./paris.js";
import { rivet, spoken } from "./pieces.js";
import { DICE } from "./scene.js";
import { groupName, rivetCount } from "./words.js";

/** @import {Child} from "../../pages/lib/dom.js" */
/** @import {Scene} from "fildefer/tour" */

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
    html("span", { class: "tour-pile-word" }, t("tour.tray.pool")),
    html("span", { class: "tour-amount" }, `+${number(pool.pips)}`, rivet()),
  ];
  return [...piles, { pile: "pool", faces: pool.dice, taken: pool.taken, name, caption }];
}

export class Tray {
  node = html("div", { class: "tour-tray", role: "group" });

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
      faces[index] ? die(faces[index]) : html("i", { class: "tour-die-gap" }),
    );
    const label = t("own_dice.typed", { dice: faces });
    render(this.node, html("div", { class: "tour-typed", role: "img", "aria-label": label }, places));
  }

  /** @param {PileView} view @param {number} round @param {TrayMarks} marks */
  #pileButton({ pile, faces, taken, name, caption }, round, { chosen, usable, advised, played, canPlay }) {
    const dice = faces.map((face, index) =>
      rolledDie(face, (scatter(round * 97 + face * 13 + index) - 0.5) * 12),
    );
    /** @param {{currentTarget: Element}} event */
    const onclick = ({ currentTarget }) => this.onPick(pile, currentTarget.matches(":focus-visible"));
    return html(
      "button",
      {
        type: "button",
        class: [
          "tour-pile",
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
      spoken(
        taken ? t("tour.tray.taken_label", { name }) : name,
        html("span", { class: "tour-pile-dice" }, dice),
        html("span", { class: "tour-pile-caption" }, caption),
        html("i", { class: "tour-pile-taken" }, t("tour.tray.taken")),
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
