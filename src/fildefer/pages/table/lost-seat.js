// Help for a player whose browser no longer holds their seat.

import { html } from "../lib/dom.js";
import { createTable, release } from "../lib/keyring.js";
import { t } from "../lib/text.js";
/** @import {Session} from "./session.js" */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatNames } from "../ui/names.js";
import { openSeats } from "./seating.js";

/**
 * Explains how to get a seat back. The table's creator goes straight to the seats, where they can do it.
 * @param {Session} session
 */
export function openLostSeatHelp(session) {
  if (session.isOwner) return openSeats(session);
  const { id, view, presence } = session;
  /** @param {number} seat */
  const carry = async (seat) => {
    await createTable("ui/tables/{table_id}/carry", { table_id: id, seat });
    release(id);
  };
  // A seat whose player is connected has not been lost.
  const choices = seatNames(view.seats).flatMap((name, seat) => {
    const { bot, is_open, has_resigned } = view.seats[seat];
    const isLost = !(view.is_over || bot || is_open || has_resigned || presence?.seats.includes(seat));
    return isLost ? button(t("lost.carry", { name }), () => carry(seat), { icon: "person" }) : [];
  });
  const advice = ["lost.why", "lost.how", ...(choices.length > 0 ? ["lost.otherwise"] : [])];
  openDialog({ title: t("lost.title"), body: [advice.map((key) => html("p", null, t(key))), choices] });
}
