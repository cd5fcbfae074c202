// Changing who plays a seat: another device, another person, or a bot.

/** @import {Session} from "./session.js" */
import { request } from "../lib/api.js";
import { button, field, guarded, select } from "../lib/controls.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { levelTitle, offerOf } from "../lib/games.js";
import { hold, keysOf } from "../lib/keyring.js";
import { nameInput, seatNames } from "../lib/names.js";
import { shareField } from "../lib/share.js";
import { t } from "../lib/text.js";
import { loopbackWarning, qrCode, rosterEntries } from "./lobby.js";

/**
 * Keeps the secrets that a seat's link carries.
 * @param {string} id
 * @param {string[]} tokens
 */
export async function claimSeats(id, tokens) {
  for (const token of tokens) {
    const { seat, is_owner } = await request("GET", `ui/tables/${encodeURIComponent(id)}/me`, { token });
    hold(id, { ...(is_owner ? { owner: token } : {}), tokens: seat === null ? {} : { [seat]: token } });
  }
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {(string | null)[]} tokens
 * @param {() => void} [playHere]
 */
async function showSeatLink(session, name, tokens, playHere) {
  const fragment = `#/table/${session.id}/seat/${tokens.filter(Boolean).join("/")}`;
  const { url, qr } = await request("POST", "ui/link", { body: { fragment } });
  const here = () => {
    playHere?.();
    dialog.close();
  };
  const dialog = openDialog({
    title: t("seats.link.title", { name }),
    body: [
      html("div", { class: "invitation" }, qrCode(qr), html("p", null, t("seats.link.text"))),
      shareField(t("seats.link"), url),
      loopbackWarning(),
      playHere && button(t("seats.play_here"), here),
    ],
  });
}

/**
 * @param {Session} session
 * @param {number} seat
 */
export function openSeat(session, seat) {
  const { view } = session;
  const { bot, is_open, name: ownName } = view.seats[seat];
  const name = seatNames(view.seats)[seat];
  const isMine = session.seats.includes(seat);
  /**
   * @param {string} action
   * @param {object} [body]
   */
  const change = async (action, body) => {
    const answer = await session.act(`seats/${seat}/${action}`, seat, body);
    dialog.close();
    return answer;
  };
  /** @param {string} topic */
  const mayUnseat = async (topic) =>
    bot ||
    is_open ||
    confirmDialog({
      title: t(topic),
      text: t(isMine ? "seats.unseat_me" : "seats.unseat", { name }),
      action: t("common.confirm"),
    });

  const move = () => {
    dialog.close();
    // The table's keys go along only when the seat is this browser's single one, and so its creator's own.
    const owner = session.seats.length === 1 ? keysOf(session.id).owner : null;
    return showSeatLink(session, name, [session.tokenFor(seat), owner]);
  };
  const reissue = async () => {
    if (!(await mayUnseat("seats.reissue"))) return;
    const { token } = await change("reissue");
    await showSeatLink(session, name, [token], () => session.take(seat, token));
  };

  const typedName = nameInput(ownName ?? "", { "aria-label": t("seats.name") });
  const rename = html(
    "form",
    { class: "joined", onsubmit: guarded(() => change("name", { name: typedName.value.trim() })) },
    typedName,
    html("button", { type: "submit", class: "button" }, t("seats.rename")),
  );
  const { levels } = offerOf(view.game);
  let level = bot && levels.includes(bot) ? bot : levels[Math.min(1, levels.length - 1)];
  const levelChoice = select(
    levels.map((value) => ({ value, label: levelTitle(value) })),
    level,
    (chosen) => {
      level = chosen;
    },
  );
  const toBot = async () => (await mayUnseat("seats.to_bot")) && change("bot", { level });
  const free = async () => (await mayUnseat("seats.free")) && change("open");

  const dialog = openDialog({
    title: name,
    body: [
      !is_open && rename,
      isMine && button(t("seats.move"), move, { icon: "share" }),
      !view.is_over && [
        !isMine && button(t(bot ? "seats.take_from_bot" : "seats.reissue"), reissue, { icon: "link" }),
        !is_open && !view.class_id && button(t("seats.free"), free, { icon: "person" }),
        html(
          "div",
          { class: "pair" },
          field(t("seats.level"), levelChoice),
          button(t("seats.to_bot"), toBot, { icon: "bot" }),
        ),
      ],
    ],
  });
}

/**
 * Lists the seats, with a way into each that this browser may change.
 * @param {Session} session
 */
export function openSeats(session) {
  const entries = rosterEntries(session, (seat, label) => {
    const manage = () => {
      dialog.close();
      openSeat(session, seat);
    };
    return session.tokenFor(seat) && button(t("seats.change"), manage, { "aria-label": label });
  });
  const count = session.presence?.spectators ?? 0;
  const dialog = openDialog({
    title: t("seats.title"),
    body: [
      html("ol", { class: "roster" }, entries),
      count > 0 && html("p", { class: "muted" }, t("seats.spectators", { count })),
    ],
  });
}
