// Handing links and files to people.

import { config } from "../lib/config.js";
import { html, uniqueId } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { toast } from "./announce.js";
import { button } from "./controls.js";

/** @param {string} fragment Such as "#/pin/puzzles/17". */
export function linkTo(fragment) {
  return config.base_url + fragment;
}

/**
 * The way that works on plain HTTP, where there is no clipboard API.
 * @param {string} text
 */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const holder = html("textarea", { class: "visually-hidden", readonly: true }, text);
  (focused?.closest("dialog") ?? document.body).append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/** @param {string} text */
export async function copyText(text) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    isCopied = copyBySelecting(text);
  }
  toast(t(isCopied ? "share.copied" : "share.not_copied"), { kind: isCopied ? "info" : "error" });
}

/**
 * Passes a line and its link to the device's share sheet, or else copies them.
 * @param {string} text
 * @param {string} url
 */
export async function shareText(text, url) {
  try {
    await navigator.share({ text, url });
  } catch (error) {
    const wasDismissed = error instanceof DOMException && error.name === "AbortError";
    if (!wasDismissed) await copyText(`${text} ${url}`);
  }
}

/**
 * A link that can be read, selected and copied.
 * @param {string} label
 * @param {string} url
 */
export function shareField(label, url) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onfocus = ({ currentTarget }) => currentTarget.select();
  const input = html("input", { id: uniqueId("link"), type: "text", readonly: true, value: url, onfocus });
  const copy = button(t("share.copy"), () => copyText(url), { icon: "copy" });
  // The phone's own share sheet rejects when it is simply dismissed.
  const passOn = () => navigator.share({ url }).catch(() => {});
  const share =
    "share" in navigator && button(t("share.share"), passOn, { icon: "share", look: "icon-only" });
  return html(
    "div",
    { class: "field" },
    html("label", { class: "caps", for: input.id }, label),
    html("div", { class: "joined" }, input, copy, share),
  );
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  const url = URL.createObjectURL(content);
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
