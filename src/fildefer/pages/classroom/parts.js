// Small things that the teacher's and the pupils' screens share.

import { spacedCode } from "../lib/class-keys.js";
import { html } from "../lib/dom.js";
import { config, gameTitle, levelTitle, loadGame } from "../lib/games.js";
import { has, t } from "../lib/text.js";
import { describeFrench } from "../practice/form.js";
import { field, guard } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { linkTo } from "../ui/share.js";
import { dayAndHour, minutesAndSeconds, weekdayAndHour } from "./clock.js";

/** @import {HomeworkView, RaceOutcome, TaskView} from "fildefer/classrooms" */
/** @import {Child} from "../lib/dom.js" */

/**
 * @param {string} above
 * @param {string} title
 */
export function heading(above, title) {
  return html("div", { class: "heading" }, html("p", { class: "caps" }, above), html("h1", null, title));
}

/**
 * Fields over the button that sends them.
 * @param {Child} fields
 * @param {string} action
 * @param {(values: FormData, form: HTMLFormElement) => unknown} submit
 * @param {string} [look] Of the button.
 */
export function stackedForm(fields, action, submit, look = "primary large") {
  const onsubmit = guard(({ currentTarget: form }) => submit(new FormData(form), form));
  return html(
    "form.stack",
    { onsubmit },
    fields,
    html("button", { type: "submit", class: ["button", look] }, action),
  );
}

/**
 * The choices of a list or of segments.
 * @template Value
 * @param {Value[]} values
 * @param {(value: Value) => string} name
 */
export const named = (values, name) => values.map((value) => ({ value, label: name(value) }));

/** @param {number} count */
export const pegsTitle = (count) => t("class.race.pegs", { count });

/** What a column of a pasted class list may hold. */
export const nameRoles = () => named(["name", "first", "last"], (role) => t(`class.names.role.${role}`));

/** @param {{code: string}} view */
export const classTitle = ({ code }) => t("class.named", { code: spacedCode(code) });

/**
 * One field, with its button beside it.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} action
 * @param {() => unknown} submit
 */
export function inlineForm(label, control, action, submit) {
  const go = html("button", { type: "submit", class: "button" }, action);
  return html("form.row.class-inline", { onsubmit: guard(submit) }, field(label, control), go);
}

/**
 * @param {string} key Of the action. Its explanation is `<key>.text`, and `<key>.go` may word its button.
 * @param {() => unknown} act
 * @param {Record<string, any>} [facts]
 */
export function afterAsking(key, act, facts) {
  const action = t(has(`${key}.go`) ? `${key}.go` : key);
  return async () => (await confirmDialog({ title: t(key), text: t(`${key}.text`, facts), action })) && act();
}

export function typedAddress() {
  return linkTo("").replace(/^https?:\/\/|\/$/g, "");
}

/** @param {{expires_at: number, erases_at: number, is_closed?: boolean}} dates */
export function expirySentence({ expires_at, erases_at, is_closed }) {
  return t(is_closed ? "class.expired" : "class.expiry", {
    closing: dayAndHour(expires_at),
    erasure: dayAndHour(erases_at),
  });
}

/**
 * The catalogue's entries `<prefix>.1`, `<prefix>.2` and so on.
 * @param {string} prefix
 */
export function numberedTexts(prefix) {
  const texts = [];
  while (has(`${prefix}.${texts.length + 1}`)) texts.push(t(`${prefix}.${texts.length + 1}`));
  return texts;
}

/** @param {string} text With its bold parts between double stars. */
export function withBold(text) {
  return text.split("**").map((part, index) => (index % 2 ? html("b", null, part) : part));
}

/** Races and homework use the puzzles of the first game that has any. */
export async function loadPuzzleUi() {
  const { puzzles } = await loadGame(
    config.games.find(({ offers }) => offers.includes("puzzles"))?.name ?? "",
  );
  return /** @type {NonNullable<typeof puzzles>} */ (puzzles)();
}

/** @param {{game: string | null}} task */
export function homeworkTitle({ game }) {
  return game ? gameTitle(game) : t("class.homework.puzzles");
}

/** @param {HomeworkView | TaskView} task */
export function homeworkDetails({ level, practice, puzzles }) {
  if (!level) return t("class.homework.puzzle_count", { count: puzzles });
  const step = practice.step !== "none" && t("class.homework.step", { step: describeFrench(practice) });
  return [t("class.homework.against", { level: levelTitle(level) }), step].filter(Boolean).join(" · ");
}

/** @param {HomeworkView | TaskView} task */
export function dueSentence({ due_at }) {
  return t("class.homework.due", { date: weekdayAndHour(due_at) });
}

/**
 * A line of a list of homework.
 * @param {HomeworkView} task
 * @param {Child} state
 * @param {Child} action
 */
export function homeworkItem(task, state, action) {
  const words = html(
    "span",
    html("b", homeworkTitle(task)),
    html("small.help", homeworkDetails(task)),
    state,
  );
  return html("li", { "data-key": task.number }, words, action);
}

/** @param {{isOffline: boolean}} session */
export function offlineNote(session) {
  return session.isOffline && html("p", { class: "aside-note" }, t("notice.offline"));
}

/**
 * @param {RaceOutcome} race
 * @param {number} [you]
 */
export function raceRanking({ ranking, best }, you) {
  if (ranking.length === 0) return html("p", { class: "muted" }, t("class.race.nobody"));
  const entries = ranking.map(({ pupil, name, score, seconds }, index) =>
    html(
      "li",
      { class: [pupil === you && "is-you", score >= best && "is-perfect"] },
      html("span", { class: "class-rank" }, index + 1),
      html("span", { class: "class-name" }, name),
      html("small", { class: "muted" }, minutesAndSeconds(seconds)),
      html("b", null, score),
    ),
  );
  return html("ol", { class: "class-ranking", "aria-label": t("class.race.ranking") }, entries);
}
