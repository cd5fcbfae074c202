// Sending a game by message. Its link is made ahead, since a phone shares only straight after a tap.

import { request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gameTitle } from "../lib/games.js";
import { list, t } from "../lib/text.js";
/** @import {Session} from "./session.js" */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatNames, shortNames } from "../ui/seats.js";
import { linkWays, linkWith, shareText } from "../ui/share.js";

/** Some messaging services cut a longer link, so it is offered as a file too. */
const LONGEST_SENT = 2000;

/** @type {{key: string, code: Promise<string>, isSent: boolean} | undefined} */
let latest;

/** @param {Session} session */
function prepare({ id, view }) {
  const key = `${id} ${view.revision}`;
  if (latest?.key === key) return latest;
  const code = request("GET device/tables/{table_id}/message", { table_id: id }).then((made) => made.code);
  code.catch(() => {
    latest = undefined;
  });
  latest = { key, code, isSent: false };
  return latest;
}

/**
 * The buttons that send the game, once it is another device's turn or the game is over.
 * @param {Session} session
 * @param {() => void} redraw
 */
export function sendButtons(session, redraw) {
  const { by_message: far, to_move, is_over, seats, game } = session.view;
  const readers = far.filter((seat) => is_over || seat === to_move);
  if (readers.length === 0) return null;
  const message = prepare(session);
  const name = list(readers.map((seat) => (is_over ? seatNames : shortNames)(seats)[seat]));
  const label = t(is_over ? "message.send_result" : "message.send", { name });
  const showWays = async () => {
    const ways = linkWays(await message.code, `fildefer-${game}-${session.view.ply}`);
    openDialog({ title: label, body: [ways, html("p.help", t("message.trust"))] });
  };
  const send = async () => {
    const url = linkWith(await message.code);
    if (url.length > LONGEST_SENT) return showWays();
    const words = t(is_over ? "message.is_over" : "waiting.reminder", { name, game: gameTitle(game) });
    message.isSent = await shareText(words, url);
    redraw();
  };
  return html(
    "div.joined.send",
    button(message.isSent ? t("message.send_again") : label, send, {
      icon: message.isSent ? "check" : "share",
      look: message.isSent ? "" : "primary",
      "data-key": "send",
    }),
    button(t("message.ways"), showWays, { icon: "qr", look: "icon-only" }),
  );
}
