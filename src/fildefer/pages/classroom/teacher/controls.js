// The bar that says what the class is doing, the buttons that move it on, and their dialogs.

import { html } from "../../lib/dom.js";
import { has, t } from "../../lib/text.js";
import { announce } from "../../ui/announce.js";
import { button } from "../../ui/controls.js";
import { countdown, secondsLeft } from "../clock.js";
import { afterAsking, inlineForm } from "../parts.js";
import { openResults, openScores } from "./results.js";

/** @import {Room} from "./room.js" */
/** @import {Child} from "../../lib/dom.js" */

const USUAL_MINUTES = [5, 10, 15, 20, 30];
const MOST_MINUTES = 240;
const EXTRA_MINUTES = 2;

/**
 * @param {Room} room
 * @param {Child} buttons
 * @param {Child} [exit] Only the projector has one, and no other title.
 */
export function lessonBar({ title, status }, buttons, exit) {
  const doing = html("div.class-doing", html(exit ? "h1" : "h2", null, title), html("p", status));
  return html("div.class-bar.row.plate", exit, doing, html("div.class-controls.row", buttons));
}

/**
 * Tells a screen reader of each new phase, and keeps the focus from falling with the button that led there.
 * @param {HTMLElement} page
 * @param {Room} room
 */
export function enterPhase(page, { phase, title, status }) {
  const before = page.dataset.phase;
  page.dataset.phase = phase;
  if (!before || before === phase) return;
  announce(`${title}. ${status}`);
  if (document.activeElement !== document.body) return;
  const next = page.querySelector('.class-controls [data-key="main"]') ?? page.closest("main");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {Room} room */
export function controls(room) {
  const { phase, view } = room;
  /** How the activity ends early. A game without words of its own gets those for any game. */
  const endingText = (/** @type {string} */ prefix, suffix = "") => {
    const key = `${prefix}.${room.games?.game ?? "race"}${suffix}`;
    return t(has(key) ? key : `${prefix}.any${suffix}`);
  };

  /** @param {Room["act"]} act */
  function limits(act) {
    const set = (/** @type {number} */ minutes) =>
      act("limit", { seconds: Math.round(Math.min(minutes, MOST_MINUTES) * 60) || null });
    const extend = () => set((secondsLeft(room.view) ?? 0) / 60 + EXTRA_MINUTES);
    const minutes = html("input", { type: "number", min: 1, max: MOST_MINUTES, required: true });
    const usual = USUAL_MINUTES.map((count) => button(t("class.minutes", { count }), () => set(count)));
    const changes = [
      button(t("class.limit.extend", { count: EXTRA_MINUTES }), extend, { icon: "plus" }),
      button(t("class.limit.lift"), () => set(0)),
    ];
    return [
      html("p", endingText("class.limit")),
      html("div.row", usual),
      inlineForm(t("class.limit.other"), minutes, t("class.limit.set"), () => set(minutes.valueAsNumber)),
      view.ends_at && html("div.row", changes),
    ];
  }

  /** @param {Room["act"]} act */
  const endings = (act) => [
    html("p", endingText("class.end", ".text")),
    button(endingText("class.end"), () => act("stop", { at_once: false }), { look: "primary" }),
    html("p", t("class.end.at_once.text")),
    button(t("class.end.at_once"), () => act("stop", { at_once: true }), { look: "danger" }),
  ];

  const main = { look: "primary", "data-key": "main" };
  const on = !view.paused_at;
  const pausing = on ? { ...main, icon: "pause", look: "" } : { ...main, icon: "play" };
  const pause = button(t(on ? "class.pause" : "class.resume"), () => room.act("pause", { on }), pausing);
  const running = [countdown(view), pause];
  const limit = button(t("class.limit"), () => room.offer(t("class.limit"), limits), { icon: "clock" });
  const end = button(t("class.end"), () => room.offer(t("class.end"), endings), { icon: "flag" });
  const stop = (/** @type {string} */ key) =>
    button(
      t(key),
      afterAsking(key, () => room.act("stop", { at_once: true })),
      { icon: "flag" },
    );
  const show = () => (room.isTeachers() ? openResults(room) : openScores(room));
  const results = button(t("class.results"), show, { icon: "chart" });
  const next = button(t("class.next"), () => room.act("close"), main);
  return {
    closed: [],
    lobby: [],
    plan: [
      button(t("common.cancel"), () => room.act("close")),
      button(t("class.start"), () => room.act("start"), { icon: "play", ...main }),
    ],
    games: [running, limit, end],
    ending: [running, stop("class.end.at_once")],
    over: [results, button(t("class.again"), () => room.act("seating/again"), { icon: "again" }), next],
    race: [running, limit, stop("class.race.end")],
    ranking: [results, next],
  }[phase];
}
