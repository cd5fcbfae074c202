// A game against a bot, started by choosing its level.

/** @import {GameOffer} from "../lib/config.js" */
import { field, guarded } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { html, render } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { createTable } from "../lib/keyring.js";
import { BOT_NAMES, nameInput, ownName, rememberName } from "../lib/names.js";
import { load, save } from "../lib/storage.js";
import { has, t } from "../lib/text.js";
import { presetField } from "../setup/fields.js";
import { defaultPlan, presetPlan, presetWithin, startingWith, tableRequest } from "../setup/plan.js";

/**
 * The way of playing that was last chosen on this device, or the published game.
 * @param {GameOffer} offer
 */
function usualPlan(offer) {
  const preset = offer.presets.find(({ name }) => name === load(`preset.${offer.name}`, ""));
  return { ...defaultPlan(offer), ...(preset && presetPlan(offer, preset)) };
}

/**
 * Opens the dialog of levels; pressing one starts the game.
 * @param {GameOffer} offer
 */
export function askForLevel(offer) {
  const name = nameInput(ownName(), { placeholder: t("common.optional") });
  const plan = usualPlan(offer);
  const ways = html("div");
  const drawWays = () =>
    render(
      ways,
      presetField(offer, plan, (changed) => {
        Object.assign(plan, changed);
        drawWays();
      }),
    );
  drawWays();
  // One guard for all the levels, so that pressing two of them makes one table.
  const start = guarded(async ({ currentTarget: { value: level } }) => {
    rememberName(name.value);
    const bots = BOT_NAMES.slice(0, offer.player_counts[0] - 1).map((botName) => ({
      bot: level,
      name: botName,
    }));
    const seats = [{ name: ownName() }, ...bots];
    const first = Math.floor(Math.random() * seats.length);
    save(`preset.${offer.name}`, presetWithin(offer, plan)?.name);
    await createTable("api/tables", {
      ...tableRequest(offer, plan, [], seats),
      seats: startingWith(seats, first),
    });
  });
  const levels = offer.levels.map((level, rank) =>
    html(
      "button",
      { type: "button", class: "button level", value: level, onclick: start, autofocus: rank === 0 },
      html(
        "span",
        { class: "gauge" },
        offer.levels.map((_, index) => html("i", { class: index <= rank ? "is-set" : null })),
      ),
      html(
        "span",
        null,
        html("b", null, levelTitle(level)),
        has(`home.level.${level}`) && html("small", { class: "help" }, t(`home.level.${level}`)),
      ),
    ),
  );
  openDialog({
    title: t("home.choose_level"),
    body: [
      field(t("common.your_name"), name),
      ways,
      html("div", { class: "levels" }, levels),
      html("p", { class: "help" }, t("setup.lots")),
    ],
  });
}
