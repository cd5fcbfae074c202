// A game against a bot, started by choosing a rival.

import { html, render } from "../lib/dom.js";
import { boardTitle } from "../lib/games.js";
import { createTable } from "../lib/keyring.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { rivalButtons } from "../rivals/cards.js";
import { presetField } from "../setup/fields.js";
import { defaultPlan, presetPlan, presetWithin, startingWith, tableRequest } from "../setup/plan.js";
/** @import {GameOffer} from "../lib/games.js" */
import { field, guard, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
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
  const boards = offer.boards.map((board) => ({
    value: board.name,
    label: boardTitle(offer.name, board.name),
  }));
  /** @param {string} chosen */
  const chooseBoard = (chosen) => {
    plan.board = offer.boards.find((board) => board.name === chosen) ?? plan.board;
  };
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
  openDialog({
    title: t("home.choose_level"),
    look: "rivals",
    body: [
      field(t("common.your_name"), name),
      boards.length > 1 && segmented(t("setup.board"), boards, plan.board.name, chooseBoard),
      ways,
      rivalButtons(offer, start),
      html("p.help", t("setup.lots")),
    ],
  });
}
