// Taking in hand-ins, pasted or dropped. Each is marked and stored by itself, so a bad one spoils nothing.

/** @import {Found} from "fildefer/classrooms" */
import { Refusal, request } from "../../lib/api.js";
import { html, keep, render } from "../../lib/dom.js";
import { explain, t } from "../../lib/text.js";
import { button, field, guard } from "../../ui/controls.js";
import { findSetTask, loadSetTasks, saveMarked, saveSetTask } from "./stored.js";

/** As in Python, which checks it too. This only saves loading a huge file into memory. */
const MOST_BYTES = 20_000_000;

/** @type {Blob[]} What was pasted on the home page. */
const brought = [];

/**
 * @param {Blob} source With hand-ins, for the next screen's collector.
 * @returns {boolean} False on a device that has set no homework.
 */
export function bring(source) {
  return loadSetTasks().length > 0 && brought.push(source) > 0;
}

/**
 * @param {string} code
 * @returns {Promise<{task: string, isNew: boolean}>}
 */
export async function takeHandIn(code) {
  const known = Object.fromEntries(loadSetTasks().map(({ task }) => [task.id, task.code]));
  const works = await request("POST device/homework/mark", { code, known });
  return { task: works[0].task, isNew: works.map(saveMarked).includes(true) };
}

/**
 * @param {Blob[]} sources
 * @param {string | undefined} shown The id of the task on the screen.
 * @param {(done: number, total: number) => void} progress
 */
async function takeAll(sources, shown, progress) {
  const counts = { read: 0, known: 0, other: 0, tasks: 0 };
  /** @type {[string, string][]} */
  const problems = [];
  /** @type {Found[]} */
  const found = [];
  /** @type {Map<string, string[]>} Where each hand-in came, by its code. */
  const places = new Map();
  for (const source of sources) {
    const name = source instanceof File ? source.name : "";
    await request("POST device/homework/find", { file: source.slice(0, MOST_BYTES + 1) }).then(
      (some) =>
        found.push(
          ...some.map((each) => ({ ...each, place: [name, each.place].filter(Boolean).join(", ") })),
        ),
      (error) => problems.push([name, explain(error)]),
    );
  }
  // A task's own link comes first, since it lets a second device mark that task.
  found.sort((one, other) => +other.is_task - +one.is_task);
  for (const [done, { code, is_task, place, problem, repeats }] of found.entries()) {
    progress(done, found.length);
    try {
      if (problem) problems.push([place, problem]);
      else if (is_task) {
        const task = await request("POST device/homework/read", { code });
        if (findSetTask(task.id)) problems.push([place, t("task.taken.own_link")]);
        else {
          saveSetTask(task);
          counts.tasks += 1;
        }
      } else {
        const { task, isNew } = await takeHandIn(code);
        places.set(code, [...(places.get(code) ?? []), place, ...repeats]);
        counts[!isNew ? "known" : shown && task !== shown ? "other" : "read"] += 1;
      }
    } catch (error) {
      problems.push([place, explain(error)]);
      if (error instanceof Refusal && error.code === "homework_storage_full") break;
    }
  }
  return { counts, problems, copies: [...places.values()].filter((some) => some.length > 1) };
}

/**
 * @param {() => unknown} changed
 * @param {AbortSignal} signal
 * @param {string} [shown]
 */
export function collector(changed, signal, shown) {
  const box = html("textarea", { name: "hand-ins", rows: 3, spellcheck: "false" });
  const outcome = html("div.stack.task-outcome", { role: "status" });
  const picker = html("input", { type: "file", name: "hand-ins", multiple: true, hidden: true });
  let queue = Promise.resolve();

  /** @param {Blob[]} sources */
  async function take(sources) {
    /** @param {number | null} value @param {number} max */
    const progress = (value, max) =>
      render(outcome, html("progress", { value, max, "aria-label": t("task.reading") }));
    progress(null, 1);
    const { counts, problems, copies } = await takeAll(sources, shown, progress);
    const sentences = Object.entries(counts).flatMap(([kind, count]) =>
      count ? t(`task.taken.${kind}`, { count }) : [],
    );
    const lines = problems.map(([place, cause]) => html("li", place && html("b", place), " ", cause));
    await changed();
    render(
      outcome,
      sentences.length > 0 && html("p", html("b", sentences.join(" "))),
      lines.length > 0 &&
        html("div.aside-note", t("task.taken.bad", { count: lines.length }), html("ul", lines)),
      copies.length > 0 &&
        html(
          "div.aside-note",
          t("task.taken.copies"),
          html(
            "ul",
            copies.map((some) => html("li", some.join(" = "))),
          ),
        ),
    );
    outcome.scrollIntoView({ block: "nearest" });
    if (lines.length === 0 && !(sources[0] instanceof File)) box.value = "";
  }

  /** Files that are dropped meanwhile wait their turn. @param {Blob[]} sources */
  const enqueue = (sources) => {
    queue = queue.then(() => guard(() => take(sources))());
    return queue;
  };
  if (brought.length > 0) enqueue(brought.splice(0));
  picker.addEventListener("change", () => {
    enqueue([...(picker.files ?? [])]);
    picker.value = "";
  });
  /** @param {DragEvent} event */
  const onDrag = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") enqueue([...event.dataTransfer.files]);
  };
  addEventListener("dragover", onDrag, { signal });
  addEventListener("drop", onDrag, { signal });

  const actions = html(
    "div.row",
    button(t("task.collect.read"), () => enqueue([new Blob([box.value])]), {
      icon: "check",
      look: "primary",
    }),
    button(t("task.collect.files"), () => picker.click(), { icon: "upload" }),
  );
  return keep(
    html("div.stack", field(t("task.collect.paste"), box, t("task.collect.help")), actions, picker, outcome),
  );
}
