// The class's settings, its secret link and its deletion.

import { Refusal, request } from "../../lib/api.js";
import { forgetClass, keysOfClass, remember, spacedCode } from "../../lib/class-keys.js";
import { html, render } from "../../lib/dom.js";
import { newToken } from "../../lib/keyring.js";
import { mayEraseStorage } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { button, checkbox, guard } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { copyText, linkTo, saveFile } from "../../ui/share.js";
import { dayAndHour, serverTime } from "../clock.js";
import { lifetimes, settingBoxes } from "../opening.js";
import { afterAsking, classTitle, expirySentence, heading } from "../parts.js";
import { reopen } from "../session.js";

/** @import {Switch, TeacherSession} from "../session.js" */

/** Safari forgets a site after seven days without a visit, so a class of a week or less is safe. */
const REMEMBERED_SECONDS = 7.5 * 86_400;

/**
 * The link is copied or saved, but never written on the page.
 * @param {TeacherSession} room
 * @param {() => void} [taken]
 */
function linkButtons({ view, token }, taken) {
  const link = linkTo(`#/class/${view.id}/teacher/${token}`);
  const save = () => {
    const words = t("class.secret.file", { code: spacedCode(view.code) });
    saveFile(new Blob([`${words}\r\n\r\n${link}\r\n`], { type: "text/plain" }), `fildefer-${view.code}.txt`);
    taken?.();
  };
  return [
    button(t("class.secret.copy"), () => copyText(link).then(taken), { icon: "copy" }),
    button(t("class.secret.save"), save, { icon: "download" }),
  ];
}

/**
 * A long class's link, or a new one, must be put somewhere safe before the teacher's page is shown.
 * @param {TeacherSession} room
 * @param {() => void} redraw
 * @returns {() => HTMLElement | null} Gives what stands in for the page, until then.
 */
export function linkRequest(room, redraw) {
  const state = { hasTaken: false, isSure: false };
  /** @param {Partial<typeof state>} change */
  const note = (change) => {
    Object.assign(state, change);
    redraw();
  };
  return () => {
    const { id, expires_at } = room.view;
    if (keysOfClass(id).has_saved_link ?? expires_at - serverTime() < REMEMBERED_SECONDS) return null;
    const goOn = () => {
      remember(id, { has_saved_link: true });
      redraw();
    };
    const card = [
      heading(classTitle(room.view), t("class.secret.first")),
      html("p", t("class.secret.first.text", { date: dayAndHour(expires_at) })),
      linkButtons(room, () => note({ hasTaken: true })),
      state.hasTaken && checkbox(t("class.secret.sure"), state.isSure, (isSure) => note({ isSure })),
      button(t("class.secret.go"), goOn, { look: "primary large", disabled: !state.isSure }),
    ];
    return html("div.page.narrow", html("div.card.stack", card));
  };
}

/**
 * What the secret link is for, and when the class ends.
 * @param {TeacherSession} room
 */
export function secretLinkNote(room) {
  const safari = mayEraseStorage() ? t("class.secret.safari") : "";
  const words = [t("class.secret.text"), safari, expirySentence(room.view)].join(" ");
  return [html("p.help", words), linkButtons(room)];
}

/**
 * Deletes a class, after asking.
 * @param {string} id
 * @param {string} token
 */
export function deleteClass(id, token) {
  return afterAsking("class.delete", async () => {
    await request("DELETE ui/classes/{class_id}", { class_id: id }, { token }).catch((error) => {
      // The answer to an earlier try may have been lost.
      if (error.code !== "no_such_class") throw error;
    });
    forgetClass(id);
    location.hash = "#/class";
  })();
}

/** @param {TeacherSession} room */
function openNewLink(room) {
  const { id, has_cards } = room.view;
  const cards = checkbox(
    t("class.secret.replace.cards"),
    false,
    () => {},
    t("class.secret.replace.cards.help"),
  );
  const replace = async () => {
    // Kept first, so that the class is found under it even if the answer is lost.
    const token = keysOfClass(id).successor ?? newToken();
    if (!remember(id, { successor: token })) throw new Refusal("link_needs_storage");
    await room.post("link", { token, replaces_cards: cards.matches(":has(:checked)") });
    reopen();
  };
  const go = button(t("class.secret.replace"), replace, { look: "primary" });
  const body = [html("p", t("class.secret.replace.text")), has_cards && cards, go];
  openDialog({ title: t("class.secret.replace"), body });
}

/**
 * @param {TeacherSession} room
 * @param {TeacherSession["act"]} act
 */
export function prolongButtons({ view }, act) {
  const longer = lifetimes(view.expires_at - serverTime());
  return longer.map(({ value: days, label }) => button(label, () => act("lifetime", { days })));
}

/** @param {TeacherSession} room */
export function openClassSettings(room) {
  const boxes = html("div.stack");
  /** Drawn again from the server's answer, so that a box never shows a change that failed.
   * @param {Switch} name @param {boolean} isOn */
  const change = (name, isOn) => guard(() => room.act("settings", { [name]: isOn }).finally(draw))();
  const draw = () => render(boxes, settingBoxes(room.view.settings, change, ["speaks", "is_locked"]));
  /** @param {string} key @param {import("../../lib/dom.js").Child[]} content */
  const section = (key, ...content) => [html("h3.caps.ruled", t(key)), html("div.row.class-foot", content)];
  const newLink = button(t("class.secret.replace"), () => openNewLink(room), { icon: "again" });
  const remove = () => deleteClass(room.view.id, room.token);
  /** @param {TeacherSession["act"]} act */
  const body = (act, longer = prolongButtons(room, act)) => [
    boxes,
    section("class.secret", secretLinkNote(room), newLink),
    longer.length > 0 && section("class.prolong", html("p.help", t("class.prolong.help")), longer),
    section("class.delete.heading", button(t("class.delete"), remove, { icon: "trash", look: "danger" })),
  ];
  draw();
  room.offer(t("class.settings"), body, "wide");
}
