// Hints and takebacks: their buttons, why they are off, and the warning that a game will stop counting.

import { t } from "../lib/text.js";
import { levelFaced } from "../rivals/tally.js";
import { RIVALS } from "../ui/cast.js";
import { button } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { refuse } from "../ui/refuse.js";
import { askTakeback, takebackSeat } from "./actions.js";

/** @import {Session} from "./session.js" */

/**
 * A tool that is off keeps its press, to say why. The first use in a game that counts is confirmed.
 * @param {Session} session
 * @param {{label: string, icon: string, why: string | false}} shown `why` is a catalogue key.
 * @param {() => unknown} use
 */
function aidButton(session, { label, icon, why }, use) {
  const press = async () => {
    if (why) return refuse(t(why));
    const { view } = session;
    const level = view.is_unaided && levelFaced(view);
    const question = level && {
      title: label,
      text: t("aid.stops_counting", { name: RIVALS[level] }),
      action: t("aid.go_on"),
    };
    if (!question || (await confirmDialog(question))) await use();
  };
  return button(label, press, { icon, look: "tool", "aria-disabled": Boolean(why) });
}

/**
 * @param {Session} session
 * @param {() => unknown} askForHint
 */
export function hintButton(session, askForHint) {
  const why = !session.canPlay && (session.view.is_paused ? "error.paused" : "aid.why.not_your_turn");
  return aidButton(session, { label: t("table.hint"), icon: "hint", why }, askForHint);
}

/** @param {Session} session */
export function takebackButton(session) {
  const { view, steps, activeSeats } = session;
  const hasTurn = takebackSeat(session) !== null;
  const isRoll = view.can_correct_roll && !hasTurn;
  const hasMoved = steps.some(({ seat }) => seat !== null && activeSeats.includes(seat));
  const why =
    (view.is_paused && "error.paused") ||
    (view.takeback && "aid.why.asked") ||
    (!hasTurn && !isRoll && (hasMoved ? "aid.why.too_late" : "aid.why.no_move"));
  const label = t(isRoll ? "table.correct_roll" : "table.takeback");
  return aidButton(session, { label, icon: "undo", why }, () => askTakeback(session, isRoll));
}
