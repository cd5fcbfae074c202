// Small things that the teacher's and the pupils' screens share.

/** @import {ClassSession} from "./session.js" */
import { Refusal } from "../lib/api.js";
import { closeDialogs } from "../lib/dialog.js";
import { html } from "../lib/dom.js";
import { fixLanguage } from "../lib/preferences.js";
import { t } from "../lib/text.js";
import { showFailure } from "../screens/failure.js";
import { minutesAndSeconds, runClocks } from "./clock.js";
import { forgetClass, remember } from "./keys.js";

/** @param {string} code */
export function spacedCode(code) {
  return `${code.slice(0, 3)}\u00a0${code.slice(3)}`;
}

/**
 * @param {string} above
 * @param {string} title
 */
export function heading(above, title) {
  return html("div", { class: "heading" }, html("p", { class: "caps" }, above), html("h1", null, title));
}

/** @param {ClassSession} session */
export function offlineNote(session) {
  return session.isOffline && html("p", { class: "aside-note" }, t("notice.offline"));
}

/**
 * Keeps a screen in step with its class until the page is left or the class is deleted.
 * @param {HTMLElement} host
 * @param {ClassSession} session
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

  function deleted() {
    ending.abort();
    forgetClass(id);
    closeDialogs();
    document.body.className = "";
    showFailure(host, new Refusal("no_such_class", {}, 404));
  }

  /** @param {string} [tableId] */
  function changed(tableId) {
    // If the catalogue cannot be fetched, the page carries on in the language that it has.
    fixLanguage(followsLanguage && session.view.settings.is_french ? "fr" : null).catch(() => {});
    screen.update(tableId);
  }

  runClocks(signal);
  changed();
  session.connect({ changed, deleted }, signal);
  return { relabel: () => (signal.aborted ? deleted() : screen.relabel()) };
}

/**
 * @param {{ranking: {pupil: number, name: string, score: number, seconds: number}[], best: number}} race
 * @param {number} [you]
 */
export function raceRanking({ ranking, best }, you) {
  if (ranking.length === 0) return html("p", { class: "muted" }, t("class.race.nobody"));
  const entries = ranking.map(({ pupil, name, score, seconds }, index) =>
    html(
      "li",
      { class: [pupil === you && "is-you", score >= best && "is-perfect"] },
      html("span", { class: "class-rank" }, index + 1),
      html("span", { class: "class-name" }, name),
      html("small", { class: "muted" }, minutesAndSeconds(seconds)),
      html("b", null, score),
    ),
  );
  return html("ol", { class: "class-ranking", "aria-label": t("class.race.ranking") }, entries);
}
