// Inviting people to a table, and sitting down at one.

import { html, keep, render } from "../lib/dom.js";
import { config, gameTitle } from "../lib/games.js";
import { mayEraseStorage } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button, checkbox, field, guard } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { emblem, nameInput, ownName, portraitOf, rememberName, seatName, seatNames } from "../ui/seats.js";
import { linkTo, qrPicture, shareField } from "../ui/share.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Holder} from "../lib/types.js" */
/** @import {Session} from "./session.js" */
import { statusOf } from "./players.js";

export function loopbackWarning() {
  return !config.is_shareable && html("p.aside-note", t("lobby.loopback"));
}

/** @param {Session} session */
export function erasureWarning(session) {
  return (
    mayEraseStorage() &&
    !config.on_device &&
    session.seats.length > 0 &&
    html("p.help", t("seats.may_be_erased"))
  );
}

/** @param {Session} session */
function invitation({ id, view: { code } }) {
  const link = linkTo(`#/table/${id}`);
  const spoken =
    code &&
    html(
      "div.field",
      html("p.caps", t("join.code")),
      html("p.table-code", code.replace(/(.{3})(?=.)/g, "$1 ")),
      html("p.help", t("lobby.code_help", { address: linkTo("").replace(/^https?:\/\/|\/$/g, "") })),
    );
  return [
    html("div.invitation.row.middle", qrPicture(link), spoken),
    shareField(t("lobby.link"), link),
    loopbackWarning(),
  ];
}

/** @param {Session} session */
export function openInvitation(session) {
  const hasRoom = session.view.seats.some((seat) => seat.is_open);
  const text = html("p", t(hasRoom ? "lobby.invite.text" : "lobby.watchers"));
  openDialog({ title: t("lobby.invite"), body: [text, invitation(session)] });
}

/**
 * Asks who is sitting down. Someone who has held the seat before may say so, and keeps their moves.
 * @param {Session} session
 * @param {number} [wanted] The seat that the table's owner gives to someone at this screen.
 * @param {() => void} [seated]
 * @returns {() => HTMLElement} Draws the form again, and gives it.
 */
function sitDownForm(session, wanted, seated) {
  let name = wanted === undefined ? ownName() : "";
  /** @type {number | null | undefined} The seat that they say was theirs. Until they do, their name suggests it. */
  let claimed;
  const formerHolders = () =>
    session.view.seats.flatMap(({ is_open }, seat) =>
      (wanted === undefined ? is_open : seat === wanted)
        ? (session.view.holders.findLast((each) => each.seat === seat && each.person) ?? [])
        : [],
    );
  const isNamed = (/** @type {Holder} */ holder) => holder.name?.toLowerCase() === name.trim().toLowerCase();
  const returning = () =>
    formerHolders().find((holder) =>
      claimed === undefined ? name && isNamed(holder) : holder.seat === claimed,
    );

  const sit = guard(async () => {
    const former = returning();
    // On a device, a seat passes straight from one person to the next.
    if (config.on_device && wanted !== undefined && session.seats.includes(wanted))
      await session.change("POST ui/tables/{table_id}/seats/{seat}/open", wanted, { seat: wanted });
    await session.sitDown({ name: name.trim(), seat: former?.seat ?? wanted, is_back: Boolean(former) });
    if (wanted === undefined) rememberName(name);
    toast(t("lobby.seated"));
    seated?.();
  });
  const form = keep(html("form.stack", { onsubmit: sit }));

  /** @param {{currentTarget: HTMLInputElement}} event */
  function oninput({ currentTarget: input }) {
    name = input.defaultValue = input.value;
    draw();
  }

  /** @param {Holder} holder */
  const claim = (holder) =>
    checkbox(
      t("lobby.is_back", { name: seatName({ name: holder.name, bot: null }, holder.seat) }),
      holder === returning(),
      (isOn) => {
        claimed = isOn ? holder.seat : null;
        if (isOn) name ||= holder.name ?? "";
        draw();
      },
    );

  function draw() {
    render(
      form,
      field(
        t("common.your_name"),
        nameInput(name, { placeholder: t("common.optional"), name: "guest", oninput }),
      ),
      formerHolders().map(claim),
      html("button.button.primary.large", { type: "submit" }, t("lobby.sit")),
    );
    return form;
  }
  return draw;
}

/** @type {WeakMap<Session, () => HTMLElement>} The waiting room's form keeps what was typed as people come. */
const lobbyForms = new WeakMap();

/**
 * @param {Session} session
 * @param {number} [seat] As for `sitDownForm`.
 */
export function openSitDown(session, seat) {
  const draw = sitDownForm(session, seat, () => dialog.close());
  const dialog = openDialog({ title: t("lobby.sit"), body: draw() });
  // Another tab of this browser may have sat down meanwhile.
  const follow = () => (seat === undefined && session.seats.length > 0 ? dialog.close() : draw());
  dialog.addEventListener("close", session.subscribe(follow));
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function describeSeat({ view, seats, presence }, seat) {
  const isHere = seats.includes(seat);
  if (isHere && seats.length > 1 && !view.seats[seat].has_resigned) return t("seat.this_screen");
  if (view.by_message.includes(seat) && !view.seats[seat].has_resigned) return t("setup.kind.message");
  return statusOf(view.seats[seat], isHere, Boolean(presence?.seats.includes(seat)))?.words;
}

/**
 * @param {Session} session
 * @param {(seat: number, label: string) => Child} control A way to change the seat.
 */
export function rosterEntries(session, control) {
  const { seats } = session.view;
  return seatNames(seats).map((name, seat) =>
    html(
      "li",
      { class: seats[seat].is_open ? "is-open" : null },
      emblem(seat),
      portraitOf(seats[seat]),
      html("span", html("b", name), html("small.help", describeSeat(session, seat))),
      control(seat, t("seats.manage", { name })),
    ),
  );
}

/**
 * Draws the waiting room, shown until every seat is taken.
 * @param {HTMLElement} host
 * @param {Session} session
 * @param {{enter: () => void, manage: (seat: number) => void, recover: () => void}} actions
 */
export function drawLobby(host, session, { enter, manage, recover }) {
  const { game, seats } = session.view;
  const isGuest = session.seats.length === 0;
  const isInvited = isGuest && !session.isOwner;
  const count = seats.filter((seat) => seat.is_open).length;
  const waiting = session.isOffline ? t("notice.offline") : t("lobby.waiting", { count });
  const drawForm = lobbyForms.get(session) ?? sitDownForm(session);
  lobbyForms.set(session, drawForm);
  const entries = rosterEntries(
    session,
    (seat, label) =>
      session.isOwner && button(label, () => manage(seat), { icon: "sliders", look: "quiet icon-only" }),
  );
  const players = html(
    "section.card.stack",
    { "data-key": "players" },
    html("h2.caps.ruled", t("setup.players")),
    html("ol.roster", entries),
    isGuest ? drawForm() : html("p.working", { role: "status" }, waiting),
    button(t(isGuest ? "lobby.watch" : "lobby.enter"), enter, { icon: "eye", look: "quiet" }),
    isInvited && button(t("lost.ask"), recover, { icon: "person", look: "quiet" }),
    erasureWarning(session),
  );
  const invite = html(
    "section.card.stack",
    { "data-key": "invite" },
    html("h2.caps.ruled", t("lobby.invite")),
    invitation(session),
  );
  const heading = html(
    "div.heading",
    html("p.caps", t(isInvited ? "lobby.invited" : "lobby.title")),
    html("h1", gameTitle(game)),
  );
  const cards = session.isOwner ? [invite, players] : [players, invite];
  render(host, html("div.page.lobby", heading, cards));
}
