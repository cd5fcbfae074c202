// The one thing, if any, that everyone at a live table should know or answer now.

/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "./session.js" */
import { button } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { language, t } from "../lib/text.js";
import { answerTakeback } from "./actions.js";
import { openInvitation, openSitDown } from "./lobby.js";

/** @type {WeakMap<Session, {key: string, element: HTMLElement}>} */
const shown = new WeakMap();

/**
 * @param {Session} session
 * @param {string[]} names
 * @returns {[sentence: string, buttons?: Child] | null}
 */
function pressing(session, names) {
  const { takeback, is_paused, is_over, is_stopping, seats, class_id } = session.view;
  const mine = session.seats;
  if (session.isRetrying) return [t("notice.retrying")];
  if (session.isOffline) return [t("notice.offline")];
  if (is_over) return null;
  if (is_paused) return [t("notice.paused")];
  if (takeback) {
    const asked = t("notice.takeback", { name: names[takeback.seat] });
    if (takeback.waiting.some((seat) => mine.includes(seat))) {
      const answers = [
        button(t("notice.takeback.refuse"), () => answerTakeback(session, false)),
        button(t("notice.takeback.accept"), () => answerTakeback(session, true), { look: "primary" }),
      ];
      return [asked, answers];
    }
    if (!mine.includes(takeback.seat)) return [asked];
    const withdraw = () => session.act("takeback/answer", takeback.seat, { accept: false });
    return [t("notice.takeback.waiting"), button(t("common.cancel"), withdraw)];
  }
  if (!class_id && seats.some((seat) => seat.is_open)) {
    const action =
      mine.length === 0
        ? button(t("lobby.sit"), () => openSitDown(session), { look: "primary" })
        : button(t("lobby.invite"), () => openInvitation(session));
    if (mine.length === 0 || !session.canPlay) return [t("notice.open_seat"), action];
  }
  return is_stopping && !session.canPlay ? [t("note.stopping")] : null;
}

/**
 * The same element for as long as the notice stands, so that it is spoken once.
 * @param {Session} session
 * @param {string[]} names
 */
export function noticeFor(session, names) {
  const [sentence, buttons] = pressing(session, names) ?? [];
  if (!sentence) return null;
  const key = `${language()} ${sentence} ${session.seats}`;
  if (shown.get(session)?.key !== key) {
    const isTrouble = session.isOffline || session.isRetrying;
    const element = html(
      "div",
      { class: ["notice", isTrouble && "is-trouble"] },
      html("p", null, sentence),
      buttons,
    );
    shown.set(session, { key, element });
  }
  return shown.get(session)?.element;
}
