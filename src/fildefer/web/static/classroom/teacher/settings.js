// The class's settings, its secret link and its deletion.

/** @import {ClassSession} from "../session.js" */
import { request } from "../../lib/api.js";
import { button, guarded } from "../../lib/controls.js";
import { confirmDialog, openDialog } from "../../lib/dialog.js";
import { fill, html } from "../../lib/dom.js";
import { copyText, linkTo, saveFile } from "../../lib/share.js";
import { t } from "../../lib/text.js";
import { dayAndHour } from "../clock.js";
import { forgetClass } from "../keys.js";
import { settingBoxes } from "../opening.js";
import { spacedCode } from "../parts.js";

/** The link is copied or saved, but never written on the page.
 * @param {ClassSession} session */
function secretLinkButtons({ view, token }) {
  const link = linkTo(`#/class/${view.id}/teacher/${token}`);
  const save = () => {
    const words = t("class.secret.file", { code: spacedCode(view.code), date: dayAndHour(view.expires_at) });
    saveFile(new Blob([`${words}\r\n\r\n${link}\r\n`], { type: "text/plain" }), `fildefer-${view.code}.txt`);
  };
  return [
    button(t("class.secret.copy"), () => copyText(link), { icon: "copy" }),
    button(t("class.secret.save"), save, { icon: "download" }),
  ];
}

/** What the teacher should know and keep, at the foot of the dashboard.
 * @param {ClassSession} session */
export function secretLinkNote(session) {
  const expiry = t("class.expiry", { date: dayAndHour(session.view.expires_at) });
  return [html("p", { class: "help" }, t("class.secret.text"), " ", expiry), secretLinkButtons(session)];
}

/** @param {ClassSession} session */
async function deleteClass(session) {
  const question = { title: t("class.delete"), text: t("class.delete.text"), action: t("class.delete.go") };
  if (!(await confirmDialog(question))) return;
  await request("DELETE", session.path, { token: session.token });
  forgetClass(session.view.id);
  location.hash = "#/class";
}

/** @param {ClassSession} session */
export function openClassSettings(session) {
  const boxes = html("div", { class: "stack" });
  /** Drawn again from the server's answer, so that a box never shows a change that failed.
   * @param {string} name @param {boolean} isOn */
  const change = (name, isOn) => guarded(() => session.act("settings", { [name]: isOn }).finally(draw))();
  const draw = () => fill(boxes, settingBoxes(session.view.settings, change, ["is_locked"]));
  draw();
  const body = [
    boxes,
    html("h3", { class: "caps ruled" }, t("class.secret")),
    html("div", { class: "row" }, secretLinkNote(session)),
    html("h3", { class: "caps ruled" }, t("class.delete.heading")),
    button(t("class.delete"), () => deleteClass(session), { icon: "trash", look: "danger" }),
  ];
  openDialog({ title: t("class.settings"), body, look: "wide" });
}
