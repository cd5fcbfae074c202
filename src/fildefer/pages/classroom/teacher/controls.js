// The buttons that move a class on, and their dialogs.

import { html } from "../../lib/dom.js";
import { has, t } from "../../lib/text.js";
/** @import {ClassSession} from "../session.js" */
import { announce } from "../../ui/announce.js";
import { button, field, guarded } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { countdown, secondsLeft } from "../clock.js";
import { activityTitle, gamesOf, isTeachers, phaseOf, statusOf } from "./phase.js";
import { openResults, openScores } from "./results.js";

const USUAL_MINUTES = [5, 10, 15, 20, 30];
const MOST_MINUTES = 240;
const EXTRA_MINUTES = 2;

/**
 * How the current activity ends early. A game without words of its own gets those for any game.
 * @param {ClassSession} session
 * @param {string} prefix
 * @param {string} [suffix]
 */
function endingText(session, prefix, suffix = "") {
  const key = `${prefix}.${gamesOf(session)?.game ?? "race"}${suffix}`;
  return t(has(key) ? key : `${prefix}.any${suffix}`);
}

/**
 * Tells a screen reader of each new phase, and keeps the focus from falling with the button that led there.
 * @param {HTMLElement} page
 * @param {ClassSession} session
 */
export function enterPhase(page, session) {
  const [before, phase] = [page.dataset.phase, phaseOf(session)];
  page.dataset.phase = phase;
  if (!before || before === phase) return;
  announce(`${activityTitle(session)}. ${statusOf(session)}`);
  const focused = document.activeElement;
  if (focused !== document.body && !focused?.closest(".class-lobby")) return;
  const next = page.querySelector('.class-controls [data-key="main"]') ?? page.closest("main");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {ClassSession} session */
function openLimit(session) {
  /** @param {number | null} seconds */
  const set = async (seconds) => {
    await session.act("limit", { seconds });
    dialog.close();
  };
  const extend = () =>
    set(Math.min((secondsLeft(session.view) ?? 0) + EXTRA_MINUTES * 60, MOST_MINUTES * 60));
  const minutes = html("input", { type: "number", min: 1, max: MOST_MINUTES, required: true });
  const body = [
    html("p", null, endingText(session, "class.limit")),
    html(
      "div",
      { class: "class-minutes" },
      USUAL_MINUTES.map((count) => button(t("class.minutes", { count }), () => set(count * 60))),
    ),
    html(
      "form",
      { class: "class-inline", onsubmit: guarded(() => set(minutes.valueAsNumber * 60)) },
      field(t("class.limit.other"), minutes),
      html("button", { type: "submit", class: "button" }, t("class.limit.set")),
    ),
    session.view.ends_at &&
      html(
        "div",
        { class: "row" },
        button(t("class.limit.extend", { count: EXTRA_MINUTES }), extend, { icon: "plus" }),
        button(t("class.limit.lift"), () => set(null)),
      ),
  ];
  const dialog = openDialog({ title: t("class.limit"), body });
}

/** @param {ClassSession} session */
function openEnding(session) {
  /** @param {boolean} at_once */
  const stop = async (at_once) => {
    await session.act("stop", { at_once });
    dialog.close();
  };
  const body = [
    html("p", null, endingText(session, "class.end", ".text")),
    button(endingText(session, "class.end"), () => stop(false), { look: "primary" }),
    html("p", null, t("class.end.at_once.text")),
    button(t("class.end.at_once"), () => stop(true), { look: "danger" }),
  ];
  const dialog = openDialog({ title: t("class.end"), body });
}

/**
 * @param {string} key Of the action; its explanation is at `<key>.text`.
 * @param {() => unknown} act
 */
function afterAsking(key, act) {
  return async () =>
    (await confirmDialog({ title: t(key), text: t(`${key}.text`), action: t(key) })) && act();
}

/** @param {ClassSession} session */
export function controls(session) {
  const isPaused = Boolean(session.view.paused_at);
  const main = { look: "primary", "data-key": "main" };
  const pause = button(
    t(isPaused ? "class.resume" : "class.pause"),
    () => session.act("pause", { on: !isPaused }),
    {
      icon: isPaused ? "play" : "pause",
      look: isPaused ? "primary" : "",
      "data-key": "main",
    },
  );
  const limit = button(t("class.limit"), () => openLimit(session), { icon: "clock" });
  const stopNow = () => session.act("stop", { at_once: true });
  const close = () => session.act("close");
  const show = () => (isTeachers(session) ? openResults(session) : openScores(session));
  const results = button(t("class.results"), show, { icon: "chart" });
  const byPhase = {
    closed: () => [],
    lobby: () => [],
    plan: () => [
      button(t("common.cancel"), close),
      button(t("class.start"), () => session.act("start"), { icon: "play", ...main }),
    ],
    games: () => [pause, limit, button(t("class.end"), () => openEnding(session), { icon: "flag" })],
    ending: () => [
      pause,
      button(t("class.end.at_once"), afterAsking("class.end.at_once", stopNow), { icon: "flag" }),
    ],
    over: () => [
      results,
      button(t("class.again"), () => session.act("seating/again"), { icon: "again" }),
      button(t("class.next"), close, main),
    ],
    race: () => [
      pause,
      limit,
      button(t("class.race.end"), afterAsking("class.race.end", stopNow), { icon: "flag" }),
    ],
    ranking: () => [results, button(t("class.next"), close, main)],
  };
  const phase = phaseOf(session);
  return [!["over", "closed"].includes(phase) && countdown(session.view), byPhase[phase]()];
}
