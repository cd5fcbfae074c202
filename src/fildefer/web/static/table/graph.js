// Every player's score through the game, over which a slider picks a moment.

/** @import {Step} from "../lib/types.js" */
import { html, svg } from "../lib/dom.js";
import { emblem } from "../lib/seats.js";
import { number, t } from "../lib/text.js";

/** Lines differ by dash as well as by colour. */
const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "1 5"];

/**
 * @param {Step[]} steps
 * @param {(ply: number) => void} choose
 */
export function scoreGraph(steps, choose) {
  const last = steps.length - 1;
  const top = Math.max(
    10,
    Math.ceil(steps.reduce((most, step) => Math.max(most, ...step.scores), 0) / 10) * 10,
  );
  const seats = [...steps[0].scores.keys()];
  const lines = seats.map((seat) =>
    svg("path", {
      class: `seat-${seat}`,
      "stroke-dasharray": DASHES[seat],
      d: `M${steps.map(({ scores }, ply) => `${ply} ${top - scores[seat]}`).join("L")}`,
    }),
  );
  const markers = seats.map(emblem);
  const cursor = html("div", { class: "graph-cursor" }, markers);
  const slider = html("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": t("study.slider"),
    "data-key": "slider",
    oninput: () => choose(slider.valueAsNumber),
  });
  const plot = html(
    "div",
    { class: "graph-plot", "aria-hidden": true },
    html("span", { class: "graph-scale" }, t("common.points", { count: top })),
    svg("svg", { viewBox: `0 0 ${Math.max(1, last)} ${top}`, preserveAspectRatio: "none" }, lines),
    cursor,
  );
  return {
    element: html("div", { class: "graph" }, plot, slider),
    /**
     * @param {number} ply
     * @param {string[]} names
     */
    point(ply, names) {
      const { scores } = steps[ply];
      const standing = names.map((name, seat) => `${name} ${number(scores[seat])}`).join(", ");
      slider.valueAsNumber = ply;
      slider.setAttribute("aria-valuetext", `${t("study.move", { ply, last })}. ${standing}`);
      cursor.style.left = `${(100 * ply) / Math.max(1, last)}%`;
      for (const seat of seats) markers[seat].style.bottom = `${(100 * scores[seat]) / top}%`;
    },
  };
}
