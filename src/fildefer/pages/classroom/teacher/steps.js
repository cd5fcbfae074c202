// Choosing the step at which pupils give their sentences.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { STEPS } from "../../practice/steps.js";
/** @import {Practice} from "fildefer/classrooms" */
/** @import {TeacherSession} from "../types.js" */
import { field, guarded, segmented, select } from "../../ui/controls.js";

function stepChoices() {
  /** @type {Practice[]} */
  const steps = ["none", ...STEPS];
  return steps.map((value) => ({ value, label: t(`practice.step.${value}`) }));
}

/**
 * @param {Practice} step
 * @param {(step: Practice) => unknown} choose
 */
export function stepField(step, choose) {
  const choices = segmented(t("class.practice.step"), stepChoices(), step, choose);
  choices.append(html("p", { class: "help" }, t(`practice.step.${step}.help`)));
  return choices;
}

/**
 * A list that gives one pupil a step of their own. It is never shown on the projector.
 * @param {TeacherSession} session
 * @param {number} id
 * @param {string} [label] For a list that has no visible label.
 */
export function ownStepList(session, id, label) {
  const choices = [{ value: null, label: t("class.practice.as_class") }, ...stepChoices()];
  /** @param {Practice | null} practice */
  const choose = (practice) =>
    guarded(() => session.act("pupils/{pupil}/practice", { pupil: id, practice }))();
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
