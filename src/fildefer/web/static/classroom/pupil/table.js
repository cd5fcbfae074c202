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
 * @param {ClassSession} line
 * @param {PageContext} context
 */
export async function openSeat(host, line, context) {
  const { table_id: id, number, seat, is_replaced: isReplaced } = line.view.activity.place;
  const tokens = isReplaced ? {} : { [seat]: line.token };
  // What is held for the same seat stays, since it may be a move that has yet to be sent.
  if (JSON.stringify(keysOf(id).tokens) !== JSON.stringify(tokens)) release(id);
  hold(id, { tokens });

  let update = () => {};
  const table = await openTable(host, id, context, {
    changed(session, _, aside) {
      update = () =>
        showSpeech(session, aside, {
          lead: [
            html("b", null, t("class.table", { number })),
            !session.view.is_over && countdown(line.view),
          ],
          hasSentences: line.view.settings.speaks,
          remark: isReplaced && !session.view.is_over ? t("class.replaced") : null,
        });
      update();
    },
  });
  return { update: () => update(), relabel: table.relabel };
}
