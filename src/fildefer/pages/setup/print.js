// The dialog that makes a print-and-play kit.

/** @import {GameOffer} from "../lib/games.js" */
/** @import {GamePlan} from "./plan.js" */
import { send } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { config, gameTitle, loadGame } from "../lib/games.js";
import { language, number, t } from "../lib/text.js";
import { button, checkbox, field, fold, segmented, select } from "../ui/controls.js";
import { openLiveDialog } from "../ui/dialog.js";
import { LANGUAGE_CHOICES } from "../ui/settings.js";
import { saveFile } from "../ui/share.js";
import { boardPicker, fairStartField, optionFields, presetField } from "./fields.js";
import { changedOptions, defaultPlan, fairStartFor, presetWithin } from "./plan.js";

const LETTER_COUNTRIES = /-(US|CA|MX|PH)$/i;

/**
 * The plan's rules as the print route takes them. A kit gives the fair start for every number of players.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 */
function rulesQuery(offer, plan) {
  const preset = presetWithin(offer, plan);
  const isFair = plan.isFair && fairStartFor(offer, plan, offer.player_counts[0]) !== null;
  return [
    ...(preset ? [["preset", preset.name]] : []),
    ...changedOptions(offer, plan).map(([name, value]) => ["option", `${name}=${value}`]),
    ["fair_start", String(isFair)],
  ];
}

/**
 * The name that a server gives too. The static site's files are named by their hashes.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {Record<string, any>} query
 */
function fileName(offer, plan, { lang, paper, ink_saving: isInkSaving }) {
  const preset = presetWithin(offer, plan);
  const way = [
    preset !== offer.presets[0] && preset?.name,
    changedOptions(offer, plan).length > 0 && "house-rules",
  ];
  return `${["fildefer", offer.name, lang, paper, isInkSaving && "ink-saving", ...way].filter(Boolean).join("-")}.pdf`;
}

/** @param {GameOffer} offer */
export async function openPrintDialog(offer) {
  const { kitCounts = [], setup } = await loadGame(offer.name);
  const fields = (await setup()).options();
  /** @type {Record<string, any>} */
  const query = {
    paper: LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4",
    lang: language(),
    ink_saving: false,
    ...Object.fromEntries(kitCounts.map(({ name, usual }) => [name, usual])),
  };
  const plan = defaultPlan(offer);
  /** @param {Partial<GamePlan>} changed */
  const change = (changed) => {
    Object.assign(plan, changed);
    dialog.redraw();
  };
  /** @param {string} name */
  const setter = (name) => (/** @type {unknown} */ value) => {
    query[name] = value;
  };

  async function download() {
    const { file, name } = plan.board;
    const asked = Object.entries(file ? query : { ...query, board: name });
    const path = `ui/print/${offer.name}?${new URLSearchParams([...asked, ...rulesQuery(offer, plan)])}`;
    const response = await send(file ? "POST" : "GET", path, { body: file });
    saveFile(await response.blob(), fileName(offer, plan, query));
  }

  function drawForm() {
    const papers = ["a4", "letter"].map((value) => ({ value, label: t(`kit_dialog.paper.${value}`) }));
    const inkHelp = t("kit_dialog.ink_saving.help");
    const inkSaving = checkbox(t("kit_dialog.ink_saving"), query.ink_saving, setter("ink_saving"), inkHelp);
    const counts = kitCounts.map(({ name, label, choices }) => {
      const options = choices.map((value) => ({ value, label: number(value) }));
      return field(t(label), select(options, query[name], setter(name)));
    });
    return [
      html("p", t("kit_dialog.text", { game: gameTitle(offer.name) })),
      presetField(offer, plan, change),
      html(
        "div.print-format.row",
        segmented(t("kit_dialog.paper"), papers, query.paper, setter("paper")),
        segmented(t("settings.language"), LANGUAGE_CHOICES, query.lang, setter("lang")),
      ),
      fold(
        t("common.more"),
        html(
          "div.stack",
          inkSaving,
          // The static site has only each preset's standard kit, ready-made.
          !config.on_device && [
            counts,
            boardPicker(offer, plan.board, (board) => change({ board }), { isUnfolded: true }),
            optionFields(fields, plan, change),
            fairStartField(offer, plan, offer.player_counts[0], change),
          ],
        ),
      ),
      button(t("kit_dialog.download"), download, { icon: "download", look: "primary large" }),
      html("p.help", t("kit_dialog.scale")),
    ];
  }
  const dialog = openLiveDialog(() => ({ title: t("kit_dialog.title"), body: drawForm() }));
}
