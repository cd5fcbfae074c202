// A pupil's seat: an ordinary table, with the class's clock and the sentence to give for each move.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {Practice as PracticeSetting} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { request } from "../../lib/api.js";
import { html } from "../../lib/dom.js";
import { holdInTab } from "../../lib/keyring.js";
import { t } from "../../lib/text.js";
import { Practice } from "../../practice/table.js";
import { openTable } from "../../screens/table.js";
import { countdown } from "../clock.js";
import { PATIENCE_MS } from "../session.js";
import { homeworkLink, notMeButton } from "./identity.js";

/**
 * @typedef {object} Seating
 * @property {number} seat
 * @property {() => string} title
 * @property {() => PracticeSetting} step
 * @property {boolean} [isReplaced] A bot is playing for the pupil.
 * @property {boolean} [isHomework]
 */

/**
 * Asks the pupil for their sentences, and sends the answers to the class.
 * @param {ClassSession<DeviceView>} session
 * @param {Seating["step"]} setting
 * @param {AbortSignal} signal
 */
function practiceFor(session, setting, signal) {
  const { token, view } = session;
  const step = () => {
    const chosen = setting();
    return chosen === "none" ? null : chosen;
  };
  /** @type {string[]} */
  let words = [];
  if (step()) {
    // Without them, only the words missed on this device come back sooner.
    session.get("words", {}, signal).then(
      (answer) => {
        words = answer.words;
      },
      () => {},
    );
  }
  const given = (/** @type {any} */ answers) => ({ class_id: view.id, answers });
  return new Practice({
    learner: () => `class.${view.id}.${view.role === "pupil" && view.you.id}`,
    step,
    report: (answers) =>
      request("POST ui/classes/{class_id}/answers", given(answers), { token, timeout: PATIENCE_MS }),
    hardWords: () => words,
    signal,
  });
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {string} id The table's.
 * @param {Seating} seating
 */
export async function openSeat(host, session, context, id, { seat, title, step, isReplaced, isHomework }) {
  holdInTab(id, session.token, isReplaced ? null : seat, context.signal);

  const practice = practiceFor(session, step, context.signal);
  let update = () => {};
  const table = await openTable(host, id, context, {
    home: isHomework ? `#/class/${session.view.id}/homework` : undefined,
    beforePlay: practice.beforePlay,
    changed(tableSession, _, aside) {
      update = () => {
        const { view } = session;
        const isPlaying = view.role === "pupil" && !tableSession.view.is_over;
        practice.show(tableSession, aside, {
          lead: [html("b", null, title()), isPlaying && !isHomework && countdown(view)],
          end: [!(isHomework && isPlaying) && homeworkLink(view), notMeButton(session)],
          hasSentences: view.settings.speaks || step() !== "none",
          remark: isReplaced && isPlaying ? t("class.replaced") : null,
        });
      };
      update();
    },
  });
  return { update: () => update(), relabel: table.relabel };
}
