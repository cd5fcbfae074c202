/** The twelve dice, sorted into groups and the pool: one button each. */

import { html, setAttributes } from "../lib/dom.js";
import { language, number, t } from "../lib/text.js";
import { die } from "./die.js";
import { scatter } from "./paris.js";
import { rivet, spoken } from "./pieces.js";
import { DICE } from "./scene.js";
import { groupName, rivetCount } from "./words.js";

/** @import {Scene} from "./scene.js" */

/** A group's face, or the pool. @typedef {number | "pool"} Pile */
/** @typedef {{chosen: Pile | null, usable: Pile[], advised: Pile[], played: Pile[], canPlay: boolean}} TrayMarks */

export class Tray {
  /** @param {(pile: Pile, byKeyboard: boolean) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
    this.node = html("div", { class: "tour-tray", role: "group" });
    /** @type {Map<Pile, HTMLElement>} */
    this.piles = new Map();
    this.drawn = "";
  }

  /** @param {Scene} scene @param {TrayMarks} marks */
  show(scene, { chosen, usable, advised, played, canPlay }) {
    const { groups, pool, round } = scene;
    // Dice that are still tumbling must survive a redraw of the same roll.
    const roll = JSON.stringify([
      language(),
      round,
      groups.map(({ face, count }) => [face, count]),
      pool.dice,
    ]);
    if (roll !== this.drawn) this.lay(scene);
    this.drawn = roll;
    for (const [pile, button] of this.piles) {
      const group = groups.find(({ face }) => face === pile);
      const isTaken = group ? group.taken : pool.taken;
      const name = group
        ? groupName(group.face, group.count)
        : t("tour.tray.pool_label", { dice: pool.dice.join(" + "), rivets: rivetCount(pool.pips) });
      button.lastElementChild?.replaceChildren(isTaken ? t("tour.tray.taken_label", { name }) : name);
      setAttributes(button, {
        "aria-pressed": pile === chosen,
        "aria-disabled": !usable.includes(pile),
      });
      button.classList.toggle("is-taken", isTaken);
      button.classList.toggle("is-idle", canPlay && !isTaken && !usable.includes(pile));
      button.classList.toggle("is-advised", advised.includes(pile));
      button.classList.toggle("is-played", played.includes(pile) && !advised.includes(pile));
    }
  }

  /** @param {Scene} scene */
  lay({ groups, pool, round }) {
    this.piles.clear();
    for (const { face, count } of groups)
      this.add(face, Array(count).fill(face), round, groupName(face, count));
    if (pool.dice.length > 0) {
      const gain = html("span", { class: "tour-amount" }, `+${number(pool.pips)}`, rivet());
      this.add("pool", pool.dice, round, [
        html("span", { class: "tour-pile-word" }, t("tour.tray.pool")),
        gain,
      ]);
    }
    this.node.setAttribute("aria-label", t("tour.tray.label"));
    const unrolled = () => Array.from({ length: DICE }, (_, index) => die(1 + ((index * 5) % 6)));
    this.node.replaceChildren(...(this.piles.size > 0 ? this.piles.values() : unrolled()));
  }

  /** @param {Pile} pile @param {number[]} faces @param {number} round @param {string | Node[]} caption */
  add(pile, faces, round, caption) {
    const dice = faces.map((face, index) => {
      const node = die(face);
      node.style.transform = `rotate(${(scatter(round * 97 + face * 13 + index) - 0.5) * 12}deg)`;
      return node;
    });
    const button = html(
      "button",
      {
        type: "button",
        class: "tour-pile",
        "data-pile": pile,
      },
      spoken(
        "",
        html("span", { class: "tour-pile-dice" }, dice),
        html("span", { class: "tour-pile-caption" }, caption),
        html("i", { class: "tour-pile-taken" }, t("tour.tray.taken")),
      ),
    );
    button.addEventListener("click", (event) => this.onPick(pile, event.detail === 0));
    this.piles.set(pile, button);
  }

  /** The first pile that can be taken, or failing that the first of all. */
  focus() {
    const buttons = [...this.piles.values()];
    (buttons.find((button) => button.getAttribute("aria-disabled") === "false") ?? buttons[0])?.focus();
  }
}
