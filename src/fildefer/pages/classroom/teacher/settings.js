// The class's settings, its secret link and its deletion.

/** @import {Switch, TeacherSession} from "../types.js" */
import { Refusal, request } from "../../lib/api.js";
import { forgetClass, keysOfClass, remember, spacedCode } from "../../lib/class-keys.js";
import { html, render } from "../../lib/dom.js";
import { newToken } from "../../lib/keyring.js";
import { mayEraseStorage } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { button, checkbox, guarded } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { copyText, linkTo, saveFile } from "../../ui/share.js";
import { dayAndHour, serverTime } from "../clock.js";
import { lifetimes, SHORT_DAYS, settingBoxes } from "../opening.js";
import { expirySentence, heading } from "../parts.js";

const SAFARI_KEEPS_SECONDS = 7 * 86_400;

/** The link is copied or saved, but never written on the page.
 * @param {TeacherSession} session
 * @param {(isInFile: boolean) => void} taken */
function secretLinkButtons({ view, token }, taken) {
  const link = linkTo(`#/class/${view.id}/teacher/${token}`);
  const save = () => {
    const words = t("class.secret.file", { code: spacedCode(view.code) });
    saveFile(new Blob([`${words}\r\n\r\n${link}\r\n`], { type: "text/plain" }), `fildefer-${view.code}.txt`);
    taken(true);
  };
  return [
    button(t("class.secret.copy"), () => copyText(link).then(() => taken(false)), { icon: "copy" }),
    button(t("class.secret.save"), save, { icon: "download" }),
  ];
}

/**
 * @param {TeacherSession} session
 * @param {() => void} [saved]
 */
function linkButtons(session, saved) {
  return secretLinkButtons(session, (isInFile) => {
    if (isInFile) remember(session.view.id, { has_saved_link: true });
    saved?.();
  });
}

/**
 * Whether the teacher's page must wait until the link of a long class has been saved.
 * @param {TeacherSession} session
 */
export function mustSaveLink({ view }) {
  const { must_save_link, has_saved_link } = keysOfClass(view.id);
  return Boolean(must_save_link && !has_saved_link);
}

/**
 * Takes the place of the teacher's page until they have saved or copied the link, and say that it is safe.
 * @param {HTMLElement} host
 * @param {TeacherSession} session
 * @param {() => void} saved
 */
export function askToSaveLink(host, session, saved) {
  const state = { hasTaken: false, isSure: false };
  /** @param {Partial<typeof state>} change */
  const note = (change) => {
    Object.assign(state, change);
    draw();
  };
  const goOn = () => {
    remember(session.view.id, { has_saved_link: true });
    saved();
  };

  function draw() {
    const card = html(
      "div",
      { class: "card stack class-save-link" },
      heading(t("class.named", { code: spacedCode(session.view.code) }), t("class.secret.first")),
      html("p", null, t("class.secret.first.text", { date: dayAndHour(session.view.expires_at) })),
      html(
        "div",
        { class: "stack" },
        secretLinkButtons(session, () => note({ hasTaken: true })),
      ),
      state.hasTaken && checkbox(t("class.secret.sure"), state.isSure, (isSure) => note({ isSure })),
      button(t("class.secret.go"), goOn, { look: "primary large", disabled: !state.isSure }),
    );
    render(host, html("div", { class: "page narrow" }, card));
  }

  draw();
  return draw;
}

/**
 * In a browser that may erase the class's key before the class closes, until the link has been saved.
 * @param {TeacherSession} session
 * @param {() => void} redraw
 */
export function erasureWarning(session, redraw) {
  const { id, expires_at } = session.view;
  const isAtRisk = mayEraseStorage() && expires_at - Date.now() / 1000 > SAFARI_KEEPS_SECONDS;
  if (!isAtRisk || keysOfClass(id).has_saved_link) return null;
  const warning = html("p", null, t("class.secret.safari"));
  return html("div", { class: "aside-note row class-foot" }, warning, linkButtons(session, redraw));
}

/** What the secret link is for, and when the class ends.
 * @param {TeacherSession} session */
export function secretLinkNote(session) {
  const sentences = [
    t("class.secret.text"),
    mayEraseStorage() && t("class.secret.safari"),
    expirySentence(session.view),
  ];
  return [html("p", { class: "help" }, sentences.filter(Boolean).join(" ")), linkButtons(session)];
}

/**
 * Deletes a class, after asking.
 * @param {string} id
 * @param {string} token
 */
export async function deleteClass(id, token) {
  const question = { title: t("class.delete"), text: t("class.delete.text"), action: t("class.delete.go") };
  if (!(await confirmDialog(question))) return;
  await request("DELETE ui/classes/{class_id}", { class_id: id }, { token }).catch((error) => {
    // The answer to an earlier try may have been lost.
    if (error.code !== "no_such_class") throw error;
  });
  forgetClass(id);
  location.hash = "#/class";
}

/** @param {TeacherSession} session */
function openNewLink(session) {
  const { id, has_cards } = session.view;
  let replaces_cards = false;
  const replace = async () => {
    // Kept first, so that the class is found under it even if the answer is lost.
    const token = keysOfClass(id).successor ?? newToken();
    if (!remember(id, { successor: token })) throw new Refusal("link_needs_storage");
    await session.post("link", { token, replaces_cards });
    location.reload();
  };
  const tick = (/** @type {boolean} */ isOn) => {
    replaces_cards = isOn;
  };
  const body = [
    html("p", null, t("class.secret.replace.text")),
    has_cards && checkbox(t("class.secret.replace.cards"), false, tick, t("class.secret.replace.cards.help")),
    button(t("class.secret.replace"), replace, { look: "primary" }),
  ];
  openDialog({ title: t("class.secret.replace"), body });
}

/**
 * @param {TeacherSession} session
 * @param {() => void} [done]
 */
export function prolongButtons(session, done) {
  return lifetimes(session.view.expires_at - serverTime()).map(({ value: days, label }) =>
    button(label, async () => {
      if (days > SHORT_DAYS) remember(session.view.id, { must_save_link: true });
      await session.act("lifetime", { days });
      done?.();
    }),
  );
}

/** @param {TeacherSession} session */
export function openClassSettings(session) {
  const boxes = html("div", { class: "stack" });
  /** Drawn again from the server's answer, so that a box never shows a change that failed.
   * @param {Switch} name @param {boolean} isOn */
  const change = (name, isOn) => guarded(() => session.act("settings", { [name]: isOn }).finally(draw))();
  const draw = () => render(boxes, settingBoxes(session.view.settings, change, ["speaks", "is_locked"]));
  const prolonging = prolongButtons(session, () => dialog.close());
  draw();
  const body = [
    boxes,
    html("h3", { class: "caps ruled" }, t("class.secret")),
    html(
      "div",
      { class: "row" },
      secretLinkNote(session),
      button(t("class.secret.replace"), () => openNewLink(session), { icon: "again" }),
    ),
    prolonging.length > 0 && [
      html("h3", { class: "caps ruled" }, t("class.prolong")),
      html(
        "div",
        { class: "row class-foot" },
        html("p", { class: "help" }, t("class.prolong.help")),
        prolonging,
      ),
    ],
    html("h3", { class: "caps ruled" }, t("class.delete.heading")),
    button(t("class.delete"), () => deleteClass(session.view.id, session.token), {
      icon: "trash",
      look: "danger",
    }),
  ];
  const dialog = openDialog({ title: t("class.settings"), body, look: "wide" });
}
