// The addresses under #/class.

import { remember } from "../lib/class-keys.js";
/** @import {PageContext} from "../lib/types.js" */
import { loadStyles } from "../lib/games.js";
import { fixLanguage } from "../lib/preferences.js";
import { showRefusal } from "./follow.js";

const PUPILS_PARTS = [undefined, "card", "homework", "lesson", "seat"];
const TEACHERS_SHEETS = ["classroom", "dashboard", "practice", "tables", "projector", "paper"];

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id, part, secret] = context.path;
  if (part === "teacher" && secret) {
    // Before anything is awaited: this window may be on the projector.
    history.replaceState(null, "", `#/class/${id}/teacher`);
    remember(id, { offered: secret });
  }
  // A card's code must not stay in the address bar either.
  if (part === "card") history.replaceState(null, "", `#/class/${id}`);
  // Between two pages of one class the language is left alone, so that the projector shows no English.
  context.signal.addEventListener(
    "abort",
    () => location.hash.startsWith(`#/class/${id}`) || fixLanguage(null),
  );
  const isTeachers = !id || id === "guide" || !PUPILS_PARTS.includes(part);
  const sheets = isTeachers ? TEACHERS_SHEETS : ["classroom"];
  const [page] = await Promise.all([
    pageFor(id, part),
    loadStyles(sheets.map((name) => `classroom/${name}.css`)),
  ]);
  context.signal.throwIfAborted();
  try {
    return await page.open(host, context);
  } catch (error) {
    context.signal.throwIfAborted();
    const relabel = () => showRefusal(host, id, error);
    relabel();
    return { relabel };
  }
}

/**
 * @param {string | undefined} id
 * @param {string | undefined} part
 */
function pageFor(id, part) {
  if (!id) return import("./opening.js");
  if (id === "guide") return import("./guide.js");
  return PUPILS_PARTS.includes(part) ? import("./pupil/page.js") : import("./teacher/page.js");
}
