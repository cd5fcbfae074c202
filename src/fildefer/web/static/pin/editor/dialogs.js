// The editor's two dialogs: the layout as text, and the board that it is on.

import { request } from "../../lib/api.js";
import { button, field, fileButton, segmented } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { html } from "../../lib/dom.js";
import { copyText, linkTo, shareField } from "../../lib/share.js";
import { explain, t } from "../../lib/text.js";
import { addressOf, readLayout, rowsOf, standardBoards, standardName } from "./layout.js";

/** @import {Layout} from "../threading-board.js" */

/** @param {Layout} layout @param {(layout: Layout) => void} replace */
export function openText(layout, replace) {
  const rows = rowsOf(layout);
  const area = html(
    "textarea",
    {
      class: "pin-text",
      rows: Math.min(rows.length + 1, 12),
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
    },
    rows.join("\n"),
  );
  const fault = html("p", { class: "pin-fault", role: "alert" });
  const use = async (/** @type {string | File} */ content) => {
    try {
      replace(await readLayout(layout.board, content, layout.plant));
      dialog.close();
    } catch (error) {
      fault.textContent = explain(error);
    }
  };
  const board = standardName(layout);
  const dialog = openDialog({
    title: t("pin.editor.text"),
    body: [
      field(t("pin.editor.text_label"), area, t("pin.editor.text_help")),
      fault,
      html(
        "div",
        { class: "row actions" },
        fileButton(t("pin.editor.open"), use, { name: "layout" }),
        button(t("pin.editor.copy"), () => copyText(area.value), { icon: "copy" }),
        button(t("pin.editor.use"), () => use(area.value), { look: "primary" }),
      ),
      board && shareField(t("pin.editor.link"), linkTo(addressOf(layout, board))),
    ],
  });
}

/** @param {Layout} layout @param {(layout: Layout) => void} replace */
export function openSettings(layout, replace) {
  let current = layout;
  const change = (/** @type {Layout} */ next) => {
    current = next;
    replace(next);
  };
  const upload = async (/** @type {File} */ file) => {
    const { data } = await request("POST", "ui/games/pin/board", { body: file });
    change(await readLayout(data, null, current.plant));
    dialog.close();
  };
  const boards = standardBoards().map(({ name }) => ({ value: name, label: t(`board.pin.${name}`) }));
  const plants = ["anywhere", "corner"].map((value) => ({ value, label: t(`pin.option.plant_${value}`) }));
  const dialog = openDialog({
    title: t("pin.editor.settings"),
    body: [
      segmented(t("pin.option.plant"), plants, layout.plant, (plant) => change({ ...current, plant })),
      segmented(t("pin.editor.board"), boards, standardName(layout), async (name) =>
        change(await readLayout(name, null, current.plant)),
      ),
      html("p", { class: "help" }, t("pin.editor.board_help")),
      html("div", { class: "row" }, fileButton(t("pin.editor.upload"), upload, { name: "board" })),
    ],
  });
}
