// A pupil's seat: an ordinary table, with the class's clock and the sentence to give for each move.

import { html } from "../../lib/dom.js";
import { holdInTab } from "../../lib/keyring.js";
import { forget, load } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { Practice } from "../../practice/table.js";
import { openTable } from "../../screens/table.js";
import { countdown } from "../clock.js";
import { homeworkLink, notMeButton } from "./cards.js";

/** @import {FrenchData} from "fildefer/french" */
/** @import {PupilSession} from "../session.js" */
/** @import {PageContext} from "../../lib/types.js" */
/** @import {Examiner} from "../../practice/table.js" */

/**
 * @typedef {object} Seating
 * @property {number} seat
 * @property {() => string} title
 * @property {() => FrenchData | null} french
 * @property {boolean} [isReplaced] A bot is playing for the pupil.
 * @property {boolean} [isHomework]
 */

/**
 * Release 1.0 marked answers in the browser, and may have left some unsent.
 * @param {PupilSession} session
 */
async function sendOlderAnswers(session) {
  const { view } = session;
  const key = `practice.learner.class.${view.id}.${view.role === "pupil" && view.you.id}`;
  const { unsent } = load(key, { unsent: [] });
  if (unsent.length > 0) await session.post("french/unsent", { answers: unsent });
  forget(key);
}

/**
 * @param {HTMLElement} host
 * @param {PupilSession} session
 * @param {PageContext} context
 * @param {string} id The table's.
 * @param {Seating} seating
 */
export async function openSeat(host, session, context, id, { seat, title, french, isReplaced, isHomework }) {
  holdInTab(id, session.token, isReplaced ? null : seat, context.signal);

  sendOlderAnswers(session).catch(() => {});
  /** @type {Examiner} */
  const examiner = {
    french,
    ask: (_table, _seat, turn) => session.post("french/prompt", { table_id: id, turn }),
    mark: (_table, _seat, key, given) => session.post("french/answer", { table_id: id, key, given }),
  };
  /** @type {Practice | undefined} */
  let practice;
  let update = () => {};
  const table = await openTable(host, id, context, {
    home: isHomework ? `#/class/${session.view.id}/homework` : undefined,
    beforePlay: async (_, moves) => practice?.beforePlay(moves) ?? true,
    moreResult: () => practice?.goalButtons(),
    changed(tableSession, _, aside) {
      practice ??= new Practice(tableSession, examiner, context.signal);
      update = () => {
        const { view } = session;
        const isPlaying = view.role === "pupil" && !tableSession.view.is_over;
        practice?.show(aside, {
          lead: [html("b", title()), isPlaying && !isHomework && countdown(view)],
          end: [!(isHomework && isPlaying) && homeworkLink(view), notMeButton(session)],
          hasSentences: view.settings.speaks || (french()?.step ?? "none") !== "none",
          remark: isReplaced && isPlaying ? t("class.replaced") : null,
        });
      };
      update();
    },
  });
  return { update: () => update(), relabel: table.relabel };
}
