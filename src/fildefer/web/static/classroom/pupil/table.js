// A pupil's seat: an ordinary table, with the class's clock and the sentence to say.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {DeviceView, Place} from "../types.js" */
import { html } from "../../lib/dom.js";
import { hold, keysOf, release } from "../../lib/keyring.js";
import { t } from "../../lib/text.js";
import { openTable } from "../../screens/table.js";
import { countdown } from "../clock.js";
import { showSpeech } from "../speech/strip.js";
import { notMeButton } from "./identity.js";

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {string} id The table's.
 * @param {Place} place
 */
export async function openSeat(host, session, context, id, { number, seat, is_replaced: isReplaced }) {
  // What is held for the same seat stays, since it may be a move that has yet to be sent.
  if (isReplaced || keysOf(id).tokens[seat] !== session.token) release(id);
  hold(id, { tokens: isReplaced ? {} : { [seat]: session.token } });

  let update = () => {};
  const table = await openTable(host, id, context, {
    changed(tableSession, _, aside) {
      update = () => {
        const { view } = session;
        const isPlaying = view.role === "pupil" && !tableSession.view.is_over;
        showSpeech(tableSession, aside, {
          lead: [html("b", null, t("class.table", { number })), isPlaying && countdown(view)],
          end: notMeButton(session),
          hasSentences: view.settings.speaks,
          remark: isReplaced && isPlaying ? t("class.replaced") : null,
        });
      };
      update();
    },
  });
  return { update: () => update(), relabel: table.relabel };
}
