// The list of pupils, what the teacher can do with each, and letting in a new device.

/** @import {ClassSession, Group, Pupil} from "../session.js" */
import { toast } from "../../lib/announce.js";
import { button, field, guarded, select } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { html } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { nameInput } from "../../lib/names.js";
import { t } from "../../lib/text.js";

/**
 * @param {ClassSession} line
 * @param {Pupil} pupil
 * @param {() => unknown} press
 */
function nameTag(line, { id, name }, press) {
  const hasString = line.view.activity?.handed_in?.includes(id);
  const isAway = line.isAway(id) && !hasString;
  const tag = html(
    "button",
    {
      type: "button",
      class: ["button class-tag", isAway && "is-away", hasString && "is-done"],
      "data-key": `pupil-${id}`,
      onclick: guarded(press),
    },
    hasString && [icon("check"), html("span", { class: "visually-hidden" }, t("class.race.handed_in"))],
    html("span", { class: "class-name" }, name),
    isAway && html("small", null, t("class.away")),
  );
  return html("li", null, tag);
}

/** @param {ClassSession} line */
export function pupilList(line) {
  if (line.members.length === 0) return html("p", { class: "working" }, t("class.nobody_yet"));
  const tags = line.members.map((pupil) => nameTag(line, pupil, () => openPupil(line, pupil.id)));
  return html("ul", { class: "class-tags" }, tags);
}

/** @param {ClassSession} line */
export function removedList(line) {
  const removed = line.view.pupils.filter((pupil) => pupil.is_removed);
  // By alias, since the typed name may be the very reason for the removal.
  const undo = removed.map(({ id, alias }) =>
    button(t("class.restore", { name: alias }), () => line.act(`pupils/${id}/removed`, { on: false }), {
      icon: "undo",
      look: "quiet",
    }),
  );
  return undo.length > 0 && html("div", { class: "row class-removed" }, undo);
}

/**
 * @param {ClassSession} line
 * @param {number} id
 * @param {(action: string, body: object) => Promise<void>} act
 */
function seatControls(line, id, act) {
  const { activity, pupils } = line.view;
  if (activity?.kind !== "games") return null;
  /** @type {Group[]} */
  const groups = activity.groups;
  const own = groups.find((group) => group.places.includes(id));
  const playing = groups.filter((group) => !line.tableOf(group)?.is_over);
  if (playing.length === 0 || (own && !playing.includes(own))) return null;
  /** @type {{value: {table: number | null, seat: number}, label: string}[]} */
  const places = playing.flatMap(({ number, places: seats }) =>
    seats.flatMap((other, seat) => {
      const name = other !== null && !pupils[other].is_removed && pupils[other].name;
      const label = t(name ? "class.move.swap" : "class.move.bot", { number, name });
      return other === id ? [] : { value: { table: number, seat }, label };
    }),
  );
  if (!activity.stop) places.push({ value: { table: null, seat: 0 }, label: t("class.move.new_table") });
  const choice = select(places, places[0].value, () => {});
  const isReplaced = activity.replaced.includes(id);
  return [
    own &&
      activity.has_started &&
      button(t(isReplaced ? "class.bot.undo" : "class.bot"), () => act("bot", { on: !isReplaced }), {
        icon: isReplaced ? "person" : "bot",
        look: isReplaced || line.isAway(id) ? "primary" : "",
      }),
    html(
      "form",
      { class: "class-inline", onsubmit: guarded(() => act("place", places[choice.selectedIndex].value)) },
      field(t("class.move.to"), choice),
      html("button", { type: "submit", class: "button" }, t("class.move")),
    ),
  ];
}

/**
 * @param {ClassSession} line
 * @param {number} id
 */
export function openPupil(line, id) {
  const { name, alias } = line.view.pupils[id];
  /** @param {string} action @param {object} body */
  const act = async (action, body) => {
    await line.act(`pupils/${id}/${action}`, body);
    dialog.close();
  };
  const remove = async () => {
    await act("removed", { on: true });
    toast(t("class.removed", { name: alias }));
  };
  const typed = nameInput(name === alias ? "" : name, { placeholder: alias });
  const body = [
    line.isAway(id) && html("p", { class: "aside-note" }, t("class.away.help")),
    seatControls(line, id, act),
    html(
      "form",
      { class: "class-inline", onsubmit: guarded(() => act("name", { name: typed.value })) },
      field(t("class.rename.label"), typed),
      html("button", { type: "submit", class: "button" }, t("class.rename")),
    ),
    button(t("class.remove"), remove, { icon: "trash", look: "danger" }),
  ];
  const dialog = openDialog({ title: name, body });
}

/**
 * @param {ClassSession} line
 * @param {number} number
 */
function openKnock(line, number) {
  /** @param {number} pupil */
  const admit = async (pupil) => {
    await line.act(`knocks/${number}`, { pupil });
    dialog.close();
  };
  const awayFirst = line.members.sort((one, other) => +line.isAway(other.id) - +line.isAway(one.id));
  const tags = awayFirst.map((pupil) => nameTag(line, pupil, () => admit(pupil.id)));
  const body = [
    html("p", null, t("class.knock.text", { number })),
    html("ul", { class: "class-tags" }, tags),
  ];
  const dialog = openDialog({ title: t("class.knock.who", { number }), body, look: "wide" });
}

/** One line however many are waiting, so that a class of jokers cannot push the tables off the screen.
 * @param {ClassSession} line */
export function knockNotice(line) {
  const { knocks } = line.view;
  const dismiss = () => Promise.all(knocks.map((number) => line.act(`knocks/${number}`, { pupil: null })));
  return (
    knocks.length > 0 &&
    html(
      "div",
      { class: "aside-note row class-knocks" },
      html("p", null, t("class.knocks", { count: knocks.length })),
      knocks.map((number) =>
        button(t("class.knock.who", { number }), () => openKnock(line, number), { look: "primary" }),
      ),
      button(t("class.knock.dismiss"), dismiss, { look: "quiet" }),
    )
  );
}
