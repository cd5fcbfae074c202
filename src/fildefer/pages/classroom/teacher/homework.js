// The open homework, and who has done it.

import { html, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { loadWords } from "../../practice/glossary.js";
/** @import {TeachersHomework} from "fildefer/classrooms" */
/** @import {TeacherSession} from "../types.js" */
import { button, guard } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { dayAndHour } from "../clock.js";
import { localTime } from "../due-dates.js";
import { dueSentence, homeworkDetails, homeworkTitle } from "../parts.js";
import { printCardsButton } from "./cards.js";
import { dueFields, openHomeworkForm } from "./homework-form.js";
import { fetchResults, resultTable } from "./results.js";
import { classShelf } from "./steps.js";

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
  const due = dueFields(localTime(due_at));
  const change = async () => {
    await session.act("homework/{number}/due", { number, due_at: due.moment() });
    dialog.close();
  };
  const submit = html("button", { type: "submit", class: "button primary" }, t("class.homework.move"));
  const form = html("form", { class: "stack", onsubmit: guard(change) }, due.element, submit);
  const dialog = openDialog({ title: t("class.homework.move"), body: form });
}

/**
 * Who has done one homework, kept up to date as pupils hand it in.
 * @param {TeacherSession} session
 * @param {TeachersHomework} first
 */
async function openTask(session, first) {
  const { number } = first;
  const body = html("div", { class: "stack" });
  const french = await loadWords();
  let latest = 0;

  async function close() {
    const question = { title: t("class.homework.close"), text: t("class.homework.close.text") };
    if (await confirmDialog({ ...question, action: question.title }))
      await session.act("homework/{number}/close", { number });
  }

  async function update() {
    const turn = ++latest;
    const [result] = await fetchResults(session, number, number);
    const task = session.view.homework.find((each) => each.number === number);
    if (turn !== latest) return;
    if (!task || !result) {
      body.closest("dialog")?.close();
      return;
    }
    render(
      body,
      html("p", null, html("b", null, doneSentence(session, task)), " · ", dueSentence(task)),
      resultTable(result, french),
      html("p", { class: "help" }, t("class.homework.late_until", { date: dayAndHour(task.closes_at) })),
      html(
        "div",
        { class: "row" },
        button(t("class.homework.move"), () => openDueDate(session, task), { icon: "clock" }),
        button(t("class.homework.close"), close, { icon: "flag" }),
      ),
    );
  }

  await update();
  const dialog = openDialog({ title: homeworkTitle(first), body, look: "wide class-results" });
  session.whileOpen(dialog, () => update().catch(() => {}));
}

/** @param {TeacherSession} session */
export function openHomework(session) {
  const body = html("div", { class: "stack" });
  const create = () =>
    openHomeworkForm({
      practice: session.view.settings.practice,
      shelf: classShelf(session),
      closing: session.view.expires_at,
      give: (kind, order) => session.act(`homework/${kind}`, order),
    });

  function draw() {
    const tasks = session.view.homework.map((task) =>
      html(
        "li",
        { "data-key": task.number },
        html(
          "span",
          null,
          html("b", null, homeworkTitle(task)),
          html("small", { class: "help" }, homeworkDetails(task)),
          html("small", { class: "help" }, dueSentence(task)),
        ),
        button(doneSentence(session, task), () => openTask(session, task), {
          icon: "eye",
          "data-key": "who",
        }),
      ),
    );
    render(
      body,
      tasks.length > 0
        ? html("ul", { class: "roster class-homework" }, tasks)
        : html("p", null, t("class.homework.about")),
      button(t("class.homework.new"), create, { icon: "plus", look: "primary" }),
      html("p", { class: "help" }, t("class.homework.cards")),
      printCardsButton(session),
    );
  }

  draw();
  session.whileOpen(openDialog({ title: t("class.homework"), body }), draw);
}
