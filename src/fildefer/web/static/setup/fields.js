// The fields of a game's options, the same in a table's form and a class's.

/** @import {GameOffer} from "../lib/config.js" */
/** @import {OptionField} from "../lib/types.js" */
/** @import {GamePlan} from "./plan.js" */
import { checkbox, field, segmented, select } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { fairStartFor } from "./plan.js";

const MOST_SEGMENTS = 2;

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
    const group = segmented(label, choices, options[name], choose);
    if (help) group.append(html("p", { class: "help" }, help));
    return group;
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
