// The fields of a game's presets and options, the same wherever a game is chosen.

import { t } from "../lib/text.js";
/** @import {GameOffer} from "../lib/config.js" */
/** @import {OptionField} from "../lib/types.js" */
/** @import {GamePlan} from "./plan.js" */
import { checkbox, field, segmented, select } from "../ui/controls.js";
import { fairStartFor, hasVariants, presetPlan, presetWithin } from "./plan.js";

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
