// The fields of a game's board, presets and options, the same wherever a game is chosen.

import { request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { boardTitle } from "../lib/games.js";
import { explain, t } from "../lib/text.js";
import { button, checkbox, field, fileButton, fold, segmented, select } from "../ui/controls.js";
import { saveFile } from "../ui/share.js";
import { fairStartFor, hasVariants, presetPlan, presetWithin } from "./plan.js";

/** @import {GameOffer} from "../lib/games.js" */
/** @import {OptionField} from "../lib/types.js" */
/** @import {BoardChoice, GamePlan} from "./plan.js" */

const MOST_SEGMENTS = 2;

/**
 * The ways to play, with what the chosen one means.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {(change: Partial<GamePlan>) => void} change
 * @param {number} [players] If known, it says when they have no fair start.
 */
export function presetField(offer, plan, change, players) {
  if (offer.presets.length < 2) return null;
  const chosen = hasVariants(offer, plan) ? undefined : presetWithin(offer, plan);
  const choices = offer.presets.map(({ name }) => ({
    value: name,
    label: t(`preset.${offer.name}.${name}.name`),
  }));
  const help = [
    t(chosen ? `preset.${offer.name}.${chosen.name}.about` : "setup.way.own"),
    players && plan.isFair && !fairStartFor(offer, plan, players) ? t("setup.fair.none") : "",
  ];
  /** @param {string | undefined} name */
  const choose = (name) => {
    for (const preset of offer.presets) if (preset.name === name) change(presetPlan(offer, preset));
  };
  return segmented(t("setup.way"), choices, chosen?.name, choose, help.join(" ").trim());
}

/**
 * A field for each option that is the same for every seat.
 * @param {OptionField[]} fields
 * @param {GamePlan} plan
 * @param {(change: Partial<GamePlan>) => void} change
 */
export function optionFields(fields, { options }, change) {
  return fields.map(({ name, label, help, choices }) => {
    if (!choices) return null;
    /** @param {unknown} value */
    const choose = (value) => change({ options: { ...options, [name]: value } });
    if (choices.length > MOST_SEGMENTS) return field(label, select(choices, options[name], choose), help);
    return segmented(label, choices, options[name], choose, help);
  });
}

/**
 * The fair start's checkbox, where the game and the board have one.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {number} players
 * @param {(change: Partial<GamePlan>) => void} change
 */
export function fairStartField(offer, plan, players, change) {
  if (!fairStartFor(offer, plan, players)) return null;
  return checkbox(t("setup.fair"), plan.isFair, (isFair) => change({ isFair }), t("setup.fair.help"));
}

/**
 * A refused file leaves the same board chosen, with an `error` that is shown until another board is.
 * @param {GameOffer} offer
 * @param {BoardChoice} chosen
 * @param {(board: BoardChoice) => unknown} choose
 * @param {{isUnfolded?: boolean}} [options] For a picker that is itself behind "More".
 */
export function boardPicker(offer, chosen, choose, { isUnfolded = false } = {}) {
  /** @type {{value: BoardChoice, label: string}[]} */
  const choices = offer.boards.map((board) => ({ value: board, label: boardTitle(offer.name, board.name) }));
  if (chosen.isOwn) choices.push({ value: chosen, label: chosen.name });
  const selected = chosen.isOwn ? chosen : offer.boards.find(({ name }) => name === chosen.name);
  /** @param {File} file */
  const upload = async (file) => {
    const asked = { game: offer.name, players: offer.player_counts[0], file };
    const { name, data, scene } = await request("POST ui/games/{game}/board", asked);
    await choose({ name, data, scene, file, isOwn: true });
  };
  /** @param {unknown} error */
  const refuse = (error) => choose({ ...chosen, error: explain(error) });
  const saveSample = () => saveFile(new Blob([offer.sample_board]), `${offer.name}-board.toml`);
  const files = html(
    "div.row",
    fileButton(t("setup.upload"), upload, { name: "board", look: "quiet", refuse }),
    button(t("setup.sample"), saveSample, { icon: "download", look: "quiet" }),
  );
  return html(
    "div.board-picker",
    field(t("setup.board"), select(choices, selected ?? chosen, choose, { "data-key": "board" })),
    isUnfolded ? files : fold(t("common.more"), files),
    chosen.error &&
      html(
        "p.board-error.fault.aside-note",
        { role: "alert" },
        html("b", t("setup.board_refused")),
        html("br"),
        chosen.error,
      ),
  );
}

/**
 * @param {GameOffer} offer
 * @param {{hints: boolean, own_dice: boolean}} aids Edited in place.
 */
export function aidFields(offer, aids) {
  /** @type {(aid: keyof typeof aids, label: string, help: string) => HTMLElement} */
  const box = (aid, label, help) =>
    checkbox(t(label), aids[aid], (isOn) => Object.assign(aids, { [aid]: isOn }), t(help));
  const mayType = offer.offers.includes("own_dice");
  return [
    box("hints", "setup.hints", "setup.hints.help"),
    mayType && box("own_dice", "own_dice.name", "own_dice.help"),
  ];
}
