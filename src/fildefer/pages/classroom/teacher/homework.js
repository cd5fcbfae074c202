// The open homework, and who has done it.

import { html, keep, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { loadWords } from "../../practice/glossary.js";
import { button } from "../../ui/controls.js";
import { dayAndHour, localTime } from "../clock.js";
import { afterAsking, dueSentence, homeworkItem, homeworkTitle, stackedForm } from "../parts.js";
import { classShelf } from "./evidence.js";
import { dueFields, openHomeworkForm } from "./homework-form.js";
import { printCardsButton } from "./pupils.js";
import { resultTable } from "./results.js";

/** @import {TeachersHomework} from "fildefer/classrooms" */
/** @import {TeacherSession} from "../session.js" */

/**
 * @param {TeacherSession} session
 * @param {TeachersHomework} task
 */
function doneSentence({ members }, { done }) {
  const count = members.filter(({ id }) => done.includes(id)).length;
  return t("class.homework.done_by", { count, total: members.length });
}

/**
 * @param {TeacherSession} session
 * @param {TeachersHomework} task
 */
function openDueDate(session, { number, due_at }) {
  const [title, due] = [t("class.homework.move"), dueFields(localTime(due_at))];
  session.offer(title, (act) =>
    stackedForm(
      due.element,
      title,
      () => act("homework/{number}/due", { number, due_at: due.moment() }),
      "primary",
    ),
  );
}

/**
 * Who has done one homework, kept up to date as pupils hand it in.
 * @param {TeacherSession} session
 * @param {TeachersHomework} task
 */
async function openTask(session, task) {
  const { number } = task;
  const [french, table] = [await loadWords(), keep(html("div"))];
  const close = afterAsking("class.homework.close", () => session.act("homework/{number}/close", { number }));
  const draw = () => [
    html("p", html("b", doneSentence(session, task)), " · ", dueSentence(task)),
    table,
    html("p.help", t("class.homework.late_until", { date: dayAndHour(task.closes_at) })),
    html(
      "div.row",
      button(t("class.homework.move"), () => openDueDate(session, task), { icon: "clock" }),
      button(t("class.homework.close"), close, { icon: "flag" }),
    ),
  ];
  const load = async () => {
    const [result] = (await session.get("results", { first: number, last: number })).results;
    render(table, result && resultTable(result, french));
  };
  const follow = () => {
    const latest = session.view.homework.find((each) => each.number === number);
    if (!latest) return dialog.close();
    task = latest;
    dialog.redraw();
  };
  const dialog = session.openLive(homeworkTitle(task), draw, "wide class-results");
  session.events.addEventListener("view", follow, { signal: dialog.signal });
  session.keepLoaded("view", load, dialog.signal);
}

/** @param {TeacherSession} session */
export function openHomework(session) {
  const create = () =>
    openHomeworkForm({
      practice: session.view.settings.practice,
      shelf: classShelf(session),
      closing: session.view.expires_at,
      give: (kind, order) => session.act(`homework/${kind}`, order),
    });
  /** @param {TeachersHomework} task */
  const drawTask = (task) =>
    homeworkItem(
      task,
      html("small.help", dueSentence(task)),
      button(doneSentence(session, task), () => openTask(session, task), { icon: "eye", "data-key": "who" }),
    );
  session.openLive(t("class.homework"), () => [
    session.view.homework.length > 0
      ? html("ul.roster.class-homework", session.view.homework.map(drawTask))
      : html("p", t("class.homework.about")),
    button(t("class.homework.new"), create, { icon: "plus", look: "primary" }),
    html("p.help", t("class.homework.cards")),
    printCardsButton(session),
  ]);
}
