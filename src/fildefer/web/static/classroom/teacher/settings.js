// The class's settings, its secret link and its deletion.

/** @import {ClassSession} from "../session.js" */
/** @import {Settings} from "../types.js" */
import { request } from "../../lib/api.js";
import { button, guarded } from "../../lib/controls.js";
import { confirmDialog, openDialog } from "../../lib/dialog.js";
import { html, render } from "../../lib/dom.js";
import { copyText, linkTo, saveFile } from "../../lib/share.js";
import { mayEraseStorage } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { dayAndHour } from "../clock.js";
import { forgetClass, keysOfClass, remember } from "../keys.js";
import { settingBoxes } from "../opening.js";
import { expirySentence, spacedCode } from "../parts.js";

const SAFARI_KEEPS_SECONDS = 7 * 86_400;

/** The link is copied or saved, but never written on the page.
 * @param {ClassSession} session
 * @param {() => void} [saved] */
function secretLinkButtons({ view, token }, saved) {
  const link = linkTo(`#/class/${view.id}/teacher/${token}`);
  const save = () => {
    const words = t("class.secret.file", { code: spacedCode(view.code), date: dayAndHour(view.expires_at) });
    saveFile(new Blob([`${words}\r\n\r\n${link}\r\n`], { type: "text/plain" }), `fildefer-${view.code}.txt`);
    remember(view.id, { has_saved_link: true });
    saved?.();
  };
  return [
    button(t("class.secret.copy"), () => copyText(link), { icon: "copy" }),
    button(t("class.secret.save"), save, { icon: "download" }),
  ];
}

/**
 * In a browser that may erase the class's key before the class closes, until the link has been saved.
 * @param {ClassSession} session
 * @param {() => void} redraw
 */
export function erasureWarning(session, redraw) {
  const { id, expires_at } = session.view;
  const isAtRisk = mayEraseStorage() && expires_at - Date.now() / 1000 > SAFARI_KEEPS_SECONDS;
  if (!isAtRisk || keysOfClass(id).has_saved_link) return null;
  const warning = html("p", null, t("class.secret.safari"));
  return html("div", { class: "aside-note row class-foot" }, warning, secretLinkButtons(session, redraw));
}

/** What the secret link is for, and when the class ends.
 * @param {ClassSession} session */
export function secretLinkNote(session) {
  const sentences = [
    t("class.secret.text"),
    mayEraseStorage() && t("class.secret.safari"),
    expirySentence(session.view),
  ];
  return [html("p", { class: "help" }, sentences.filter(Boolean).join(" ")), secretLinkButtons(session)];
}

/**
 * Deletes a class, after asking.
 * @param {string} id
 * @param {string} token
 */
export async function deleteClass(id, token) {
  const question = { title: t("class.delete"), text: t("class.delete.text"), action: t("class.delete.go") };
  if (!(await confirmDialog(question))) return;
  await request("DELETE", `ui/classes/${encodeURIComponent(id)}`, { token }).catch((error) => {
    // The answer to an earlier try may have been lost.
    if (error.code !== "no_such_class") throw error;
  });
  forgetClass(id);
  location.hash = "#/class";
}

/** @param {ClassSession} session */
export function openClassSettings(session) {
  const boxes = html("div", { class: "stack" });
  /** Drawn again from the server's answer, so that a box never shows a change that failed.
   * @param {keyof Settings} name @param {boolean} isOn */
  const change = (name, isOn) => guarded(() => session.act("settings", { [name]: isOn }).finally(draw))();
  const draw = () => render(boxes, settingBoxes(session.view.settings, change, ["is_locked"]));
  draw();
  const body = [
    boxes,
    html("h3", { class: "caps ruled" }, t("class.secret")),
    html("div", { class: "row" }, secretLinkNote(session)),
    html("h3", { class: "caps ruled" }, t("class.delete.heading")),
    button(t("class.delete"), () => deleteClass(session.view.id, session.token), {
      icon: "trash",
      look: "danger",
    }),
  ];
  openDialog({ title: t("class.settings"), body, look: "wide" });
}
