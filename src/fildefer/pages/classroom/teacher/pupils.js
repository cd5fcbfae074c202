// The list of pupils, what the teacher can do with each, and letting in a new device.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {ClassSession} from "../session.js" */
/** @import {ClaimView, ShownPupil} from "fildefer/classrooms" */
/** @import {TeacherSession} from "../types.js" */
import { toast } from "../../ui/announce.js";
import { button, field, guarded, select } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { nameInput } from "../../ui/names.js";
import { ownCardButtons } from "./cards.js";
import { absenceOf, gamesOf, isTeachers, playersOf, unfinishedGroups } from "./phase.js";
import { ownStepField } from "./steps.js";

/**
 * @param {ClassSession} session
 * @param {ShownPupil} pupil
 * @param {() => unknown} press
 */
function nameTag(session, pupil, press) {
  const { id, name } = pupil;
  const { activity } = session.view;
  const hasString = activity?.kind === "race" && activity.handed_in.includes(id);
  const absence = !hasString && absenceOf(session, pupil);
  const tag = html(
    "button",
    {
      type: "button",
      class: ["button class-tag", absence && "is-away", hasString && "is-done"],
      "data-key": `pupil-${id}`,
      onclick: guarded(press),
    },
    hasString && [icon("check"), html("span", { class: "visually-hidden" }, t("class.race.handed_in"))],
    html("span", { class: "class-name" }, name),
    absence && html("small", null, absence),
  );
  return html("li", { "data-key": `tag-${id}` }, tag);
}

/** @param {ClassSession} session */
export function pupilList(session) {
  if (session.members.length === 0) return html("p", { class: "working" }, t("class.nobody_yet"));
  const tags = session.members.map((pupil) => nameTag(session, pupil, () => openPupil(session, pupil)));
  return html("ul", { class: "class-tags" }, tags);
}

/** @param {ClassSession} session */
export function removedList(session) {
  const removed = session.view.pupils.filter((pupil) => pupil.is_removed);
  const undo = removed.map(({ id, name }) =>
    button(
      t("class.restore", { name }),
      () => session.act("pupils/{pupil}/removed", { pupil: id, on: false }),
      {
        icon: "undo",
        look: "quiet",
      },
    ),
  );
  return undo.length > 0 && html("div", { class: "row class-removed" }, undo);
}

/**
 * @param {ClassSession} session
 * @param {number} id
 * @param {ClassSession["act"]} act
 */
function seatControls(session, id, act) {
  const activity = gamesOf(session);
  if (!activity || session.view.is_closed) return null;
  const own = activity.groups.find((group) => group.places.includes(id));
  const playing = unfinishedGroups(session);
  if (playing.length === 0 || (own && !playing.includes(own))) return null;
  /** @type {{value: {table: number | null, seat: number}, label: string}[]} */
  const places = playing.flatMap(({ number, places: seats }) =>
    seats.flatMap((other, seat) => {
      const name = session.view.pupils.find((pupil) => pupil.id === other)?.name;
      const label = t(name ? "class.move.swap" : "class.move.bot", { number, name });
      return other === id ? [] : { value: { table: number, seat }, label };
    }),
  );
  if (!activity.stop) places.push({ value: { table: null, seat: 0 }, label: t("class.move.new_table") });
  const choice = select(places, places[0]?.value, () => {});
  const isReplaced = activity.replaced.includes(id);
  return [
    // A bot plays only to let others go on.
    own &&
      activity.has_started &&
      (isReplaced || playersOf(session, own).length > 1) &&
      button(
        t(isReplaced ? "class.bot.undo" : "class.bot"),
        () => act("pupils/{pupil}/bot", { pupil: id, on: !isReplaced }),
        {
          icon: isReplaced ? "person" : "bot",
          look: isReplaced || session.isAway(id) ? "primary" : "",
        },
      ),
    html(
      "form",
      {
        class: "class-inline",
        onsubmit: guarded(() =>
          act("pupils/{pupil}/place", { pupil: id, ...places[choice.selectedIndex].value }),
        ),
      },
      field(t("class.move.to"), choice),
      html("button", { type: "submit", class: "button" }, t("class.move")),
    ),
  ];
}

/**
 * Joining a second time makes a duplicate. The teacher says whose, and can take that back.
 * @param {TeacherSession} session
 * @param {ShownPupil} pupil
 * @param {ClassSession["act"]} act
 */
function mergeControls(session, { id, name }, act) {
  const others = session.members.filter((other) => other.id !== id);
  const choice = select(
    others.map((other) => ({ value: other.id, label: other.name })),
    -1,
    () => {},
  );
  const merge = async () => {
    const kept = others[choice.selectedIndex];
    const text = t("class.merge.text", { name, kept: kept.name });
    if (await confirmDialog({ title: t("class.merge.title"), text, action: t("class.merge") }))
      await act("pupils/{pupil}/merge", { pupil: id, into: kept.id });
  };
  const duplicates = session.view.pupils.find((each) => each.id === id)?.duplicates ?? [];
  return [
    others.length > 0 &&
      html(
        "form",
        { class: "class-inline", onsubmit: guarded(merge) },
        field(t("class.merge.label"), choice),
        html("button", { type: "submit", class: "button" }, t("class.merge")),
      ),
    duplicates.map((each) =>
      button(t("class.split", each), () => act("pupils/{pupil}/split", { pupil: each.id }), { icon: "undo" }),
    ),
  ];
}

/**
 * @param {ClassSession} session
 * @param {ShownPupil} pupil
 */
export function openPupil(session, pupil) {
  const { id, name, alias } = pupil;
  /** @type {ClassSession["act"]} */
  const act = async (path, given) => {
    await session.act(path, given);
    dialog.close();
  };
  const remove = async () => {
    await act("pupils/{pupil}/removed", { pupil: id, on: true });
    toast(t("class.removed", { name }));
  };
  const typed = nameInput(name === alias ? "" : name, { placeholder: alias });
  const body = [
    session.isAway(id) && html("p", { class: "aside-note" }, t("class.away.help")),
    seatControls(session, id, act),
    html(
      "form",
      {
        class: "class-inline",
        onsubmit: guarded(() => act("pupils/{pupil}/name", { pupil: id, name: typed.value })),
      },
      field(t("class.rename.label"), typed),
      html("button", { type: "submit", class: "button" }, t("class.rename")),
    ),
    isTeachers(session) && [
      mergeControls(session, pupil, act),
      ownStepField(session, id),
      ownCardButtons(session, id),
    ],
    button(t("class.remove"), remove, { icon: "trash", look: "danger" }),
  ];
  const dialog = openDialog({ title: name, body });
}

/**
 * @param {ClassSession} session
 * @param {ClaimView} claim
 */
function openClaim(session, { number, pupil: holder }) {
  /** @param {{pupil: number} | {is_new: true}} answer */
  const admit = async (answer) => {
    await session.act("claims/{number}", { number, ...answer });
    dialog.close();
  };
  /** @type {{pupils: ShownPupil[]}} */
  const { pupils } = session.view;
  const awayFirst = session.members.sort((one, other) => +session.isAway(other.id) - +session.isAway(one.id));
  const choices = [...awayFirst, ...pupils.filter((pupil) => pupil.is_removed)];
  const tags = choices.map((pupil) => nameTag(session, pupil, () => admit({ pupil: pupil.id })));
  const twin = pupils.find(({ id }) => id === holder);
  const body = [
    html("p", null, t("class.claim.text", { number })),
    twin && html("p", { class: "aside-note" }, t("class.claim.twin", { name: twin.name })),
    html("ul", { class: "class-tags" }, tags),
    (!twin || twin.is_removed) &&
      button(t("class.claim.new"), () => admit({ is_new: true }), { icon: "plus" }),
  ];
  const dialog = openDialog({ title: t("class.claim.who", { number }), body, look: "wide" });
}

/** One line however many are waiting, so that a class of jokers cannot push the tables off the screen.
 * @param {ClassSession} session */
export function claimNotice(session) {
  const { claims } = session.view;
  const dismiss = () => Promise.all(claims.map(({ number }) => session.act("claims/{number}", { number })));
  return (
    claims.length > 0 &&
    html(
      "div",
      { class: "aside-note row class-claims" },
      html("p", null, t("class.claims", { count: claims.length })),
      claims.map((claim) =>
        button(t("class.claim.who", claim), () => openClaim(session, claim), { look: "primary" }),
      ),
      button(t("class.claim.dismiss"), dismiss, { look: "quiet" }),
    )
  );
}
