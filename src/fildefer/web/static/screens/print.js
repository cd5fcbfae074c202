// The dialog that makes a print-and-play kit.

/** @import {GameOffer} from "../lib/config.js" */
/** @import {BoardChoice} from "./board-picker.js" */
import { send } from "../lib/api.js";
import { config } from "../lib/config.js";
import { button, checkbox, field, segmented, select } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { html, render } from "../lib/dom.js";
import { gameTitle, loadGame } from "../lib/games.js";
import { saveFile } from "../lib/share.js";
import { language, number, t } from "../lib/text.js";
import { boardPicker } from "./board-picker.js";
import { LANGUAGE_CHOICES } from "./settings.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/i;

/** @param {GameOffer} offer */
export async function openPrintDialog(offer) {
  const { kitCounts = [] } = await loadGame(offer.name);
  /** @type {Record<string, any>} */
  const query = {
    paper: LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4",
    lang: language(),
    ink_saving: false,
    ...Object.fromEntries(kitCounts.map(({ name, usual }) => [name, usual])),
  };
  /** @type {BoardChoice} */
  let board = offer.boards[0];
  /** @param {string} name */
  const setter = (name) => (/** @type {unknown} */ value) => {
    query[name] = value;
  };

  async function download() {
    const { file, name } = board;
    const path = `ui/print/${offer.name}?${new URLSearchParams(file ? query : { ...query, board: name })}`;
    const response = await send(file ? "POST" : "GET", path, { body: file });
    saveFile(await response.blob(), `fildefer-${offer.name}-${query.lang}.pdf`);
  }

  const body = html("div", { class: "stack" });
  function draw() {
    const papers = ["a4", "letter"].map((value) => ({ value, label: t(`kit_dialog.paper.${value}`) }));
    const counts = kitCounts.map(({ name, label, choices }) => {
      const options = choices.map((value) => ({ value, label: number(value) }));
      return field(t(label), select(options, query[name], setter(name)));
    });
    render(
      body,
      html("p", null, t("kit_dialog.text", { game: gameTitle(offer.name) })),
      html(
        "div",
        { class: "pair" },
        segmented(t("kit_dialog.paper"), papers, query.paper, setter("paper")),
        segmented(t("settings.language"), LANGUAGE_CHOICES, query.lang, setter("lang")),
      ),
      // The static site has only the standard kits, ready-made.
      !config.on_device && [
        boardPicker(offer, board, (chosen) => {
          board = chosen;
          draw();
        }),
        counts,
      ],
      checkbox(
        t("kit_dialog.ink_saving"),
        query.ink_saving,
        setter("ink_saving"),
        t("kit_dialog.ink_saving.help"),
      ),
      html("p", { class: "aside-note" }, t("kit_dialog.scale")),
      button(t("kit_dialog.download"), download, { icon: "download", look: "primary large" }),
    );
  }
  draw();
  openDialog({ title: t("kit_dialog.title"), body });
}
