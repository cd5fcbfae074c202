// Telling people what happened: aloud for screen readers, and in passing for everyone.

import { html } from "../lib/dom.js";
import { sound } from "../lib/sound.js";

const KEPT_SENTENCES = 12;

/**
 * A modal dialog silences the rest of the page, so each one gets regions of its own.
 * @param {string} name
 * @param {Record<string, string>} attributes
 */
function region(name, attributes) {
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  return parent.querySelector(`:scope > .${name}`) ?? parent.appendChild(html("div", attributes));
}

/** @param {string} sentence */
export function announce(sentence) {
  const voice = region("voice", { class: "voice visually-hidden", "aria-live": "polite" });
  voice.append(html("p", sentence));
  while (voice.childElementCount > KEPT_SENTENCES) voice.firstElementChild?.remove();
}

/**
 * @param {string} sentence
 * @param {{kind?: "info" | "error", isSilent?: boolean}} [options] Silent when it has been announced already.
 */
export function toast(sentence, { kind = "info", isSilent = false } = {}) {
  const note = html("p.toast", { class: kind, "aria-hidden": isSilent }, sentence);
  // The last one may be in another region, behind a dialog.
  document.querySelector(".toast")?.remove();
  // A screen with a board has a slot for toasts, where they cover nothing that matters.
  const slot = document.querySelector("dialog[open]") ? null : document.querySelector(".toast-slot");
  (slot ?? region("toasts", { class: "toasts", role: "alert" })).append(note);
  setTimeout(() => note.remove(), 3000 + 50 * sentence.length);
}

/** A refusal that stayed in sight after the right move, or on the next page, would seem to be about that. */
export function withdrawRefusal() {
  document.querySelector(".toast.error")?.remove();
}

/**
 * Shows and speaks the reason, with the error sound.
 * @param {string} sentence
 */
export function refuse(sentence) {
  sound("refuse");
  toast(sentence, { kind: "error" });
}
