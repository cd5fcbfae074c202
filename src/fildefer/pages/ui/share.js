// Handing links and files to people.

import { request } from "../lib/api.js";
import { html, keep, render, uniqueId } from "../lib/dom.js";
import { config } from "../lib/games.js";
import { t } from "../lib/text.js";
import { toast } from "./announce.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";

/** @param {string} fragment Such as "#/pin/puzzles/17". */
export function linkTo(fragment) {
  return config.base_url + fragment;
}

/** @param {string} code As Python's `links.write_code` gave it. */
export function linkWith(code) {
  return linkTo(`#/open/${code}`);
}

/**
 * The way that works on plain HTTP, where there is no clipboard API.
 * @param {string} text
 */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const holder = html("textarea.visually-hidden", { readonly: true }, text);
  (focused?.closest("dialog") ?? document.body).append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/**
 * @param {string} text
 * @param {string} [done] The catalogue's key for what is said afterwards.
 */
export async function copyText(text, done = "share.copied") {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    isCopied = copyBySelecting(text);
  }
  toast(t(isCopied ? done : "share.not_copied"), { kind: isCopied ? "info" : "error" });
}

/**
 * Passes a line and its link to the device's share sheet, or else copies them.
 * @param {string} text
 * @param {string} url
 * @returns {Promise<boolean>} False if the sheet was dismissed.
 */
export async function shareText(text, url) {
  try {
    await navigator.share({ text, url });
  } catch (error) {
    const wasDismissed = error instanceof DOMException && error.name === "AbortError";
    if (wasDismissed) return false;
    await copyText(`${text} ${url}`, "share.copied_to_send");
  }
  return true;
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
    "div.field",
    html("label.caps", { for: input.id }, label),
    html("div.joined", input, copy, share),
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

/**
 * A link's QR code, which draws itself. Where the link is too long for one, it says so.
 * @param {string} url
 */
export function qrPicture(url) {
  const frame = keep(html("div.qr-frame", { class: url.length > 100 && "is-dense", "data-key": url }));
  request("POST ui/links/qr", { url }).then(
    ({ source }) => {
      if (source) render(frame, html("img", { src: source, alt: t("share.qr") }));
      else frame.replaceWith(html("p.aside-note", t("share.too_long")));
    },
    () => frame.remove(),
  );
  return frame;
}

/**
 * Every way to hand over a link that holds a whole thing: copied, shared, scanned or as a file.
 * @param {string} code
 * @param {string} name Of the file, without its extension.
 */
export function linkWays(code, name) {
  const url = linkWith(code);
  const save = () => saveFile(new Blob([`${url}\n`], { type: "text/plain" }), `${name}.txt`);
  return [
    shareField(t("share.link"), url),
    qrPicture(url),
    button(t("share.file"), save, { icon: "download", look: "quiet" }),
  ];
}

/** @param {{game: string}} record */
export async function shareGame(record) {
  const { code } = await request("POST ui/links/game", { file: new Blob([JSON.stringify(record)]) });
  const body = [html("p", t("share.game.text")), linkWays(code, `fildefer-${record.game}`)];
  openDialog({ title: t("share.game"), body });
}
