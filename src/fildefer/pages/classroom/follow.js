// Keeps a screen in step with its class, and says why when the class cannot be opened.

/** @import {ClassSession} from "./session.js" */
/** @import {ClassView} from "./types.js" */
import { Refusal } from "../lib/api.js";
import { html, render } from "../lib/dom.js";
import { fixLanguage } from "../lib/preferences.js";
import { explain, t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { showFailure } from "../ui/failure.js";
import { dayAndHour, runClocks } from "./clock.js";
import { keysOfClass, remember, unlistClass } from "./keys.js";
import { fetchClass } from "./session.js";

const GONE = ["no_such_class", "class_closed", "class_damaged"];

/**
 * Shows why a class cannot be opened. Its teacher can still delete one that is closed or damaged.
 * @param {HTMLElement} host
 * @param {string} id
 * @param {unknown} error
 */
export function showRefusal(host, id, error) {
  if (!(error instanceof Refusal) || ![...GONE, "not_the_teacher"].includes(error.code)) {
    showFailure(host, error);
    return;
  }
  const { code, params } = error;
  if (code === "no_such_class") unlistClass(id);
  const { teacher, offered } = keysOfClass(id);
  const token = ["class_closed", "class_damaged"].includes(code) && (teacher ?? offered);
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
    token && params.erases_at && html("p", null, t("class.erasure", { date: dayAndHour(params.erases_at) })),
    html("div", { class: "row" }, ways),
  );
  render(host, html("div", { class: "page narrow" }, card));
}

/**
 * Updates a screen at each change of its class, until the page is left or the class is gone.
 * @template {ClassView} Shown
 * @param {HTMLElement} host
 * @param {ClassSession<Shown>} session
 * @param {AbortSignal} leaving
 * @param {(signal: AbortSignal) => {update: (tableId?: string) => void, relabel: () => void}} show
 * @param {{followsLanguage: boolean}} options Whether the screen is one that the teacher can fix to French.
 */
export function follow(host, session, leaving, show, { followsLanguage }) {
  const ending = new AbortController();
  const { signal } = ending;
  leaving.addEventListener("abort", () => ending.abort());
  signal.addEventListener("abort", () => fixLanguage(null));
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

  function followLanguage() {
    if (signal.aborted) return;
    // If the catalogue cannot be fetched, the page carries on in the language that it has.
    fixLanguage(followsLanguage && session.view.settings.is_french ? "fr" : null).catch(() => {});
  }

  /** @param {string} [tableId] */
  function changed(tableId) {
    followLanguage();
    screen.update(tableId);
  }

  runClocks(signal);
  screen.update();
  followLanguage();
  session.connect({ changed, gone }, signal);
  return { relabel: () => relabel() };
}
