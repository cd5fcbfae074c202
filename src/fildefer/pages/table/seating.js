// Changing who plays a seat: another device, another person or a bot; and getting a lost seat back.

import { Refusal } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { config, levelTitle, offerOf } from "../lib/games.js";
import { createTable, keysOf, release } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { button, field, guard, select } from "../ui/controls.js";
import { confirmDialog, openDialog, openLiveDialog } from "../ui/dialog.js";
import { nameInput, seatNames } from "../ui/seats.js";
import { linkTo, qrPicture, shareField } from "../ui/share.js";
import { erasureWarning, loopbackWarning, openInvitation, openSitDown, rosterEntries } from "./lobby.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {string} name
 * @param {(string | null)[]} tokens
 * @param {() => void} [playHere]
 */
function showSeatLink(session, name, tokens, playHere) {
  const url = linkTo(`#/table/${session.id}/seat/${tokens.filter(Boolean).join("/")}`);
  const here = () => {
    playHere?.();
    dialog.close();
  };
  const dialog = openDialog({
    title: t("seats.link.title", { name }),
    body: [
      html("div.invitation.row.middle", qrPicture(url), html("p", t("seats.link.text"))),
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
  const { levels } = offerOf(session.view.game);
  const { bot: firstBot } = session.view.seats[seat];
  let level = firstBot && levels.includes(firstBot) ? firstBot : levels[Math.min(1, levels.length - 1)];
  const name = () => seatNames(session.view.seats)[seat];
  const isMine = () => session.seats.includes(seat);
  const holderId = () => session.view.holders.findLast((holder) => holder.seat === seat)?.id;

  /** @param {string} title A catalogue key. */
  async function mayUnseat(title) {
    const { bot, is_open } = session.view.seats[seat];
    if (bot || is_open) return true;
    const asked = holderId();
    const text = t(isMine() ? "seats.unseat_me" : "seats.unseat", { name: name() });
    if (!(await confirmDialog({ title: t(title), text, action: t("common.confirm") }))) return false;
    if (holderId() !== asked) throw new Refusal("seat_changed_hands");
    return true;
  }

  function move() {
    dialog.close();
    // The owner's token goes along only when the seat is this browser's single one, and so its creator's own.
    const owner = session.seats.length === 1 ? keysOf(session.id).owner : null;
    showSeatLink(session, name(), [session.tokenFor(seat), owner]);
  }

  async function reissue() {
    if (!(await mayUnseat("seats.reissue"))) return;
    const token = await session.reissue(seat);
    dialog.close();
    if (config.on_device) session.take(seat, token);
    else showSeatLink(session, name(), [token], () => session.take(seat, token));
  }

  const rename = guard(async (/** @type {{currentTarget: HTMLFormElement}} */ { currentTarget: form }) => {
    const name = String(new FormData(form).get("player")).trim();
    await session.change("POST ui/tables/{table_id}/seats/{seat}/name", seat, { seat, name });
    dialog.close();
  });

  async function toBot() {
    if (!(await mayUnseat("seats.to_bot"))) return;
    await session.change("POST ui/tables/{table_id}/seats/{seat}/bot", seat, { seat, level });
    dialog.close();
  }

  /** Whoever takes the seat is asked who they are. */
  async function giveAway() {
    if (!(await mayUnseat("seats.free"))) return;
    await session.change("POST ui/tables/{table_id}/seats/{seat}/open", seat, { seat });
    dialog.close();
    openInvitation(session);
  }

  function sitHere() {
    dialog.close();
    openSitDown(session, seat);
  }

  const choices = levels.map((value) => ({ value, label: levelTitle(value) }));

  function body() {
    const { seats, is_over } = session.view;
    const { bot, is_open, has_resigned } = seats[seat];
    const levelChoice = select(choices, level, (chosen) => {
      level = chosen;
    });
    return [
      !is_open &&
        html(
          "form.joined",
          { onsubmit: rename },
          nameInput(seats[seat].name ?? "", { "aria-label": t("seats.name"), name: "player" }),
          html("button.button", { type: "submit" }, t("seats.rename")),
        ),
      isMine() && !config.on_device && button(t("seats.move"), move, { icon: "share" }),
      !is_over &&
        !has_resigned && [
          !isMine() &&
            !bot &&
            !is_open &&
            button(t(config.on_device ? "seats.play_here" : "seats.reissue"), reissue, { icon: "link" }),
          !is_open &&
            !config.on_device &&
            button(t(bot ? "seats.take_from_bot" : "seats.free"), giveAway, { icon: "share" }),
          session.isOwner &&
            (bot || is_open || (config.on_device && isMine())) &&
            button(t(isMine() ? "seats.free" : "seats.play_here"), sitHere, { icon: "person" }),
          html(
            "div.pair.columns",
            field(t("seats.level"), levelChoice),
            button(t("seats.to_bot"), toBot, { icon: "bot" }),
          ),
        ],
    ];
  }

  const dialog = openLiveDialog(() => ({ title: name(), body: body() }));
  dialog.addEventListener("close", session.subscribe(dialog.redraw));
}

/**
 * Lists the seats, with a way into each that this browser may change.
 * @param {Session} session
 */
export function openSeats(session) {
  /** @type {(seat: number, label: string) => Child} */
  const control = (seat, label) => {
    const manage = () => {
      dialog.close();
      openSeat(session, seat);
    };
    return session.tokenFor(seat) && button(t("seats.change"), manage, { "aria-label": label });
  };
  const dialog = openLiveDialog(() => {
    const count = session.presence?.spectators ?? 0;
    const watchers = count > 0 && html("p.muted", t("seats.spectators", { count }));
    const roster = html("ol.roster", rosterEntries(session, control));
    return { title: t("seats.title"), body: [roster, watchers, erasureWarning(session)] };
  });
  dialog.addEventListener("close", session.subscribe(dialog.redraw));
}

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
  openDialog({ title: t("lost.title"), body: [advice.map((key) => html("p", t(key))), choices] });
}
