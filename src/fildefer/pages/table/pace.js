// Gives a table's bots the pace that is set on this device.

/** @import {Session} from "./session.js" */
import { chosenPace, onPaceChange } from "../lib/preferences.js";

/**
 * On opening, only the table's creator or its one person sets the pace, so that guests do not undo each
 * other's. Any player sets it by changing the setting at the table.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function keepPace(session, signal) {
  const send = () => {
    const { is_over, pace, seats } = session.view;
    const seat = session.seats.at(0) ?? null;
    if (is_over || pace === chosenPace() || !seats.some(({ bot }) => bot) || !session.tokenFor(seat)) return;
    // If this fails the bots keep their pace until the table is next opened.
    session.change("POST ui/tables/{table_id}/pace", seat, { pace: chosenPace() }).catch(() => {});
  };
  if (session.isOwner || session.isAllHere) send();
  onPaceChange(send, signal);
}
