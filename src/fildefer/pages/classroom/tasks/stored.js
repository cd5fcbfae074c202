// What a device keeps of homework by link. Each thing has its own key, so that tabs and backups merge.

/** @import {OwnWork as StoredWork, TaskView, Work} from "fildefer/classrooms" */
import { Refusal } from "../../lib/api.js";
import { askToKeepStorage, forget, keys, load, save } from "../../lib/storage.js";

/** The teacher's: with her class list and, by a work's key, whose it is.
 * @typedef {{task: TaskView, listed: string[], renamed: Record<string, string>}} SetTask */
/** @typedef {StoredWork & {task: TaskView}} OwnWork A pupil's. */

const SET = "homework.set.";
const MARKED = "homework.marked.";
const OWN = "homework.own.";

/**
 * @param {string} key
 * @param {object} value
 */
function store(key, value) {
  askToKeepStorage();
  if (!save(key, value)) throw new Refusal("homework_storage_full");
}

/**
 * @param {string} start
 * @returns {any[]}
 */
const loadAll = (start) => keys(start).map((key) => load(key, /** @type {any} */ ({})));

/** @returns {SetTask[]} The one due last comes first. */
export function loadSetTasks() {
  const all = loadAll(SET).filter(({ task }) => task?.code);
  return all.sort(
    (one, other) => other.task.due_at - one.task.due_at || one.task.title.localeCompare(other.task.title),
  );
}

/** @param {string} id */
export const findSetTask = (id) => loadSetTasks().find(({ task }) => task.id === id);

/**
 * @param {TaskView} task
 * @param {Partial<SetTask>} [change] Without one, this yields to any copy in a backup.
 */
export function saveSetTask(task, change) {
  const dated = change && { ...change, changed_at: Date.now() };
  store(SET + task.id, { task, listed: [], renamed: {}, ...findSetTask(task.id), ...dated });
}

/**
 * @param {string} task
 * @returns {Work[]}
 */
export const loadMarked = (task) => loadAll(`${MARKED}${task}.`).filter(({ key }) => key);

/**
 * @param {Work} work
 * @returns {boolean} False if this work, or a later state of it, was here already.
 */
export function saveMarked(work) {
  const key = `${MARKED}${work.task}.${work.key}`;
  const { changed_at } = load(key, { changed_at: -1 });
  if (work.changed_at >= changed_at) store(key, work);
  return work.changed_at > changed_at;
}

/** @param {Work} work */
export const forgetMarked = ({ task, key }) => forget(`${MARKED}${task}.${key}`);

/** @param {string} task */
export function forgetSetTask(task) {
  for (const key of [SET + task, ...keys(`${MARKED}${task}.`)]) forget(key);
}

/** @returns {OwnWork[]} The latest comes first. */
export function loadOwnWork() {
  const all = loadAll(OWN).filter(({ task, names }) => task?.code && names);
  return all.sort((one, other) => other.changed_at - one.changed_at);
}

/** @param {string} id */
export const forgetOwnWork = (id) => forget(OWN + id);

/**
 * Where storage is blocked, a pupil can still work and hand in before closing the tab.
 * @param {Omit<OwnWork, "changed_at">} work
 */
export function saveOwnWork(work) {
  askToKeepStorage();
  save(OWN + work.id, { ...work, changed_at: Date.now() });
}
