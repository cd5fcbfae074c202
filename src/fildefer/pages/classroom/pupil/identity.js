// "This isn't me": for a device that pupils share, and for a pupil who joined a second time by mistake.

import { request } from "../../lib/api.js";
import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {ClassSession} from "../session.js" */
/** @import {DeviceView} from "../types.js" */
import { withdrawRefusal } from "../../ui/announce.js";
import { button, field, guarded } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { keysOfClass, newPupilToken, rememberPupil } from "../keys.js";
import { fetchClass, PATIENCE_MS } from "../session.js";

/**
 * The pupils who have used this browser before, and are still in the class.
 * @param {string} id
 */
async function otherPupils(id) {
  const found = await Promise.all(
    keysOfClass(id).others.map(async (token) => ({ token, view: (await fetchClass(id, token)).view })),
  );
  return found.flatMap(({ token, view }) => (view.role === "pupil" ? { token, name: view.you.name } : []));
}

/**
 * The token that a card's code stands for.
 * @param {string} id The class's.
 * @param {string} code
 * @returns {Promise<string>}
 */
export async function redeemCard(id, code) {
  return (
    await request("POST", `ui/classes/${encodeURIComponent(id)}/card`, {
      body: { code },
      timeout: PATIENCE_MS,
    })
  ).token;
}

/**
 * Makes this device another pupil's.
 * @param {ClassSession<DeviceView>} session
 * @param {string} token
 */
async function become(session, token) {
  const { view, token: earlier } = session;
  await session.switchTo(token);
  rememberPupil(view.id, token, isKeptOnLeaving(view) ? earlier : undefined);
}

/**
 * Whether the device offers this pupil's place to whoever uses it next. A card's holder types its code again.
 * @param {DeviceView} view
 */
export function isKeptOnLeaving(view) {
  return view.role === "pupil" && !view.is_by_card;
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
    "form",
    { class: "stack class-card-form", onsubmit: guarded(enter) },
    field(t("class.card.type"), code),
    html("button", { type: "submit", class: ["button", look] }, t("class.card.enter")),
  );
}

/**
 * Asks who is holding the device.
 * @param {ClassSession<DeviceView>} session
 */
export async function openIdentity(session) {
  const others = await otherPupils(session.view.id);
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
    view.role === "pupil" && html("p", null, t("class.who.text", { name: view.you.name })),
    others.map(({ token, name }) => button(t("class.who.earlier", { name }), () => switchTo(token))),
    view.role === "pupil" && button(t("class.who.other"), () => switchTo(newPupilToken())),
    // A removed pupil's device gets back in only through the teacher.
    !view.is_by_card && button(t(view.role === "pupil" ? "class.who.twice" : "class.who.ask"), claim),
    view.has_cards && cardForm(session, ""),
  ];
  const dialog = openDialog({ title: t("class.who"), body, look: "class-identity" });
}

/** @param {ClassSession<DeviceView>} session */
export function notMeButton(session) {
  return button(t("class.not_me"), () => openIdentity(session), { look: "quiet class-link class-not-me" });
}
