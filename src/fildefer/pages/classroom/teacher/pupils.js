// The list of pupils, what the teacher can do with each, and letting in a new device.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {Room} from "./room.js" */
/** @import {ClaimView, ShownPupil} from "fildefer/classrooms" */
import { toast } from "../../ui/announce.js";
import { button, guard, select } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { nameInput } from "../../ui/seats.js";
import { afterAsking, inlineForm, offlineNote } from "../parts.js";
import { ownCardButtons } from "./cards.js";
import { ownStepField } from "./steps.js";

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
  return html("div.class-tags", tags);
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
        ownStepField(room, pupil),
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
