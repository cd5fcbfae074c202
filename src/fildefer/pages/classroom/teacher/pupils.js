// The pupils: what the teacher can do with each, letting in a new device, pasting a list and printing cards.

import { Refusal } from "../../lib/api.js";
import { spacedCode } from "../../lib/class-keys.js";
import { html, render } from "../../lib/dom.js";
import { config } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { toast } from "../../ui/announce.js";
import { button, field, fold, guard, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { printAlone } from "../../ui/paper.js";
import { pasteTable } from "../../ui/paste-table.js";
import { nameInput } from "../../ui/seats.js";
import { afterAsking, inlineForm, nameRoles, offlineNote, typedAddress } from "../parts.js";
import { ownStepList } from "./evidence.js";

/** @import {ClaimView, ShownPupil} from "fildefer/classrooms" */
/** @import {Card, ReadNames} from "fildefer/server" */
/** @import {TeacherSession} from "../session.js" */
/** @import {Room} from "./room.js" */

/**
 * @param {Room} room
 * @param {ShownPupil[]} pupils
 * @param {(pupil: ShownPupil) => unknown} press
 */
function nameTags(room, pupils, press) {
  const { activity } = room.view;
  const tags = pupils.map((pupil) => {
    const isDone = activity?.kind === "race" && activity.handed_in.includes(pupil.id);
    const absence = !isDone && room.absenceOf(pupil);
    const look = ["button class-tag", absence && "is-away", isDone && "is-done"];
    return html(
      "button",
      { class: look, "data-key": `pupil-${pupil.id}`, onclick: guard(() => press(pupil)) },
      isDone && [icon("check"), html("span.visually-hidden", t("class.race.handed_in"))],
      html("span.class-name", pupil.name),
      absence && html("small", absence),
    );
  });
  return html("div.row.class-tags", tags);
}

/** @param {Room} room */
export function pupilList(room) {
  if (room.members.length === 0) return html("p.working", t("class.nobody_yet"));
  return nameTags(room, room.members, (pupil) => openPupil(room, pupil));
}

/** @param {Room} room */
export function removedList(room) {
  const removed = room.pupils.filter((pupil) => pupil.is_removed);
  const undo = removed.map(({ id, name }) => {
    const restore = () => room.act("pupils/{pupil}/removed", { pupil: id, on: false });
    return button(t("class.restore", { name }), restore, { icon: "undo", look: "quiet class-link" });
  });
  return undo.length > 0 && html("div.row.centred", undo);
}

/**
 * A list with a button beside it.
 * @template Value
 * @param {string} label
 * @param {{value: Value, label: string}[]} choices
 * @param {string} action
 * @param {(value: Value) => unknown} use
 */
function choiceForm(label, choices, action, use) {
  const list = select(choices, choices[0]?.value, () => {});
  return choices.length > 0 && inlineForm(label, list, action, () => use(choices[list.selectedIndex].value));
}

/**
 * @param {Room} room
 * @param {number} pupil
 * @param {Room["act"]} act
 */
function seatControls(room, pupil, act) {
  const { games, unfinishedGroups: playing, phase } = room;
  const own = games?.groups.find((group) => group.places.includes(pupil));
  if (!games || ["closed", "over"].includes(phase) || (own && !playing.includes(own))) return null;
  /** @type {{value: {table: number | null, seat: number}, label: string}[]} */
  const places = playing.flatMap(({ number, places: seats }) =>
    seats.flatMap((other, seat) => {
      const name = room.pupils.find(({ id }) => id === other)?.name;
      const label = t(name ? "class.move.swap" : "class.move.bot", { number, name });
      return other === pupil ? [] : { value: { table: number, seat }, label };
    }),
  );
  if (!games.stop) places.push({ value: { table: null, seat: 0 }, label: t("class.move.new_table") });
  const on = !games.replaced.includes(pupil);
  const standIn = button(
    t(on ? "class.bot" : "class.bot.undo"),
    () => act("pupils/{pupil}/bot", { pupil, on }),
    {
      icon: on ? "bot" : "person",
      look: !on || room.isAway(pupil) ? "primary" : "",
    },
  );
  const move = (/** @type {typeof places[0]["value"]} */ place) =>
    act("pupils/{pupil}/place", { pupil, ...place });
  // A bot plays only to let others go on.
  const mayStandIn = own && games.has_started && (!on || room.countPlayers(own) > 1);
  return [mayStandIn && standIn, choiceForm(t("class.move.to"), places, t("class.move"), move)];
}

/**
 * @param {Room} room
 * @param {ShownPupil} pupil
 */
export function openPupil(room, { id: pupil, name, alias }) {
  const typed = nameInput(name === alias ? "" : name, { placeholder: alias });
  const others = room.members.filter(({ id }) => id !== pupil).map((value) => ({ value, label: value.name }));
  room.offer(name, (act) => {
    const rename = () => act("pupils/{pupil}/name", { pupil, name: typed.value });
    const remove = () =>
      act("pupils/{pupil}/removed", { pupil, on: true }).then(() => toast(t("class.removed", { name })));
    /** Joining a second time makes a duplicate. The teacher says whose, and can take that back. */
    const merge = (/** @type {ShownPupil} */ { id: into, name: kept }) =>
      afterAsking("class.merge", () => act("pupils/{pupil}/merge", { pupil, into }), { name, kept })();
    const split = (/** @type {{id: number, name: string}} */ each) =>
      button(t("class.split", each), () => act("pupils/{pupil}/split", { pupil: each.id }), { icon: "undo" });
    return [
      room.isAway(pupil) && html("p.aside-note", t("class.away.help")),
      seatControls(room, pupil, act),
      inlineForm(t("class.rename.label"), typed, t("class.rename"), rename),
      room.isTeachers() && [
        choiceForm(t("class.merge.label"), others, t("class.merge"), merge),
        room.view.pupils.find(({ id }) => id === pupil)?.duplicates.map(split),
        field(t("class.practice.own"), ownStepList(room, pupil), t("class.practice.own.help")),
        ownCardButtons(room, pupil),
      ],
      button(t("class.remove"), remove, { icon: "trash", look: "danger" }),
    ];
  });
}

/**
 * @param {Room} room
 * @param {ClaimView} claim
 */
function openClaim(room, { number, pupil: holder }) {
  const awayFirst = room.members.sort((one, other) => +room.isAway(other.id) - +room.isAway(one.id));
  const choices = [...awayFirst, ...room.pupils.filter((pupil) => pupil.is_removed)];
  const twin = choices.find(({ id }) => id === holder);
  /** @param {Room["act"]} act */
  const draw = (act) => [
    html("p", t("class.claim.text", { number })),
    twin && html("p.aside-note", t("class.claim.twin", { name: twin.name })),
    nameTags(room, choices, ({ id }) => act("claims/{number}", { number, pupil: id })),
    (!twin || twin.is_removed) &&
      button(t("class.claim.new"), () => act("claims/{number}", { number, is_new: true }), { icon: "plus" }),
  ];
  room.offer(t("class.claim.who", { number }), draw, "wide");
}

/**
 * The devices that wait share one note, so that a class of jokers cannot push the tables off the screen.
 * @param {Room} room
 */
export function notices(room) {
  const { claims } = room.view;
  const dismiss = () => Promise.all(claims.map(({ number }) => room.act("claims/{number}", { number })));
  const parts = [
    html("b", t("class.claims", { count: claims.length })),
    claims.map((claim) =>
      button(t("class.claim.who", claim), () => openClaim(room, claim), { look: "primary" }),
    ),
    button(t("class.claim.dismiss"), dismiss, { look: "quiet" }),
  ];
  const waiting = claims.length > 0 && html("div.aside-note.row.class-claims", parts);
  return html("div.class-notices.stack", { role: "status" }, offlineNote(room), waiting);
}

// Adding pupils from a pasted list, which the teacher checks before it is used.

/**
 * @param {ReadNames} read
 * @param {(names: FormDataEntryValue[]) => Promise<void>} add
 */
function drawNames({ names, room_left }, add) {
  const fresh = names.filter((each) => !each.is_known);
  const known = names.filter((each) => each.is_known).map(({ name }) => html("li", name));
  // Keyed by name, so that a correction stays with its pupil when a row above is unticked.
  const rows = fresh.map(({ name, note }, index) =>
    html(
      "li",
      { "data-key": name },
      nameInput(name, { name: "pupil", "aria-label": t("class.names.number", { number: index + 1 }) }),
      note && html("small.help", t(`class.names.${note}`)),
    ),
  );
  const count = fresh.length;
  return html(
    "form.stack",
    { onsubmit: guard((event) => add(new FormData(event.currentTarget).getAll("pupil"))) },
    html("p", { role: "status" }, count > 0 ? t("class.names.check", { count }) : t("class.names.none")),
    count > room_left && html("p.aside-note", t("class.names.too_many", { count: room_left })),
    html("ol.class-names", rows),
    known.length > 0 && fold(t("class.names.known", { count: known.length }), html("ul", known)),
    count > 0 && html("button", { type: "submit", class: "button primary" }, t("class.names.add")),
  );
}

/** @param {TeacherSession} session */
export async function openNames(session) {
  const body = html("div.stack");

  /** @param {FormDataEntryValue[]} names */
  async function add(names) {
    const before = session.members.length;
    await session.act("names", { names: names.map(String) });
    toast(t("class.names.added", { count: session.members.length - before }));
    await draw();
  }

  async function draw() {
    const table = await pasteTable({
      label: t("class.names.paste"),
      help: t("class.names.paste.help"),
      roles: nameRoles(),
      read: (asked) => session.post("names/read", /** @type {{text: string}} */ (asked)),
      result: (read) => drawNames(read, add),
    });
    render(
      body,
      table,
      html("h3.caps.ruled", t("class.cards")),
      html("p.help", t("class.cards.help")),
      printCardsButton(session),
    );
  }

  await draw();
  openDialog({ title: t("class.names"), body, look: "wide" });
}

// Cards are drawn for the printer alone, since the teacher's screen may be projected.

/**
 * @param {Card} card
 * @param {string} classCode
 */
function printedCard({ name, code, qr }, classCode) {
  /** @param {string} key @param {string} value */
  const line = (key, value) => [html("dt", t(key)), html("dd", value)];
  return html(
    "section.class-card",
    html("h2", name),
    html("img", { src: qr, alt: "" }),
    html(
      "dl",
      line("class.card.address", typedAddress()),
      line("class.card.class", spacedCode(classCode)),
      line("class.card.code", code.replace(/.{4}(?=.)/g, "$&-")),
    ),
    html("p", t("class.card.keep")),
  );
}

/**
 * @param {TeacherSession} session
 * @param {number} [pupil] Left out, everyone's card is printed.
 */
async function printCards(session, pupil) {
  const { cards } = await session.post("cards", { pupil });
  if (cards.length === 0) throw new Refusal("no_cards_yet");
  cards.sort((one, other) => one.name.localeCompare(other.name, "fr"));
  const drawn = cards.map((card) => printedCard(card, session.view.code));
  if (!config.is_shareable) toast(t("class.loopback"), { kind: "error" });
  await printAlone([html("div", drawn)]);
}

/**
 * @param {TeacherSession} session
 */
export function printCardsButton(session) {
  return button(t("class.cards.print"), () => printCards(session), { icon: "print" });
}

/**
 * @param {TeacherSession} session
 * @param {number} id
 */
function ownCardButtons(session, id) {
  const { name, has_card } = session.view.pupils.find((pupil) => pupil.id === id) ?? {};
  const renew = () => session.act("pupils/{pupil}/card", { pupil: id }).then(() => printCards(session, id));
  const replace = afterAsking("class.card.replace", renew, { name });
  return html(
    "div.row",
    button(t("class.card.print"), () => printCards(session, id), { icon: "print" }),
    has_card && button(t("class.card.replace"), replace, { icon: "again" }),
  );
}
