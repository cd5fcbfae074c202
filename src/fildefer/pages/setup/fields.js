// The fields of a game's presets and options, the same wherever a game is chosen.

import { html, uniqueId } from "../lib/dom.js";
import { t } from "../lib/text.js";
/** @import {GameOffer} from "../lib/config.js" */
/** @import {OptionField} from "../lib/types.js" */
/** @import {GamePlan} from "./plan.js" */
import { checkbox, field, segmented, select } from "../ui/controls.js";
import { fairStartFor, hasVariants, presetPlan, presetWithin } from "./plan.js";

const MOST_SEGMENTS = 2;

/** @param {GameOffer} offer @param {{name: string}} preset @param {"name" | "about"} part */
const presetText = (offer, { name }, part) => t(`preset.${offer.name}.${name}.${part}`);

/** The plan's preset, unless it has been altered. @param {GameOffer} offer @param {GamePlan} plan */
const chosenPreset = (offer, plan) => (hasVariants(offer, plan) ? undefined : presetWithin(offer, plan));

/**
 * The ways to play in one line, for a dialog.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {(change: Partial<GamePlan>) => void} change
 */
export function presetField(offer, plan, change) {
  if (offer.presets.length < 2) return null;
  const chosen = chosenPreset(offer, plan);
  const choices = offer.presets.map((preset) => ({
    value: preset.name,
    label: presetText(offer, preset, "name"),
  }));
  const group = segmented(t("setup.way"), choices, chosen?.name, (name) => {
    for (const preset of offer.presets) if (preset.name === name) change(presetPlan(offer, preset));
  });
  group.append(
    html("p", { class: "help" }, chosen ? presetText(offer, chosen, "about") : t("setup.way.own")),
  );
  return group;
}

/**
 * The ways to play as a card each, for a page.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {number} players
 * @param {(change: Partial<GamePlan>) => void} change
 */
export function presetCards(offer, plan, players, change) {
  if (offer.presets.length < 2) return null;
  const chosen = chosenPreset(offer, plan);
  const name = uniqueId("way");
  const cards = offer.presets.map((preset) =>
    html(
      "label",
      { class: "way" },
      html("input", {
        type: "radio",
        name,
        checked: preset === chosen,
        "data-key": `way-${preset.name}`,
        onchange: () => change(presetPlan(offer, preset)),
      }),
      html("b", null, presetText(offer, preset, "name")),
      html("small", { class: "help" }, presetText(offer, preset, "about")),
    ),
  );
  const lacksFairStart = plan.isFair && !fairStartFor(offer, plan, players);
  return html(
    "div",
    { class: "way-cards", role: "radiogroup", "aria-label": t("setup.way") },
    cards,
    !chosen && html("p", { class: "help" }, t("setup.way.own")),
    lacksFairStart && html("p", { class: "help" }, t("setup.fair.none")),
  );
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
