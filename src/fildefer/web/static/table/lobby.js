// Inviting people to a table, and sitting down at one.

/** @import {Session} from "./session.js" */
import { toast } from "../lib/announce.js";
import { config } from "../lib/config.js";
import { button, field, guarded } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { fill, html, refresh } from "../lib/dom.js";
import { gameTitle, levelTitle } from "../lib/games.js";
import { nameInput, ownName, rememberName, seatNames } from "../lib/names.js";
import { emblem } from "../lib/seats.js";
import { linkTo, shareField } from "../lib/share.js";
import { t } from "../lib/text.js";

/** @param {string} source */
export function qrCode(source) {
  return html("img", { class: "qr", src: source, alt: t("lobby.qr"), width: 176, height: 176 });
}

export function loopbackWarning() {
  return !config.is_shareable && html("p", { class: "aside-note" }, t("lobby.loopback"));
}

/** @param {Session} session */
function invitation({ id, view: { code } }) {
  const spoken =
    code &&
    html(
      "div",
      { class: "field" },
      html("p", { class: "caps" }, t("join.code")),
      html("p", { class: "table-code" }, code.replace(/(.{3})(?=.)/g, "$1 ")),
      html(
        "p",
        { class: "help" },
        t("lobby.code_help", { address: linkTo("").replace(/^https?:\/\/|\/$/g, "") }),
      ),
    );
  return [
    html("div", { class: "invitation" }, qrCode(`ui/tables/${id}/qr.svg`), spoken),
    shareField(t("lobby.link"), linkTo(`#/table/${id}`)),
    loopbackWarning(),
  ];
}

/** @param {Session} session */
export function openInvitation(session) {
  const hasRoom = session.view.seats.some((seat) => seat.is_open);
  const text = html("p", null, t(hasRoom ? "lobby.invite.text" : "lobby.watchers"));
  openDialog({ title: t("lobby.invite"), body: [text, invitation(session)] });
}

/**
 * @param {Session} session
 * @param {() => void} [done]
 */
function sitDownForm(session, done) {
  const name = nameInput(ownName(), { placeholder: t("common.optional"), "data-key": "guest" });
  const sit = guarded(async () => {
    rememberName(name.value);
    const { seat, token } = await session.act("join", null, { name: ownName() });
    session.take(seat, token);
    done?.();
  });
  return html(
    "form",
    { class: "stack", onsubmit: sit },
    field(t("common.your_name"), name),
    html("button", { type: "submit", class: "button primary large" }, t("lobby.sit")),
  );
}

/** @param {Session} session */
export function openSitDown(session) {
  const dialog = openDialog({ title: t("lobby.sit"), body: sitDownForm(session, () => dialog.close()) });
}

/**
 * @param {Session} session
 * @param {number} seat
 */
function describeSeat({ view, seats, presence }, seat) {
  const { bot, is_open, has_resigned } = view.seats[seat];
  if (has_resigned) return t("seat.resigned");
  if (bot) return t("seat.bot", { level: levelTitle(bot) });
  if (is_open) return t("seat.open");
  if (seats.includes(seat)) return t(seats.length === 1 ? "seat.you" : "seat.this_screen");
  return t(presence?.seats.includes(seat) ? "seat.here" : "seat.away");
}

/**
 * @param {Session} session
 * @param {(seat: number, label: string) => import("../lib/dom.js").Child} control A way to change the seat.
 */
export function rosterEntries(session, control) {
  const { seats } = session.view;
  return seatNames(seats).map((name, seat) =>
    html(
      "li",
      { class: seats[seat].is_open ? "is-open" : null },
      emblem(seat),
      html(
        "span",
        null,
        html("b", null, name),
        html("small", { class: "help" }, describeSeat(session, seat)),
      ),
      control(seat, t("seats.manage", { name })),
    ),
  );
}

/**
 * The waiting room, shown until every seat is taken.
 * @param {HTMLElement} host
 * @param {Session} session
 * @param {{enter: () => void, manage: (seat: number) => void}} actions
 */
export function openLobby(host, session, { enter, manage }) {
  const roster = html("ol", { class: "roster" });
  const state = html("p", { class: "working", role: "status" });
  let wasGuest = false;

  const isGuest = () => session.seats.length === 0;

  function relabel() {
    wasGuest = isGuest();
    const table = html(
      "section",
      { class: "card stack" },
      html("h2", { class: "caps ruled" }, t("setup.players")),
      roster,
      wasGuest ? sitDownForm(session) : state,
      button(t(wasGuest ? "lobby.watch" : "lobby.enter"), enter, { icon: "eye", look: "quiet" }),
    );
    const invite = html(
      "section",
      { class: "card stack" },
      html("h2", { class: "caps ruled" }, t("lobby.invite")),
      invitation(session),
    );
    const heading = html(
      "div",
      { class: "heading" },
      html("p", { class: "caps" }, t(wasGuest && !session.isOwner ? "lobby.invited" : "lobby.title")),
      html("h1", null, gameTitle(session.view.game)),
    );
    fill(
      host,
      html("div", { class: "page lobby" }, heading, session.isOwner ? [invite, table] : [table, invite]),
    );
    update();
  }

  function update() {
    if (wasGuest !== isGuest()) {
      if (wasGuest) toast(t("lobby.seated"));
      relabel();
      return;
    }
    const { seats } = session.view;
    const count = seats.filter((seat) => seat.is_open).length;
    const waiting = session.isOffline ? t("notice.offline") : t("lobby.waiting", { count });
    if (state.textContent !== waiting) state.textContent = waiting;
    const entries = rosterEntries(
      session,
      (seat, label) =>
        session.isOwner && button(label, () => manage(seat), { icon: "sliders", look: "quiet icon-only" }),
    );
    refresh(roster, entries);
  }

  relabel();
  return { update, relabel };
}
