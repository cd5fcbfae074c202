// The one thing, if any, that everyone at a live table should know or answer now.

import { html } from "../lib/dom.js";
import { t } from "../lib/text.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "./session.js" */
import { button } from "../ui/controls.js";
import { shortNames } from "../ui/names.js";
import { answerTakeback } from "./actions.js";
import { openInvitation, openSitDown } from "./lobby.js";

/**
 * @param {Session} session
 * @returns {[sentence: string, buttons?: Child] | null}
 */
function mostUrgent(session) {
  const { takeback, is_paused, is_over, is_stopping, seats, class_id } = session.view;
  const mine = session.seats;
  if (session.isRetrying) return [t("notice.retrying")];
  if (session.isOffline) return [t("notice.offline")];
  if (is_over) return null;
  if (is_paused) return [t("notice.paused")];
  if (takeback) {
    const asked = t("notice.takeback", { name: shortNames(seats)[takeback.seat] });
    if (takeback.waiting.some((seat) => mine.includes(seat))) {
      const answers = [
        button(t("notice.takeback.refuse"), () => answerTakeback(session, false)),
        button(t("notice.takeback.accept"), () => answerTakeback(session, true), { look: "primary" }),
      ];
      return [asked, answers];
    }
    if (!mine.includes(takeback.seat)) return [asked];
    const withdraw = () => session.change("takeback/answer", takeback.seat, { accept: false });
    return [t("notice.takeback.waiting"), button(t("common.cancel"), withdraw)];
  }
  if (!class_id && seats.some((seat) => seat.is_open)) {
    const action =
      mine.length === 0
        ? button(t("lobby.sit"), () => openSitDown(session), { look: "primary" })
        : button(t("lobby.invite"), () => openInvitation(session));
    if (!session.canPlay) return [t("notice.open_seat"), action];
  }
  return is_stopping && !session.canPlay ? [t("note.stopping")] : null;
}

/**
 * Whether this table's bots or hints are weaker for now, because the server is still compiling its kernels.
 * @param {Session} session
 */
function isWarmingUp({ presence, view }) {
  return presence?.warming_up && !view.is_over && (view.hints || view.seats.some((seat) => seat.bot));
}

/**
 * @param {Session} session
 * @param {Child} recap Shown if nothing is more urgent.
 */
export function noticeFor(session, recap) {
  const [sentence, buttons] = mostUrgent(session) ?? [];
  if (!sentence && recap) return recap;
  if (!sentence) return isWarmingUp(session) && html("p", { class: "warming-up" }, t("notice.warming_up"));
  const isTrouble = session.isOffline || session.isRetrying;
  return html("div", { class: ["notice", isTrouble && "is-trouble"] }, html("p", null, sentence), buttons);
}
