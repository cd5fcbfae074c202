// Modal dialogs. The native element traps focus, closes on Escape and hands focus back.

import { html, render, uniqueId } from "../lib/dom.js";
import { t } from "../lib/text.js";
/** @import {Child} from "../lib/dom.js" */
import { button } from "./controls.js";

/** @typedef {{title: string, body: Child, look?: string}} DialogContent */

/** @param {DialogContent} content */
export function openDialog({ title, body, look }) {
  const head = html("div.dialog-head.plate.inline");
  const headingId = uniqueId("dialog");
  /** @param {string} text */
  const relabel = (text) =>
    render(
      head,
      html("h2", { id: headingId }, text),
      button(t("common.close"), () => dialog.close(), { icon: "close", look: "quiet icon-only" }),
    );
  relabel(title);
  const dialog = html(
    "dialog.dialog",
    { class: look, "aria-labelledby": headingId },
    head,
    html("div.dialog-body.stack", { tabindex: 0 }, body),
    html("div.voice.visually-hidden", { "aria-live": "polite" }),
    html("div.toasts", { role: "alert" }),
  );
  // Only the backdrop has the dialog itself as its target; a drag that began inside must not close it.
  let pressedBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedBackdrop = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => pressedBackdrop && event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return Object.assign(dialog, { relabel });
}

/** A dialog whose `redraw` describes it afresh. @param {() => DialogContent} describe */
export function openLiveDialog(describe) {
  const dialog = openDialog(describe());
  const redraw = () => {
    const { title, body } = describe();
    dialog.relabel(title);
    render(dialog.children[1], body);
  };
  return Object.assign(dialog, { redraw });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {{title: string, text: Child, action: string}} question
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, action }) {
  const answers = html(
    "div.row.actions",
    button(t("common.cancel"), () => dialog.close(), { autofocus: true }),
    button(action, () => dialog.close("yes"), { look: "primary" }),
  );
  const dialog = openDialog({ title, body: [typeof text === "string" ? html("p", text) : text, answers] });
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}
