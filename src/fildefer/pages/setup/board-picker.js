// Choosing a standard board, or reading one's own from a TOML file.

/** @import {GameOffer} from "../lib/config.js" */
import { request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { boardTitle } from "../lib/games.js";
import { explain, t } from "../lib/text.js";
import { button, field, fileButton, fold, select } from "../ui/controls.js";
import { saveFile } from "../ui/share.js";

/** @typedef {import("./plan.js").BoardChoice} BoardChoice */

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
