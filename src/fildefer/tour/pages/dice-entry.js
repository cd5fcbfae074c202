/** Typing in a roll of real dice: the action panel's keys, and the dice typed so far. */

import { html } from "../../pages/lib/dom.js";
import { sound } from "../../pages/lib/sound.js";
import { t } from "../../pages/lib/text.js";
import { announce } from "../../pages/ui/announce.js";
import { icon } from "../../pages/ui/icons.js";
import { button } from "./action-panel.js";
import { die } from "./die.js";
import { DICE } from "./scene.js";
import { faceOfKey } from "./tray.js";

/** @import {TableContext} from "../../pages/lib/types.js" */
/** @import {Panel} from "./action-panel.js" */

const FACES = [1, 2, 3, 4, 5, 6];

export class DiceEntry {
  /** In the order of typing. @type {number[]} */
  faces = [];
  #round = 0;
  #context;
  #redraw;

  /** @param {TableContext} context @param {() => void} redraw */
  constructor(context, redraw) {
    this.#context = context;
    this.#redraw = redraw;
  }

  /** Starts afresh once a roll has been played or taken back. @param {number} round */
  follow(round) {
    if (round !== this.#round) this.faces = [];
    this.#round = round;
  }

  get #tally() {
    return t("own_dice.count", { count: this.faces.length, total: DICE });
  }

  /** @param {number[]} faces */
  #show(faces) {
    this.faces = faces;
    sound("tap");
    this.#redraw();
    announce(this.#tally);
  }

  /** @param {number} face */
  #add(face) {
    if (this.faces.length < DICE) this.#show([...this.faces, face]);
    else this.#context.refuse(t("own_dice.full"));
  }

  #remove() {
    this.#show(this.faces.slice(0, -1));
  }

  #confirm() {
    const count = DICE - this.faces.length;
    if (count > 0) this.#context.refuse(t("own_dice.missing", { count }));
    else this.#context.play([`roll ${this.faces.join(" ")}`]);
  }

  /** A digit adds a die and Backspace removes one. @param {KeyboardEvent} event @returns {boolean} Whether it was one. */
  pressed(event) {
    const face = faceOfKey(event);
    if (face) this.#add(face);
    else if (event.key === "Backspace") this.#remove();
    else return false;
    event.preventDefault();
    return true;
  }

  /** @returns {Panel} */
  panel() {
    const isWhole = this.faces.length === DICE;
    const keys = FACES.map((face) => {
      const traits = { look: "quiet", label: t("own_dice.add", { face }), repeats: true };
      return button(`face-${face}`, () => this.#add(face), traits, die(face));
    });
    const remove = { look: "icon-only", label: t("own_dice.remove"), repeats: true };
    const confirm = isWhole ? t("own_dice.confirm") : this.#tally;
    return {
      title: t("own_dice.title"),
      body: html("div", { class: "tour-keys" }, keys),
      detail: t("own_dice.detail"),
      buttons: [
        button("remove", () => this.#remove(), { ...remove, isOff: this.faces.length === 0 }, icon("back")),
        button("confirm", () => this.#confirm(), isWhole ? { look: "primary" } : {}, confirm),
      ],
    };
  }
}
