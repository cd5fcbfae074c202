// The editor's two dialogs: the layout as text, and the board that it is on.

import { request } from "../../../pages/lib/api.js";
import { html, render } from "../../../pages/lib/dom.js";
import { explain, t } from "../../../pages/lib/text.js";
import { button, field, fileButton, segmented } from "../../../pages/ui/controls.js";
import { openDialog } from "../../../pages/ui/dialog.js";
import { copyText, linkTo, shareField } from "../../../pages/ui/share.js";
import { addressOf, isWholeLayout, readLayout, standardBoards, standardName, textOf } from "./layout.js";

/** @import {Layout} from "../threading-board.js" */

/** The pause in typing after which the text is checked. */
const CHECK_AFTER_MS = 500;

/** The layout as text to edit, paste over or link to.
 * @param {Layout} layout @param {(layout: Layout) => void} replace
 * @param {{text: string, error: unknown}} [refused] Pasted text that could not be read, to be mended here. */
export function openText(layout, replace, refused) {
  const fault = html("p", { class: "pin-fault", role: "alert" });
  const link = html("div");
  let timer = 0;
  /** @param {string | null} address @param {unknown} [error] */
  const show = (address, error) => {
    fault.textContent = error ? explain(error) : "";
    render(link, address && shareField(t("pin.editor.link"), linkTo(address)));
  };
  const read = (/** @type {string | File} */ content) => readLayout(layout.board, content, layout.plant);
  // The link follows the box at once. The check then shortens it, or withdraws it and says why.
  const edited = () => {
    const text = area.value;
    show(text.trim() ? addressOf(layout, text) : null);
    clearTimeout(timer);
    timer = setTimeout(async () => {
      try {
        const checked = await read(text);
        if (text === area.value) show(addressOf(checked));
      } catch (error) {
        if (text === area.value) show(null, error);
      }
    }, CHECK_AFTER_MS);
  };
  /** A whole layout replaces the text, wherever the caret is. @param {Event} event @param {string} [text] */
  const paste = (event, text = "") => {
    if (!isWholeLayout(text, layout)) return;
    event.preventDefault();
    area.value = text;
    edited();
  };
  const area = html(
    "textarea",
    {
      class: "pin-text",
      rows: Math.min(layout.board.holes_per_side + 1, 12),
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      oninput: edited,
      onpaste: (/** @type {ClipboardEvent} */ event) => paste(event, event.clipboardData?.getData("text")),
      // A phone keyboard's clipboard inserts its text with no paste event.
      onbeforeinput: (/** @type {InputEvent} */ event) => paste(event, event.data ?? ""),
    },
    refused?.text ?? textOf(layout),
  );
  const use = async (/** @type {string | File} */ content) => {
    clearTimeout(timer);
    try {
      replace(await read(content));
      dialog.close();
    } catch (error) {
      if (content === area.value) show(null, error);
      else fault.textContent = explain(error);
    }
  };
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
      link,
    ],
  });
  dialog.addEventListener("close", () => clearTimeout(timer));
  show(refused ? null : addressOf(layout), refused?.error);
}

/** @param {Layout} layout @param {(layout: Layout) => void} replace */
export function openSettings(layout, replace) {
  let current = layout;
  const change = (/** @type {Layout} */ next) => {
    current = next;
    replace(next);
  };
  const upload = async (/** @type {File} */ file) => {
    const { data } = await request("POST ui/games/{game}/board", { game: "pin", file });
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
