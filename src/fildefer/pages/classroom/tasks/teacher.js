// The teacher's side of homework by link: her tasks, and the results of each.

import { Refusal, request } from "../../lib/api.js";
import { html, render } from "../../lib/dom.js";
import { mayEraseStorage } from "../../lib/storage.js";
import { explain, list, t } from "../../lib/text.js";
import { saveBackup } from "../../local/backup.js";
import { loadWords } from "../../practice/glossary.js";
import { drawUnsure } from "../../practice/report.js";
import { loadUsualFrench } from "../../practice/stored.js";
import { button, field, fold, guard, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { pasteTable } from "../../ui/paste-table.js";
import { nameInput } from "../../ui/seats.js";
import { linkWays, saveFile } from "../../ui/share.js";
import { shortDayAndHour } from "../clock.js";
import { afterAsking, dueSentence, heading, nameRoles } from "../parts.js";
import { openHomeworkForm } from "../teacher/homework-form.js";
import { classSummary, exportButtons, resultTable } from "../teacher/results.js";
import { collector, takeHandIn } from "./collect.js";
import { card, checkOnDevice, drawTaskPage, listCard, nameFile, titleOf } from "./parts.js";
import { workButtons } from "./pupil.js";
import {
  findSetTask,
  forgetMarked,
  forgetSetTask,
  loadMarked,
  loadOwnWork,
  loadSetTasks,
  saveSetTask,
} from "./stored.js";

/** @import {Attribution, TaskView, Work} from "fildefer/classrooms" */
/** @import {SetTask} from "./stored.js" */
/** @import {PageContext} from "../../lib/types.js" */

const LONGEST_TITLE = 60;
const HARDEST_WORDS = 12;

/** @param {TaskView} task */
function openLink(task) {
  const body = [html("p", t("task.link.text")), linkWays(task.code, nameFile(titleOf(task)))];
  openDialog({ title: t("task.link"), body });
}

function openNewTask() {
  const title = nameInput("", {
    name: "title",
    maxlength: LONGEST_TITLE,
    placeholder: t("task.title.example"),
  });
  const usual = loadUsualFrench();
  openHomeworkForm({
    practice: usual.step === "none" ? { ...usual, step: "choose" } : usual,
    lead: field(t("task.title"), title),
    async give(kind, order) {
      const task = await request(`POST device/homework/${kind}`, { ...order, title: title.value });
      saveSetTask(task);
      location.hash = `#/homework/${task.id}/link`;
    },
  });
}

const keepingNote = () => [
  html("p.help", t("task.kept"), mayEraseStorage() && ` ${t("task.kept.may_be_erased")}`),
  button(t("home.backup.save"), saveBackup, { icon: "download", look: "quiet" }),
];

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
function openList(host, { setTitle, signal }) {
  const collecting = collector(draw, signal);

  function draw() {
    const own = loadOwnWork().map((work) => ({
      title: `${titleOf(work.task)} · ${list(work.names)}`,
      about: dueSentence(work.task),
      action: () => workButtons(work, draw),
    }));
    const set = loadSetTasks().map(({ task }) => ({
      title: titleOf(task),
      about: dueSentence(task),
      action: () =>
        button(t("task.count", { count: loadMarked(task.id).length }), `#/homework/${task.id}`, {
          icon: "eye",
        }),
    }));
    const create = button(t("class.homework.new"), openNewTask, { icon: "plus", look: "primary large" });
    const content = [
      heading(t("task.by_link"), t("class.homework")),
      listCard(t("task.yours"), own),
      card(t("task.for_teachers"), set.length === 0 && html("p", t("task.about")), create),
      listCard(t("task.set"), set),
      html("section.card", fold(t("task.collect"), collecting, { open: set.length > 0 })),
      set.length > 0 && keepingNote(),
    ];
    render(host, html("div.page.narrow.stack.task-page", content));
  }

  setTitle(t("class.homework"));
  draw();
}

/**
 * @param {SetTask} set
 * @param {(listed: string[]) => Promise<void>} use
 */
async function openClassList({ task, listed }, use) {
  /** @param {string[]} names */
  const take = (names) => use(names).then(() => dialog.close());
  const earlier = loadSetTasks().filter((other) => other.task.id !== task.id && other.listed.length > 0);
  const choices = [
    { value: listed, label: "–" },
    ...earlier.map((other) => ({ value: other.listed, label: titleOf(other.task) })),
  ];
  const table = await pasteTable({
    label: t("class.names.paste"),
    help: t("task.list.help"),
    text: listed.join("\n"),
    roles: nameRoles(),
    read: (asked) => request("POST device/homework/names", asked),
    result({ names }) {
      const found = names.map(({ name }) => name);
      return [
        button(t("task.list.use", { count: found.length }), () => take(found), { look: "primary" }),
        html("p", found.join(" · ")),
      ];
    },
  });
  const body = [
    earlier.length > 0 &&
      field(
        t("task.list.earlier"),
        select(choices, listed, (names) => guard(() => take(names))()),
      ),
    table,
    listed.length > 0 && button(t("task.list.clear"), () => take([]), { look: "quiet" }),
  ];
  const dialog = openDialog({ title: t("task.list"), body, look: "wide" });
}

/**
 * What the teacher should know of a hand-in, and whether it calls for a look.
 * @param {Attribution} attribution
 * @param {Work} work
 */
function describe({ pupil, counts, is_unlisted, lacks_french, partners, same_as }, { name, changed_at }) {
  return [
    shortDayAndHour(changed_at / 1000),
    name !== pupil && t("task.signed", { name }),
    partners.length > 0 && t("task.with", { names: list(partners) }),
    !counts && t("task.replaced"),
    is_unlisted && t("task.unlisted"),
    lacks_french && t("task.lacks_french"),
    same_as.length > 0 && t("task.same_as", { names: list(same_as) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {SetTask} set
 * @param {Attribution} attribution
 * @param {Work} work
 * @param {() => Promise<void>} update
 */
function openWork({ task, listed }, attribution, work, update) {
  const input = nameInput(attribution.pupil, { list: "task-pupils" });
  const rename = async () => {
    saveSetTask(task, { renamed: { ...findSetTask(task.id)?.renamed, [work.key]: input.value.trim() } });
    await update().then(() => dialog.close());
  };
  const remove = async () => {
    forgetMarked(work);
    await update().then(() => dialog.close());
  };
  const form = html(
    "form.stack",
    { onsubmit: guard(rename) },
    field(t("task.whose"), input, t("task.whose.help")),
    html(
      "datalist",
      { id: "task-pupils" },
      listed.map((value) => html("option", { value })),
    ),
    html("button", { type: "submit", class: "button primary" }, t("task.whose.save")),
  );
  const body = [
    html("p.help", describe(attribution, work)),
    form,
    work.game && button(t("task.watch"), `#/open/${work.game}`, { icon: "eye" }),
    button(t("task.remove"), remove, { icon: "trash", look: "quiet" }),
  ];
  const dialog = openDialog({ title: attribution.pupil, body });
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 * @param {SetTask} first
 */
async function openResults(host, { path, setTitle, signal }, first) {
  const { task } = first;
  const [lookUp, collecting] = [await loadWords(), collector(update, signal, task.id)];
  const gather = () => {
    const { listed, renamed } = findSetTask(task.id) ?? first;
    return { code: task.code, works: loadMarked(task.id), listed, renamed };
  };

  /** @param {"csv" | "xlsx"} kind @param {string} zone */
  async function download(kind, zone) {
    const { base64 } = await request("POST device/homework/export", { collection: gather(), kind, zone });
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    saveFile(new Blob([bytes]), `${nameFile(titleOf(task))}.${kind}`);
  }

  const remove = afterAsking("task.delete", () => {
    forgetSetTask(task.id);
    location.replace("#/homework");
  });

  /** @param {string[]} listed */
  function useList(listed) {
    saveSetTask(task, { listed });
    return update();
  }

  async function update() {
    const collection = gather();
    const set = { task, ...collection };
    const report = await request("POST device/homework/report", { collection }, { signal });
    const { lines } = report.result;
    const count = lines.filter(({ done_at }) => done_at !== null).length;
    const works = report.attributions.map((attribution) => {
      const work = /** @type {Work} */ (collection.works.find(({ key }) => key === attribution.key));
      const action = () => button(t("class.homework.see"), () => openWork(set, attribution, work, update));
      return { ...attribution, work, title: attribution.pupil, about: describe(attribution, work), action };
    });
    const missing = lines.filter(({ status }) => status === "not_handed_in").map(({ name }) => name);
    const doubtful = works.filter(
      ({ counts, is_unlisted, lacks_french, same_as }) =>
        !counts || is_unlisted || lacks_french || same_as.length > 0,
    );
    const unsure = works.flatMap(({ counts, pupil, work }) =>
      (counts ? work.unsure : []).map((answer) => html("li", pupil, " · ", drawUnsure(answer))),
    );
    const tools = html(
      "div.row.centred",
      button(t("task.link"), () => openLink(task), { icon: "link" }),
      button(t("task.list"), () => openClassList(set, useList), { icon: "person" }),
      button(t("task.all"), "#/homework", { look: "quiet" }),
    );
    const results = card(
      t("class.results"),
      html("p", html("b", t("class.homework.done_by", { count, total: lines.length }))),
      missing.length > 0 && html("p.aside-note.task-missing", t("task.missing", { names: list(missing) })),
      exportButtons(download),
      report.pupils.some(({ sentences }) => sentences > 0) &&
        classSummary({ ...report, lookUp }, HARDEST_WORDS),
      resultTable(report.result, lookUp),
      html("p.help", t("task.no_proof")),
    );
    drawTaskPage(
      host,
      task,
      "class-results",
      tools,
      card(t("task.collect"), collecting),
      listCard(t("task.doubtful"), doubtful),
      lines.length > 0 && results,
      unsure.length > 0 && card(t("task.unsure"), html("ul.stack", unsure)),
      works.length > 0 && fold(t("task.each"), listCard(t("task.count", { count: works.length }), works)),
      keepingNote(),
      button(t("task.delete"), remove, { icon: "trash", look: "quiet" }),
    );
  }

  setTitle(titleOf(task));
  // Another tab may have collected meanwhile.
  document.addEventListener(
    "visibilitychange",
    guard(() => document.hidden || update()),
    { signal },
  );
  await update();
  if (path[1] !== "link") return;
  history.replaceState(null, "", `#/homework/${task.id}`);
  openLink(task);
}

/**
 * @param {HTMLElement} host
 * @param {string} code Of one hand-in.
 */
async function openLine(host, code) {
  try {
    location.replace(`#/homework/${(await takeHandIn(code)).task}`);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "task_unknown")) throw error;
    // Pupils follow their own line, to see that it works.
    const words = [html("p", t("task.line.text")), html("p.help", explain(error))];
    const content = card(t("task.hand_in.line"), words, button(t("task.all"), "#/homework"));
    render(host, html("div.page.narrow.stack", heading(t("task.by_link"), t("class.homework")), content));
  }
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  checkOnDevice();
  const { link, path } = context;
  if (link) return openLine(host, link);
  if (!path[0]) return openList(host, context);
  const set = findSetTask(path[0]);
  if (!set) throw new Refusal("task_unknown", {}, 404);
  return openResults(host, context, set);
}
