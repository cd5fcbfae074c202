// A pupil's side of a task's link: giving a name, doing it and handing it in.

/** @import {TaskView} from "fildefer/classrooms" */
/** @import {PageContext} from "../../lib/types.js" */
/** @import {OwnWork} from "./stored.js" */
import { Refusal, request } from "../../lib/api.js";
import { html } from "../../lib/dom.js";
import { hold, newToken, release } from "../../lib/keyring.js";
import { list, t } from "../../lib/text.js";
import { button, field, guard } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { nameInput } from "../../ui/seats.js";
import { copyText, linkWith, saveFile } from "../../ui/share.js";
import { afterAsking } from "../parts.js";
import { card, checkOnDevice, drawTaskPage, listCard, nameFile, titleOf } from "./parts.js";
import { findSetTask, forgetOwnWork, loadOwnWork, saveOwnWork } from "./stored.js";

/** As long as a table's. */
const ID_LENGTH = 22;

/** @param {string} id */
const findWork = (id) => loadOwnWork().find((work) => work.id === id);

/** @param {Pick<OwnWork, "id" | "task" | "names">} work */
const begin = ({ id, task, names }) =>
  request("POST device/homework/begin", { code: task.code, work_id: id, names });

/** @param {OwnWork} work */
async function openHandIn(work) {
  const { task, id, names, best, changed_at, done_at } = findWork(work.id) ?? work;
  const asked = { code: task.code, work: { id, names, best, changed_at, done_at } };
  const { code } = await request("POST device/homework/hand_in", asked);
  const line = `${names.join(" + ")} · ${linkWith(code)}`;
  const save = () =>
    saveFile(new Blob([`${line}\n`], { type: "text/plain" }), `${nameFile(...names, titleOf(task))}.txt`);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onfocus = ({ currentTarget }) => currentTarget.select();
  const body = [
    !done_at && html("p.aside-note", t("task.hand_in.unfinished")),
    html("p", t("task.hand_in.text")),
    field(t("task.hand_in.line"), html("input", { type: "text", readonly: true, value: line, onfocus })),
    button(t("task.hand_in.copy"), () => copyText(line), { icon: "copy", look: "primary large" }),
    button(t("share.file"), save, { icon: "download" }),
  ];
  openDialog({ title: t("task.hand_in"), body });
}

/**
 * @param {OwnWork} work
 * @param {string} [look]
 */
const handInButton = (work, look = "primary") =>
  button(t("task.hand_in"), () => openHandIn(work), { icon: "share", look });

/**
 * @param {OwnWork} work
 * @param {() => void} changed
 */
export function workButtons(work, changed) {
  const remove = afterAsking(
    "task.own.delete",
    async () => {
      if (work.task.game) await request("DELETE ui/tables/{table_id}", { table_id: work.id }).catch(() => {});
      release(work.id);
      forgetOwnWork(work.id);
      changed();
    },
    { names: list(work.names) },
  );
  const trash = button(t("task.own.delete"), remove, { icon: "trash", look: "quiet icon-only" });
  const label = t(work.done_at ? "class.homework.see" : "class.homework.resume");
  const openIt = button(label, `#/task/${work.task.id}/${work.id}`, { look: work.done_at ? "" : "primary" });
  return html("div.row", openIt, handInButton(work, work.done_at ? "primary" : ""), trash);
}

/**
 * @param {HTMLElement} host
 * @param {TaskView} task
 */
function openTask(host, task) {
  let count = 1;

  /** @param {{currentTarget: HTMLFormElement}} event */
  async function start({ currentTarget }) {
    const typed = new FormData(currentTarget).getAll("pupil").map(String);
    const names = typed
      .filter((name, index) => index === 0 || name.trim())
      .map((name) => name.trim().replace(/\s+/g, " "));
    const spell = (/** @type {string[]} */ some) =>
      some
        .map((name) => name.toLowerCase())
        .sort()
        .join("\n");
    const earlier = loadOwnWork().find(
      (work) => work.task.id === task.id && spell(work.names) === spell(names),
    );
    const work = earlier ?? { id: newToken().slice(0, ID_LENGTH), task, names, best: {}, done_at: null };
    await begin(work);
    if (!earlier) saveOwnWork(work);
    location.hash = `#/task/${task.id}/${work.id}`;
  }

  function addPupil() {
    count += 1;
    draw();
    /** @type {HTMLElement} */ (host.querySelectorAll("input")[count - 1]).focus();
  }

  function draw() {
    const begun = loadOwnWork().filter((work) => work.task.id === task.id);
    const rows = begun.map((work) => ({
      title: list(work.names),
      about: t(work.done_at ? "task.done" : "task.begun"),
      action: () => workButtons(work, draw),
    }));
    const inputs = Array.from({ length: count }, (_, index) =>
      field(
        t(index ? "task.classmate" : "task.name"),
        nameInput("", { name: "pupil", required: index === 0 }),
      ),
    );
    const form = html(
      "form.stack",
      { onsubmit: guard(start) },
      inputs,
      count > 1 && html("p.help", t("task.together")),
      html(
        "button",
        { type: "submit", class: ["button large", !begun.length && "primary"] },
        t("class.homework.begin"),
      ),
      count < task.most_pupils && button(t("task.add_classmate"), addPupil, { icon: "plus", look: "quiet" }),
    );
    drawTaskPage(
      host,
      task,
      "narrow",
      listCard(t("task.on_device"), rows),
      card(t(begun.length > 0 ? "task.someone_else" : "task.who"), form),
      html("p.help.centred", t("task.private")),
      findSetTask(task.id) && button(t("class.results"), `#/homework/${task.id}`, { icon: "chart" }),
    );
  }

  draw();
  return { relabel: draw };
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 * @param {OwnWork} work
 */
async function openGame(host, context, work) {
  const [{ tokens }, { openTable }, { practiceHooks }] = await Promise.all([
    begin(work),
    import("../../screens/table.js"),
    import("../../practice/own-table.js"),
  ]);
  hold(work.id, { tokens });
  const hooks = practiceHooks(context.signal);
  return openTable(host, work.id, context, {
    ...hooks,
    home: `#/task/${work.task.id}`,
    changed(session, news, aside) {
      const { is_over } = session.view;
      if (is_over === !findWork(work.id)?.done_at)
        saveOwnWork({ ...work, done_at: is_over ? Date.now() : null });
      hooks.changed(session, news, aside);
    },
    moreMenu: () => [{ label: t("task.hand_in"), icon: "share", run: () => openHandIn(work) }],
    moreResult: (session) => [handInButton(work, "primary large task-hand-in"), hooks.moreResult(session)],
  });
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 * @param {OwnWork} work
 */
async function openOwnPuzzles(host, context, work) {
  const [{ puzzles, goals }, { openPuzzles }] = await Promise.all([
    begin(work),
    import("../pupil/puzzles.js"),
  ]);
  const loadBest = () => (findWork(work.id) ?? work).best;
  return openPuzzles(host, context, {
    draft: `task ${work.id}`,
    puzzles,
    goals,
    list: `#/task/${work.task.id}`,
    scores: () => goals.map((_, index) => loadBest()[index]?.score ?? null),
    async handIn(puzzle, string) {
      const score = await request("POST device/homework/judge", { code: work.task.code, puzzle, string });
      if (score <= (loadBest()[puzzle]?.score ?? Number.NEGATIVE_INFINITY)) return;
      /** @type {OwnWork["best"]} */
      const best = { ...loadBest(), [puzzle]: { string, score } };
      const isDone = goals.every((goal, at) => best[at]?.score >= goal);
      // A better string later on must not make it late.
      saveOwnWork({ ...work, best, done_at: findWork(work.id)?.done_at ?? (isDone ? Date.now() : null) });
    },
    finish: () => handInButton(work),
  });
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  checkOnDevice();
  const { link, path, setTitle, signal } = context;
  const [taskId, workId] = path;
  const work = findWork(workId);
  if (work) return (work.task.game ? openGame : openOwnPuzzles)(host, context, work);
  const task = link
    ? await request("POST device/homework/read", { code: link }, { signal })
    : loadOwnWork().find((each) => each.task.id === taskId)?.task;
  if (!task) throw new Refusal("task_not_here", {}, 404);
  setTitle(titleOf(task));
  return openTask(host, task);
}
