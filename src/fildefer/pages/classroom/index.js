// The addresses under #/class, and why a class cannot be opened.

import { Refusal } from "../lib/api.js";
import { keysOfClass, remember, unlistClass } from "../lib/class-keys.js";
import { html, render } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";
import { fixLanguage } from "../lib/preferences.js";
import { explain, t } from "../lib/text.js";
import { button } from "../ui/controls.js";

/** @import {PageContext} from "../lib/types.js" */

const PUPILS_PARTS = [undefined, "card", "homework", "lesson", "seat"];
const TEACHERS_SHEETS = ["classroom", "dashboard", "projector"];

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const { signal, path } = context;
  const [id, part, secret] = path;
  if (part === "teacher" && secret) {
    // Before anything is awaited: this window may be on the projector.
    history.replaceState(null, "", `#/class/${id}/teacher`);
    remember(id, { offered: secret });
  }
  // A card's code must not stay in the address bar either.
  if (part === "card") history.replaceState(null, "", `#/class/${id}`);
  // Between two pages of one class the language is left alone, so that the projector shows no English.
  signal.addEventListener("abort", () => location.hash.startsWith(`#/class/${id}`) || fixLanguage(null));
  const isOpening = !id || id === "guide";
  const isPupils = !isOpening && PUPILS_PARTS.includes(part);
  const [page] = await Promise.all([
    isOpening ? import("./opening.js") : isPupils ? import("./pupil/page.js") : import("./teacher/page.js"),
    loadStyles((isPupils ? ["classroom"] : TEACHERS_SHEETS).map((name) => `classroom/${name}.css`)),
  ]);
  signal.throwIfAborted();
  try {
    return await page.open(host, context);
  } catch (error) {
    if (!(error instanceof Refusal && /^(no_such_class|class_damaged|not_the_teacher)$/.test(error.code)))
      throw error;
    if (error.code === "no_such_class") unlistClass(id);
    const relabel = () => render(host, html("div.page.narrow", refusalCard(id, error)));
    relabel();
    return { relabel };
  }
}

/**
 * Its teacher can still delete a class that is damaged.
 * @param {string} id
 * @param {Refusal} error
 */
function refusalCard(id, error) {
  const { teacher, offered } = keysOfClass(id);
  const token = error.code === "class_damaged" && (teacher ?? offered);
  const remove = async () => token && (await import("./teacher/settings.js")).deleteClass(id, token);
  const ways = [
    error.code === "not_the_teacher"
      ? button(t("class.pupil_way"), `#/class/${id}`, { look: "primary" })
      : button(t("class.other"), teacher ? "#/class" : "#/join", { look: "primary" }),
    button(t("common.home"), "#/"),
    token && button(t("class.delete"), remove, { icon: "trash", look: "danger" }),
  ];
  const words = [html("h1", t("class.unavailable")), html("p", explain(error))];
  return html("div.card.stack.failure", words, html("div.row", ways));
}
