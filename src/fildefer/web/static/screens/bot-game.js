// A game against a bot, started by choosing its level.

/** @import {GameOffer} from "../lib/config.js" */
import { field, guarded } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { createTable } from "../lib/keyring.js";
import { BOT_NAMES, nameInput, ownName, rememberName } from "../lib/names.js";
import { has, t } from "../lib/text.js";

/**
 * Opens the dialog of levels; pressing one starts the game.
 * @param {GameOffer} offer
 */
export function askForLevel(offer) {
  const name = nameInput(ownName(), { placeholder: t("common.optional") });
  // One guard for all the levels, so that pressing two of them makes one table.
  const start = guarded(async ({ currentTarget: { value: level } }) => {
    rememberName(name.value);
    const bots = BOT_NAMES.slice(0, offer.player_counts[0] - 1).map((botName) => ({
      bot: level,
      name: botName,
    }));
    const seats = [{ name: ownName() }, ...bots];
    await createTable("api/tables", { game: offer.name, seats });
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
    body: [field(t("common.your_name"), name), html("div", { class: "levels" }, levels)],
  });
}
