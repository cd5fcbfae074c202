// A game against a bot, started by choosing a rival.

/** @import {GamePlan} from "../setup/plan.js" */
import { html, keep } from "../lib/dom.js";
import { boardTitle } from "../lib/games.js";
import { createTable } from "../lib/keyring.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { rivalButtons } from "../rivals/cards.js";
import { presetField } from "../setup/fields.js";
import { defaultPlan, presetPlan, presetWithin, startingWith, tableRequest } from "../setup/plan.js";
/** @import {GameOffer} from "../lib/games.js" */
import { field, guard, segmented } from "../ui/controls.js";
import { openLiveDialog } from "../ui/dialog.js";
import { nameForBot, nameInput, ownName, rememberName } from "../ui/seats.js";

/**
 * The way of playing and the board that were last chosen on this device, or the published game.
 * @param {GameOffer} offer
 */
function usualPlan(offer) {
  const preset = offer.presets.find(({ name }) => name === load(`preset.${offer.name}`, ""));
  const board = offer.boards.find(({ name }) => name === load(`board.${offer.name}`, ""));
  return { ...defaultPlan(offer), ...(preset && presetPlan(offer, preset)), ...(board && { board }) };
}

/**
 * Opens the dialog of rivals; pressing one starts the game.
 * @param {GameOffer} offer
 */
export function askForLevel(offer) {
  const name = nameInput(ownName(), { placeholder: t("common.optional") });
  const nameField = keep(field(t("common.your_name"), name));
  const plan = usualPlan(offer);
  /** @param {Partial<GamePlan>} changed */
  const change = (changed) => {
    Object.assign(plan, changed);
    dialog.redraw();
  };
  const boards = offer.boards.map(({ name }) => ({ value: name, label: boardTitle(offer.name, name) }));
  const chooseBoard = (/** @type {string} */ chosen) =>
    change({ board: offer.boards.find(({ name }) => name === chosen) });
  // One guard for all the levels, so that pressing two of them makes one table.
  const start = guard(async ({ currentTarget: { value: level } }) => {
    rememberName(name.value);
    /** @type {{name?: string, bot?: string}[]} */
    const seats = [{ name: ownName() }];
    while (seats.length < offer.player_counts[0]) seats.push({ bot: level, name: nameForBot(level, seats) });
    const first = Math.floor(Math.random() * seats.length);
    save(`preset.${offer.name}`, presetWithin(offer, plan)?.name);
    save(`board.${offer.name}`, plan.board.name);
    await createTable("api/tables", {
      ...tableRequest(offer, plan, [], seats),
      seats: startingWith(seats, first),
    });
  });
  const dialog = openLiveDialog(() => ({
    title: t("home.choose_level"),
    look: "rivals",
    body: [
      nameField,
      boards.length > 1 && segmented(t("setup.board"), boards, plan.board.name, chooseBoard),
      presetField(offer, plan, change),
      rivalButtons(offer, start),
      html("p.help", t("setup.lots")),
    ],
  }));
}
