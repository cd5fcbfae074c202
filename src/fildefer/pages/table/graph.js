// Every player's score through the game, over which a slider picks a moment.

/** @import {Step} from "../lib/types.js" */
import { html, svg } from "../lib/dom.js";
import { number, t } from "../lib/text.js";
import { emblem } from "../ui/seats.js";

/** Lines differ by dash as well as by colour. */
const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "1 5"];

/**
 * @param {Step[]} steps
 * @param {number} ply The moment shown.
 * @param {string[]} names
 * @param {(ply: number) => void} choose
 */
export function scoreGraph(steps, ply, names, choose) {
  const last = steps.length - 1;
  const highest = steps.reduce((most, step) => Math.max(most, ...step.scores), 10);
  const top = Math.ceil(highest / 10) * 10;
  const lines = names.map((_, seat) =>
    svg("path", {
      class: `seat-${seat}`,
      "stroke-dasharray": DASHES[seat],
      d: `M${steps.map((step) => `${step.ply} ${top - step.scores[seat]}`).join("L")}`,
    }),
  );
  const { scores } = steps[ply];
  const markers = scores.map((score, seat) => {
    const marker = emblem(seat);
    marker.style.bottom = `${(100 * score) / top}%`;
    return marker;
  });
  const standings = names.map((name, seat) => `${name} ${number(scores[seat])}`).join(", ");
  return html(
    "div",
    { class: "graph" },
    html(
      "div",
      { class: "graph-plot", "aria-hidden": true },
      html("span", { class: "graph-scale" }, t("common.points", { count: top })),
      svg("svg", { viewBox: `0 0 ${Math.max(1, last)} ${top}`, preserveAspectRatio: "none" }, lines),
      html("div", { class: "graph-cursor", style: { left: `${(100 * ply) / Math.max(1, last)}%` } }, markers),
    ),
    html("input", {
      type: "range",
      min: 0,
      max: last,
      value: ply,
      "aria-label": t("study.slider"),
      "aria-valuetext": `${t("study.move", { ply, last })}. ${standings}`,
      oninput: (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
        choose(event.currentTarget.valueAsNumber),
    }),
  );
}
