// Help for a player whose browser no longer holds their seat.

import { html } from "../lib/dom.js";
import { t } from "../lib/text.js";
/** @import {Session} from "./session.js" */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { playOn } from "./actions.js";
import { getRecord } from "./requests.js";
import { openSeats } from "./seating.js";

/**
 * Explains how to get a seat back. The table's creator goes straight to the seats, where they can do it.
 * @param {Session} session
 */
export function openLostSeatHelp(session) {
  if (session.isOwner) return openSeats(session);
  const copyGame = async () => {
    const record = await getRecord(session.id);
    dialog.close();
    playOn(record, session.view, record.moves.length);
  };
  const dialog = openDialog({
    title: t("lost.title"),
    body: [
      ["lost.why", "lost.how", "lost.otherwise"].map((key) => html("p", null, t(key))),
      button(t("record.play_on"), copyGame, { icon: "play" }),
    ],
  });
}
