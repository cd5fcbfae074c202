// What the teacher's and the pupils' screens of homework by link share.

/** @import {TaskView} from "fildefer/classrooms" */
/** @import {Child} from "../../lib/dom.js" */
import { Refusal } from "../../lib/api.js";
import { html, render } from "../../lib/dom.js";
import { config } from "../../lib/games.js";
import { list, t } from "../../lib/text.js";
import { tile } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { dueSentence, heading, homeworkDetails, homeworkTitle } from "../parts.js";
import { loadOwnWork, loadSetTasks } from "./stored.js";

/** How long after it was due a task stays on the home page. */
const LINGER_SECONDS = 14 * 86_400;
const MOST_WAITING = 3;

export function checkOnDevice() {
  if (!config.on_device) throw new Refusal("task_needs_site", {}, 404);
}

/** @param {TaskView} task */
export const titleOf = (task) => task.title || homeworkTitle(task);

/** For the home page: the way back to a pupil's homework, and to a teacher's. */
export function drawWaiting() {
  /** @type {(title: string, help: string, address: string) => HTMLElement} */
  const link = (title, help, address) =>
    tile({ picture: icon("school"), title, help }, address, { look: "waiting-link" });
  const now = Date.now() / 1000;
  const own = loadOwnWork().filter(({ task, done_at }) => now < task.due_at + (done_at ? 0 : LINGER_SECONDS));
  const set = loadSetTasks().filter(({ task }) => now < task.due_at + LINGER_SECONDS);
  const links = own.slice(0, MOST_WAITING).map(({ id, task, names, done_at }) => {
    const help = `${list(names)} · ${done_at ? t("task.done") : dueSentence(task)}`;
    return link(
      t("class.homework.named", { task: titleOf(task) }),
      help,
      `#/task/${task.id}${done_at ? "" : `/${id}`}`,
    );
  });
  const titles = set
    .slice(0, MOST_WAITING)
    .map(({ task }) => titleOf(task))
    .join(" · ");
  const address = set.length === 1 ? `#/homework/${set[0].task.id}` : "#/homework";
  return html("div.turns", links, titles && link(t("task.set"), titles, address));
}

/** @param {string[]} parts */
export const nameFile = (...parts) => parts.join(" - ").replace(/[\\/:*?"<>|]/g, "_");

/**
 * @param {HTMLElement} host
 * @param {TaskView} task
 * @param {string} look
 * @param {Child[]} content
 */
export function drawTaskPage(host, task, look, ...content) {
  const details = [task.title && homeworkTitle(task), homeworkDetails(task)].filter(Boolean).join(" · ");
  const facts = html("p.help.centred", details, html("br"), dueSentence(task));
  const head = html("div", heading(t("class.homework"), titleOf(task)), facts);
  render(host, html("div", { class: ["page stack task-page", look] }, head, content));
}

/**
 * @param {string} title
 * @param {{title: string, about: Child, action: () => Child}[]} rows
 */
export function listCard(title, rows) {
  const items = rows.map(({ title, about, action }) =>
    html("li", html("span", html("b", title), html("small.help", about)), action()),
  );
  const list = html("ul.roster.class-homework", items);
  return rows.length > 0 && card(title, list);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  const head = html("h2.caps.ruled", title);
  return html("section.card.stack", { "data-key": title }, head, content);
}
