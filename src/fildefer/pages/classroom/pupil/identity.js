// "This isn't me": for a device that pupils share, and for a pupil who joined a second time by mistake.

import { request } from "../../lib/api.js";
import { keysOfClass, remember } from "../../lib/class-keys.js";
import { html } from "../../lib/dom.js";
import { keysOf, knownTables, newToken, release } from "../../lib/keyring.js";
/** @import {ClassSession} from "../session.js" */
/** @import {DeviceView} from "../types.js" */
import { loadDraft, saveDraft } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { withdrawRefusal } from "../../ui/announce.js";
import { button, field, guard } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fetchClass, PATIENCE_MS } from "../session.js";

/**
 * The token of this tab's pupil. Two pupils can each have a tab; a new one starts as the last who was here.
 * @param {string} id
 * @returns {string | null}
 */
export function pupilInTab(id) {
  const { token } = loadDraft(`pupil.${id}`);
  return typeof token === "string" ? token : keysOfClass(id).pupil;
}

/**
 * @param {string} id
 * @param {string} token
 */
export function usePupil(id, token) {
  saveDraft(`pupil.${id}`, { token });
  remember(id, { pupil: token });
}

/**
 * The other pupils who have used this browser, and are still in the class.
 * @param {DeviceView} own
 */
async function otherPupils(own) {
  const found = await Promise.all(
    keysOfClass(own.id).others.map(async (token) => ({
      token,
      view: (await fetchClass(own.id, token)).view,
    })),
  );
  const pupils = found.flatMap(({ token, view }) => (view.role === "pupil" ? { token, ...view.you } : []));
  const isOwn = (/** @type {number} */ id) => own.role === "pupil" && own.you.id === id;
  return pupils.filter(({ id }, index) => !isOwn(id) && pupils.findIndex((each) => each.id === id) === index);
}

/**
 * The token that a card's code stands for.
 * @param {string} id The class's.
 * @param {string} code
 */
export async function redeemCard(id, code) {
  const given = { class_id: id, code };
  return (await request("POST ui/classes/{class_id}/card", given, { timeout: PATIENCE_MS })).token;
}

/**
 * Makes this tab another pupil's.
 * @param {ClassSession<DeviceView>} session
 * @param {string} token
 */
export async function become(session, token) {
  await session.switchTo(token);
  usePupil(session.view.id, token);
}

/**
 * Leaves nothing of the pupil in a browser that strangers use.
 * @param {ClassSession<DeviceView>} session
 */
async function leave(session) {
  const { token, view } = session;
  await become(session, newToken());
  remember(view.id, { others: keysOfClass(view.id).others.filter((other) => other !== token) });
  for (const table of knownTables()) if (keysOf(table).reader === token) release(table);
}

/**
 * @param {ClassSession<DeviceView>} session
 * @param {string} look Of its button.
 */
export function cardForm(session, look) {
  /** @param {{currentTarget: HTMLFormElement}} event */
  const enter = async ({ currentTarget: form }) => {
    await become(session, await redeemCard(session.view.id, String(new FormData(form).get("card"))));
    withdrawRefusal();
    form.closest("dialog")?.close();
  };
  const typing = {
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  };
  const code = html("input", {
    name: "card",
    required: true,
    maxlength: 40,
    placeholder: "XXXX-XXXX-XXXX",
    ...typing,
  });
  return html(
    "form.stack.class-card-form",
    { onsubmit: guard(enter) },
    field(t("class.card.type"), code),
    html("button", { type: "submit", class: ["button", look] }, t("class.card.enter")),
  );
}

/**
 * Asks who is holding the device.
 * @param {ClassSession<DeviceView>} session
 */
export async function openIdentity(session) {
  const others = await otherPupils(session.view);
  const { view } = session;
  /** @param {string} token */
  const switchTo = async (token) => {
    await become(session, token);
    dialog.close();
  };
  const claim = async () => {
    await session.act("claim");
    dialog.close();
  };
  const body = [
    view.role === "pupil" && html("p", t("class.who.text", { name: view.you.name })),
    others.map(({ token, name }) => button(t("class.who.earlier", { name }), () => switchTo(token))),
    view.role === "pupil" && button(t("class.who.other"), () => switchTo(newToken())),
    // A removed pupil's device gets back in only through the teacher.
    !view.is_by_card &&
      view.role !== "stranger" &&
      button(t(view.role === "pupil" ? "class.who.twice" : "class.who.ask"), claim),
    view.is_by_card && button(t("class.who.forget"), () => leave(session).then(() => dialog.close())),
    view.has_cards && cardForm(session, ""),
  ];
  const dialog = openDialog({ title: t("class.who"), body });
}

/** @param {ClassSession<DeviceView>} session */
export function notMeButton(session) {
  return button(t("class.not_me"), () => openIdentity(session), { look: "quiet class-link class-not-me" });
}

/**
 * A small link from a table or a race, for a pupil who has homework.
 * @param {DeviceView} view
 */
export function homeworkLink(view) {
  const hasHomework = view.role === "pupil" && view.homework.length > 0;
  const look = "quiet class-link class-not-me";
  return hasHomework && button(t("class.homework"), `#/class/${view.id}/homework`, { look });
}
