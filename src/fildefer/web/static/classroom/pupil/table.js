// A pupil's seat: an ordinary table, with the class's clock and the sentence to say.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { html } from "../../lib/dom.js";
import { hold, keysOf, release } from "../../lib/keyring.js";
import { t } from "../../lib/text.js";
import { openTable } from "../../screens/table.js";
import { countdown } from "../clock.js";
import { showSpeech } from "../speech/strip.js";

/**
 * @param {HTMLElement} host
 * @param {ClassSession} session
 * @param {PageContext} context
 */
export async function openSeat(host, session, context) {
  const { table_id: id, number, seat, is_replaced: isReplaced } = session.view.activity.place;
  const tokens = isReplaced ? {} : { [seat]: session.token };
  // What is held for the same seat stays, since it may be a move that has yet to be sent.
  if (JSON.stringify(keysOf(id).tokens) !== JSON.stringify(tokens)) release(id);
  hold(id, { tokens });

  let update = () => {};
  const table = await openTable(host, id, context, {
    changed(tableSession, _, aside) {
      update = () =>
        showSpeech(tableSession, aside, {
          lead: [
            html("b", null, t("class.table", { number })),
            !tableSession.view.is_over && countdown(session.view),
          ],
          hasSentences: session.view.settings.speaks,
          remark: isReplaced && !tableSession.view.is_over ? t("class.replaced") : null,
        });
      update();
    },
  });
  return { update: () => update(), relabel: table.relabel };
}
