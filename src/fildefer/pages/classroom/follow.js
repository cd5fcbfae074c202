// Keeps a screen in step with its class, and says why when the class cannot be opened.

/** @import {ClassSession} from "./session.js" */
/** @import {ClassView} from "fildefer/classrooms" */
import { Refusal } from "../lib/api.js";
import { keysOfClass, remember, unlistClass } from "../lib/class-keys.js";
import { html, render } from "../lib/dom.js";
import { fixLanguage } from "../lib/preferences.js";
import { explain, t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { showFailure } from "../ui/failure.js";
import { runClocks } from "./clock.js";
import { fetchClass } from "./session.js";

const GONE = ["no_such_class", "class_damaged"];

/**
 * Shows why a class cannot be opened. Its teacher can still delete one that is damaged.
 * @param {HTMLElement} host
 * @param {string} id
 * @param {unknown} error
 */
export function showRefusal(host, id, error) {
  if (!(error instanceof Refusal) || ![...GONE, "not_the_teacher"].includes(error.code)) {
    showFailure(host, error);
    return;
  }
  const { code } = error;
  if (code === "no_such_class") unlistClass(id);
  const { teacher, offered } = keysOfClass(id);
  const token = code === "class_damaged" && (teacher ?? offered);
  const remove = async () => token && (await import("./teacher/settings.js")).deleteClass(id, token);
  const ways = [
    code === "not_the_teacher" && button(t("class.pupil_way"), `#/class/${id}`, { look: "primary" }),
    code !== "not_the_teacher" &&
      button(t("class.other"), teacher ? "#/class" : "#/join", { look: "primary" }),
    button(t("common.home"), "#/"),
    token && button(t("class.delete"), remove, { icon: "trash", look: "danger" }),
  ];
  const card = html(
    "div",
    { class: "card stack failure" },
    html("h1", null, t("class.unavailable")),
    html("p", null, explain(error)),
    html("div", { class: "row" }, ways),
  );
  render(host, html("div", { class: "page narrow" }, card));
}

/**
 * The teacher can fix every screen to French, but for their own.
 * @param {ClassView} view
 */
export function followLanguage({ role, settings }) {
  // If the catalogue cannot be fetched, the page carries on in the language that it has.
  return fixLanguage(role !== "teacher" && settings.is_french ? "fr" : null).catch(() => {});
}

/**
 * Updates a screen at each change of its class, until the page is left or the class is gone.
 * @template {ClassView} Shown
 * @param {HTMLElement} host
 * @param {ClassSession<Shown>} session
 * @param {AbortSignal} leaving
 * @param {(signal: AbortSignal) => {update: (tableId?: string) => void, relabel: () => void}} show
 */
export function follow(host, session, leaving, show) {
  const ending = new AbortController();
  const { signal } = ending;
  leaving.addEventListener("abort", () => ending.abort());
  const { id, code, expires_at } = session.view;
  remember(id, { code, expires_at });
  const screen = show(signal);
  let relabel = screen.relabel;

  /** The socket does not say why the class is gone; a request does. */
  async function gone() {
    relabel = () => {};
    ending.abort();
    try {
      await fetchClass(id, null, leaving);
      location.reload();
    } catch (error) {
      if (leaving.aborted) return;
      closeDialogs();
      document.body.className = "";
      relabel = () => showRefusal(host, id, error);
      relabel();
    }
  }

  /** @param {string} [tableId] */
  function changed(tableId) {
    followLanguage(session.view);
    screen.update(tableId);
  }

  runClocks(signal);
  screen.update();
  if (!signal.aborted) followLanguage(session.view);
  session.connect({ changed, gone }, signal);
  return { relabel: () => relabel() };
}
