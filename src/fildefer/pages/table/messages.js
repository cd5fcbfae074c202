// Sending a game by message. Its link is made ahead, since a phone shares only straight after a tap.

import { request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gameTitle } from "../lib/games.js";
import { hold, keysOf } from "../lib/keyring.js";
import { list, t } from "../lib/text.js";
/** @import {Session} from "./session.js" */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatNames, shortNames } from "../ui/seats.js";
import { linkWays, linkWith, shareText } from "../ui/share.js";
import { dropTable } from "./claims.js";

/** Some messaging services cut a longer link, so it is offered as a file too. */
const LONGEST_SENT = 2000;

/** @type {{key: string, code: Promise<string>} | undefined} */
let latest;

/** @param {Session} session */
function prepare({ id, view }) {
  const key = `${id} ${view.revision}`;
  if (latest?.key === key) return latest;
  const code = request("GET device/tables/{table_id}/message", { table_id: id }).then((made) => made.code);
  code.catch(() => {
    latest = undefined;
  });
  latest = { key, code };
  return latest;
}

/** @param {{id: string, ply: number, awaits_sending: boolean}} table */
export const isSendDue = ({ id, ply, awaits_sending }) => awaits_sending && keysOf(id).sent_ply !== ply;

/**
 * For someone who said that they were another player. The game's own link asks again, and loses no move.
 * @param {Session} session
 * @returns {import("./shell.js").MenuEntry | false}
 */
export function notMeEntry(session) {
  const { view, you } = session;
  if (view.by_message.length === 0 || you === null) return false;
  const run = async () => {
    const code = await prepare(session).code;
    await dropTable(session.id);
    location.replace(`#/open/${code}`);
  };
  return { label: t("message.not_me", { name: shortNames(view.seats)[you] }), icon: "person", run };
}

/**
 * The buttons that send the game, once it is another device's turn or the game is over.
 * @param {Session} session
 * @param {() => void} redraw
 */
export function sendButtons(session, redraw) {
  const { by_message: far, to_move, is_over, seats, game, ply } = session.view;
  const readers = far.filter((seat) => is_over || seat === to_move);
  if (readers.length === 0) return null;
  const message = prepare(session);
  const name = list(readers.map((seat) => (is_over ? seatNames : shortNames)(seats)[seat]));
  const label = t(is_over ? "message.send_result" : "message.send", { name });
  const isSent = keysOf(session.id).sent_ply === ply;
  const noteSent = () => {
    hold(session.id, { sent_ply: ply });
    redraw();
  };
  const showWays = async () => {
    const ways = linkWays(await message.code, `fildefer-${game}-${ply}`);
    noteSent();
    openDialog({ title: label, body: [ways, html("p.help", t("message.trust"))] });
  };
  const send = async () => {
    const url = linkWith(await message.code);
    if (url.length > LONGEST_SENT) return showWays();
    const words = t(is_over ? "message.is_over" : "waiting.reminder", { name, game: gameTitle(game) });
    if (await shareText(words, url)) noteSent();
  };
  return html(
    "div.joined.send",
    button(isSent ? t("message.send_again") : label, send, {
      icon: isSent ? "check" : "share",
      look: isSent ? "" : "primary",
      "data-key": "send",
    }),
    button(t("message.ways"), showWays, { icon: "qr", look: "icon-only" }),
  );
}
