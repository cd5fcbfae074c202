// The class's French on the teacher's page: its steps and lists, the hardest words and, on request, each pupil.

import { html, keep, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { frenchForm, stepChoices } from "../../practice/form.js";
import { loadWords } from "../../practice/glossary.js";
import { drawUnsure } from "../../practice/report.js";
import { deviceShelf } from "../../practice/stored.js";
import { button, guard, segmented, select } from "../../ui/controls.js";
import { serverTime, startOfDay } from "../clock.js";
import { afterAsking, named } from "../parts.js";
import { classSummary, TALLY_COLUMNS, tallyCells, wideLedger } from "./results.js";

/** @import {StepOrNone} from "fildefer/french" */
/** @import {Operation, TeacherSession} from "../session.js" */
/** @import {Lookup} from "../../practice/glossary.js" */

/** Each period, and how many days ago it began. */
const PERIODS = { today: 0, week: 6, all: null };
const WORDS_ON_THE_PAGE = 6;
const WORDS_IN_THE_DIALOG = 12;
const NO_ANSWERS = { sentences: 0, marked: 0, right: 0, missed: [] };

/** @typedef {keyof typeof PERIODS} Period */
/** @typedef {Operation<"GET", "evidence">["gives"] & {lookUp: Lookup}} Loaded */

/**
 * @param {TeacherSession} session
 * @param {Period} period
 * @param {(evidence: Loaded) => void} changed
 * @param {AbortSignal} signal
 */
function followEvidence(session, period, changed, signal) {
  const load = async () => {
    const since = PERIODS[period] === null ? 0 : startOfDay(serverTime(), PERIODS[period]);
    const [evidence, lookUp] = await Promise.all([session.get("evidence", { since }, signal), loadWords()]);
    changed({ ...evidence, lookUp });
  };
  session.keepLoaded("answers", load, signal);
}

/**
 * @param {TeacherSession} session
 * @param {Loaded} evidence
 */
function describePupils(session, { pupils, unsure, lookUp }) {
  const rows = session.members.map(({ id, name }) => {
    const tally = pupils.find(({ pupil }) => pupil === id) ?? NO_ANSWERS;
    const step = html("td", ownStepList(session, id, t("class.practice.step_of", { name })));
    return html(
      "tr",
      { "data-key": id },
      html("th", { scope: "row" }, name),
      tallyCells(tally, lookUp),
      step,
    );
  });
  const erase = afterAsking("practice.unsure.erase", () => session.post("french/typed/erase"));
  const typed = unsure.map((answer) => html("li", answer.name, " · ", drawUnsure(answer)));
  return [
    wideLedger(["pupil", ...TALLY_COLUMNS], rows, t("class.practice.own")),
    typed.length > 0 && [
      html("h3.caps.ruled", t("practice.unsure.count", { count: typed.length })),
      html("ul.stack", typed),
      button(t("practice.unsure.erase"), erase, { icon: "trash", look: "quiet" }),
    ],
  ];
}

/** @param {TeacherSession} session */
function openEvidence(session) {
  const periods = named(/** @type {Period[]} */ (Object.keys(PERIODS)), (name) => t(`class.period.${name}`));
  /** @type {{period: Period, evidence?: Loaded}} */
  const shown = { period: "today" };
  let following = new AbortController();
  const draw = () => [
    segmented(t("class.period"), periods, shown.period, follow),
    shown.evidence && [
      classSummary(shown.evidence, WORDS_IN_THE_DIALOG),
      describePupils(session, shown.evidence),
    ],
    html("p.help", t("class.practice.no_exam")),
  ];
  const dialog = session.openLive(t("class.practice"), draw, "wide class-results");

  /** @param {Period} period */
  function follow(period) {
    following.abort();
    following = new AbortController();
    shown.period = period;
    const show = (/** @type {Loaded} */ evidence) => {
      shown.evidence = evidence;
      dialog.redraw();
    };
    followEvidence(session, period, show, following.signal);
  }

  follow(shown.period);
  dialog.signal.addEventListener("abort", () => following.abort());
}

/**
 * The page may be projected, so names come only with a press.
 * @param {TeacherSession} session
 * @param {AbortSignal} signal
 */
export function practicePanel(session, signal) {
  const element = html("section.card.columns.class-practice");
  const today = keep(html("div.stack"));
  followEvidence(session, "today", (found) => render(today, classSummary(found, WORDS_ON_THE_PAGE)), signal);
  const form = frenchForm(
    session.view.settings.practice,
    (practice) => session.act("settings", { practice }),
    classShelf(session),
  );
  let shown = "";

  function update() {
    const { settings, played } = session.view;
    // Any other change of the class must not undo a choice that is on its way.
    if (JSON.stringify(settings.practice) === shown) form.update();
    else form.update(settings.practice);
    shown = JSON.stringify(settings.practice);
    const evidence = [
      html("h2.caps.ruled", t("class.practice.today")),
      today,
      button(t("class.practice.each"), () => openEvidence(session), { icon: "eye" }),
    ];
    render(element, form.element, played > 0 && html("div.stack", evidence));
  }

  return { element, update };
}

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
