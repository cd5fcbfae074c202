// The one thing, if any, that everyone at a live table should know or answer now.

import { html } from "../lib/dom.js";
import { list, t } from "../lib/text.js";
/** @import {TakebackView} from "fildefer/tables" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "./session.js" */
import { button } from "../ui/controls.js";
import { shortNames } from "../ui/seats.js";
import { answerTakeback } from "./actions.js";
import { openInvitation, openSitDown } from "./lobby.js";

/** @typedef {[sentence: string, buttons?: Child]} Notice */

/**
 * Says all that agreeing would undo.
 * @param {Session} session
 * @param {TakebackView} takeback
 * @returns {Notice}
 */
function takebackNotice(session, { seat, waiting, is_roll, also_undoes }) {
  const mine = session.seats;
  const names = shortNames(session.view.seats);
  const others = also_undoes.map((other) => names[other]);
  const cost = others.length > 0 ? ` ${t("notice.takeback.also", { names: list(others) })}` : "";
  const roll = session.isAllHere ? "notice.roll.here" : "notice.roll";
  const asked = t(is_roll ? roll : "notice.takeback", { name: names[seat] }) + cost;
  if (waiting.some((other) => mine.includes(other))) {
    const answers = [
      button(t("notice.takeback.refuse"), () => answerTakeback(session, false)),
      button(t("notice.takeback.accept"), () => answerTakeback(session, true), { look: "primary" }),
    ];
    return [asked, answers];
  }
  if (!mine.includes(seat)) return [asked];
  const withdraw = () => session.change("POST ui/tables/{table_id}/takeback/answer", seat, { accept: false });
  return [t("notice.takeback.waiting") + cost, button(t("common.cancel"), withdraw)];
}

/**
 * Anyone may say that they have lost a seat, so a player may refuse to follow.
 * @param {Session} session
 * @param {string} newTable
 * @returns {Notice}
 */
function movedNotice(session, newTable) {
  const mover = session.notes.findLast((note) => note.type === "moved")?.seat ?? 0;
  const seat = session.seats.at(0) ?? null;
  const stay = () => session.change("POST ui/tables/{table_id}/stay", seat, {});
  return [
    t("note.moved", { name: shortNames(session.view.seats)[mover] }),
    [
      session.tokenFor(seat) && button(t("notice.moved.stay"), stay),
      button(t("notice.moved.follow"), `#/table/${newTable}`, { look: "primary" }),
    ],
  ];
}

/**
 * @param {Session} session
 * @returns {Notice | null}
 */
function mostUrgent(session) {
  const { takeback, is_paused, is_over, is_stopping, seats, class_id, moved_to } = session.view;
  const mine = session.seats;
  if (session.isRetrying) return [t("notice.retrying")];
  if (session.isOffline) return [t("notice.offline")];
  if (is_over) return null;
  if (is_paused) return [t("notice.paused")];
  if (moved_to) return movedNotice(session, moved_to);
  if (takeback) return takebackNotice(session, takeback);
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
  if (!sentence) return isWarmingUp(session) && html("p.warming-up", t("notice.warming_up"));
  const isTrouble = session.isOffline || session.isRetrying;
  return html("div.notice.row", { class: isTrouble && "is-trouble" }, html("p", sentence), buttons);
}
