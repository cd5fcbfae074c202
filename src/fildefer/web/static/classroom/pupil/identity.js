// "This isn't me": for a device that pupils share, and for a pupil who joined a second time by mistake.

/** @import {ClassSession} from "../session.js" */
/** @import {DeviceView} from "../types.js" */
import { button } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { keysOfClass, newPupilToken, rememberPupil } from "../keys.js";
import { fetchClass } from "../session.js";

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
 * Asks who is holding the device.
 * @param {ClassSession<DeviceView>} session
 */
export async function openIdentity(session) {
  const others = await otherPupils(session.view.id);
  const { view, token: earlier } = session;
  /** @param {string} token */
  const become = async (token) => {
    await session.switchTo(token);
    rememberPupil(view.id, token, view.role === "pupil" ? earlier : undefined);
    dialog.close();
  };
  const claim = async () => {
    await session.act("claim");
    dialog.close();
  };
  const body = [
    view.role === "pupil" && html("p", null, t("class.who.text", { name: view.you.name })),
    others.map(({ token, name }) => button(t("class.who.earlier", { name }), () => become(token))),
    view.role === "pupil" && button(t("class.who.other"), () => become(newPupilToken())),
    // A removed pupil's device gets back in only through the teacher.
    button(t(view.role === "pupil" ? "class.who.twice" : "class.who.ask"), claim),
  ];
  const dialog = openDialog({ title: t("class.who"), body, look: "class-identity" });
}

/** @param {ClassSession<DeviceView>} session */
export function notMeButton(session) {
  return button(t("class.not_me"), () => openIdentity(session), { look: "quiet class-link class-not-me" });
}
