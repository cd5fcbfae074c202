// What the class is doing, and the buttons that move it on.

/** @import {ClassSession, Group} from "../session.js" */
import { announce } from "../../lib/announce.js";
import { button, field, guarded } from "../../lib/controls.js";
import { confirmDialog, openDialog } from "../../lib/dialog.js";
import { html } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { countdown, secondsLeft } from "../clock.js";
import { openResults } from "./results.js";

const USUAL_MINUTES = [5, 10, 15, 20, 30];
const MOST_MINUTES = 240;
const EXTRA_MINUTES = 2;

/**
 * @param {ClassSession} session
 * @returns {"lobby" | "plan" | "games" | "ending" | "over" | "race" | "ranking"}
 */
export function phaseOf(session) {
  const { activity } = session.view;
  if (!activity) return "lobby";
  if (activity.kind === "race") return activity.is_over ? "ranking" : "race";
  if (!activity.has_started) return "plan";
  if (activity.stop === "now" || tablesPlaying(session) === 0) return "over";
  return activity.stop ? "ending" : "games";
}

/** @param {ClassSession} session */
function tablesPlaying(session) {
  return session.view.activity.groups.filter((/** @type {Group} */ group) => !session.tableOf(group)?.is_over)
    .length;
}

/** @param {ClassSession} session */
export function statusOf(session) {
  const phase = phaseOf(session);
  const { activity, paused_at } = session.view;
  if (phase === "lobby") return t("class.joined", { count: session.members.length });
  if (paused_at && phase !== "over") return t("class.paused");
  if (phase === "race") {
    const count = session.members.filter(({ id }) => activity.handed_in.includes(id)).length;
    return t("class.phase.race", { count, total: session.members.length });
  }
  return t(`class.phase.${phase}`, { count: activity.groups && tablesPlaying(session) });
}

/** @param {ClassSession} session */
export function activityTitle({ view: { activity } }) {
  if (!activity) return t("class.invite");
  return activity.kind === "race" ? t("class.race") : gameTitle(activity.game);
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
  const { activity, ends_at } = session.view;
  const body = [
    html("p", null, t(activity.kind === "race" ? "class.limit.race" : `class.limit.${activity.game}`)),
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
    ends_at &&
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
  const { game } = session.view.activity;
  const body = [
    html("p", null, t(`class.end.${game}.text`)),
    button(t(`class.end.${game}`), () => stop(false), { look: "primary" }),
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
  const byPhase = {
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
      button(t("class.results"), () => openResults(session), { icon: "chart" }),
      button(t("class.again"), () => session.act("seating/again"), { icon: "again" }),
      button(t("class.next"), close, main),
    ],
    race: () => [
      pause,
      limit,
      button(t("class.race.end"), afterAsking("class.race.end", stopNow), { icon: "flag" }),
    ],
    ranking: () => [
      button(t("class.results"), () => openResults(session), { icon: "chart" }),
      button(t("class.next"), close, main),
    ],
  };
  const phase = phaseOf(session);
  return [phase !== "over" && countdown(session.view), byPhase[phase]()];
}
