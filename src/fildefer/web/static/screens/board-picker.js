// Choosing a standard board, or reading one's own from a TOML file.

/** @import {GameOffer} from "../lib/config.js" */
import { request } from "../lib/api.js";
import { field, fileButton, select } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { boardTitle } from "../lib/games.js";
import { t } from "../lib/text.js";

/** @typedef {{name: string, data: any, file?: File}} BoardChoice */

/**
 * @param {GameOffer} offer
 * @param {BoardChoice} chosen
 * @param {(board: BoardChoice) => unknown} choose
 */
export function boardPicker(offer, chosen, choose) {
  /** @type {{value: BoardChoice, label: string}[]} */
  const choices = offer.boards.map((board) => ({ value: board, label: boardTitle(offer.name, board.name) }));
  if (chosen.file) choices.push({ value: chosen, label: chosen.name });
  /** @param {File} file */
  const upload = async (file) => {
    const path = `ui/games/${offer.name}/board?players=${offer.player_counts[0]}`;
    const { name, data } = await request("POST", path, { body: file });
    await choose({ name, data, file });
  };
  return html(
    "div",
    { class: "board-picker" },
    field(t("setup.board"), select(choices, chosen, choose, { "data-key": "board" })),
    fileButton(t("setup.upload"), upload, { name: "board", look: "quiet" }),
  );
}
