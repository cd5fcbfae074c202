// Choosing the French of a class, of a homework, or of one pupil.

/** @import {StepOrNone} from "fildefer/french" */
/** @import {TeacherSession} from "../types.js" */
import { t } from "../../lib/text.js";
import { stepChoices } from "../../practice/form.js";
import { deviceShelf } from "../../practice/stored.js";
import { field, guard, select } from "../../ui/controls.js";

/**
 * Its lists are the class's and this device's, and are saved to both.
 * @param {TeacherSession} session
 * @returns {import("../../practice/stored.js").Shelf}
 */
export function classShelf(session) {
  return {
    async load() {
      const both = [...(await session.get("lists")).lists, ...(await deviceShelf.load())];
      both.sort((one, other) => one.changed_at - other.changed_at);
      return [...new Map(both.map((words) => [words.id, words])).values()];
    },
    async save(words) {
      await session.post("lists", { words });
      await deviceShelf.save(words).catch(() => {});
    },
    async remove(list_id) {
      await session.post("lists/delete", { list_id });
      await deviceShelf.remove(list_id);
    },
  };
}

/**
 * A list that gives one pupil a step of their own. It is never shown on the projector.
 * @param {TeacherSession} session
 * @param {number} id
 * @param {string} [label] For a list that has no visible label.
 */
export function ownStepList(session, id, label) {
  const choices = [{ value: null, label: t("class.practice.as_class") }, ...stepChoices()];
  /** @param {StepOrNone | null} practice */
  const choose = (practice) => guard(() => session.act("pupils/{pupil}/practice", { pupil: id, practice }))();
  return select(choices, session.view.pupils.find((pupil) => pupil.id === id)?.practice ?? null, choose, {
    "aria-label": label,
  });
}

/**
 * @param {TeacherSession} session
 * @param {number} id
 */
export function ownStepField(session, id) {
  return field(t("class.practice.own"), ownStepList(session, id), t("class.practice.own.help"));
}
