// What the teacher's and the pupils' screens of homework by link share.

/** @import {TaskView} from "fildefer/classrooms" */
/** @import {Child} from "../../lib/dom.js" */
import { Refusal } from "../../lib/api.js";
import { html, render } from "../../lib/dom.js";
import { config } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { dueSentence, heading, homeworkDetails, homeworkTitle } from "../parts.js";

export function checkOnDevice() {
  if (!config.on_device) throw new Refusal("task_needs_site", {}, 404);
}

/** @param {TaskView} task */
export const titleOf = (task) => task.title || homeworkTitle(task);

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
