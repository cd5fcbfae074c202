/** The twelve dice, sorted into groups and the pool: one button each. */

import { html, setAttributes } from "../lib/dom.js";
import { language, number, t } from "../lib/text.js";
import { die } from "./die.js";
import { scatter } from "./paris.js";
import { rivet, spoken } from "./pieces.js";
import { DICE } from "./scene.js";
import { groupName, rivetCount } from "./words.js";

/** @import {Scene} from "./scene.js" */

/** A group's face, or the pool. @typedef {number | "pool"} Lot */
/** @typedef {{chosen: Lot | null, usable: Lot[], advised: Lot[], played: Lot[], canPlay: boolean}} TrayMarks */

export class Tray {
  /** @param {(lot: Lot, byKeyboard: boolean) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
    this.node = html("div", { class: "tour-tray", role: "group" });
    /** @type {Map<Lot, HTMLElement>} */
    this.lots = new Map();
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
    for (const [lot, button] of this.lots) {
      const group = groups.find(({ face }) => face === lot);
      const isTaken = group ? group.taken : pool.taken;
      const name = group
        ? groupName(group.face, group.count)
        : t("tour.tray.pool_label", { dice: pool.dice.join(" + "), rivets: rivetCount(pool.pips) });
      button.lastElementChild?.replaceChildren(isTaken ? t("tour.tray.taken_label", { name }) : name);
      setAttributes(button, {
        "aria-pressed": lot === chosen,
        "aria-disabled": !usable.includes(lot),
      });
      button.classList.toggle("is-taken", isTaken);
      button.classList.toggle("is-idle", canPlay && !isTaken && !usable.includes(lot));
      button.classList.toggle("is-advised", advised.includes(lot));
      button.classList.toggle("is-played", played.includes(lot) && !advised.includes(lot));
    }
  }

  /** @param {Scene} scene */
  lay({ groups, pool, round }) {
    this.lots.clear();
    for (const { face, count } of groups)
      this.add(face, Array(count).fill(face), round, groupName(face, count));
    if (pool.dice.length > 0) {
      const gain = html("span", { class: "tour-amount" }, `+${number(pool.pips)}`, rivet());
      this.add("pool", pool.dice, round, [
        html("span", { class: "tour-lot-word" }, t("tour.tray.pool")),
        gain,
      ]);
    }
    this.node.setAttribute("aria-label", t("tour.tray.label"));
    const unrolled = () => Array.from({ length: DICE }, (_, index) => die(1 + ((index * 5) % 6)));
    this.node.replaceChildren(...(this.lots.size > 0 ? this.lots.values() : unrolled()));
  }

  /** @param {Lot} lot @param {number[]} faces @param {number} round @param {string | Node[]} caption */
  add(lot, faces, round, caption) {
    const dice = faces.map((face, index) => {
      const node = die(face);
      node.style.transform = `rotate(${(scatter(round * 97 + face * 13 + index) - 0.5) * 12}deg)`;
      return node;
    });
    const button = html(
      "button",
      {
        type: "button",
        class: "tour-lot",
        "data-lot": lot,
      },
      spoken(
        "",
        html("span", { class: "tour-lot-dice" }, dice),
        html("span", { class: "tour-lot-caption" }, caption),
        html("i", { class: "tour-lot-taken" }, t("tour.tray.taken")),
      ),
    );
    button.addEventListener("click", (event) => this.onPick(lot, event.detail === 0));
    this.lots.set(lot, button);
  }

  /** The first lot that can be taken, or failing that the first of all. */
  focus() {
    const buttons = [...this.lots.values()];
    (buttons.find((button) => button.getAttribute("aria-disabled") === "false") ?? buttons[0])?.focus();
  }
}
