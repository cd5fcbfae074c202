// Setting up a match: its options, and the lots that choose the first setter.

import { focusKey, html, keep, render, svg } from "../../pages/lib/dom.js";
import { animate } from "../../pages/lib/motion.js";
import { sound } from "../../pages/lib/sound.js";
import { t } from "../../pages/lib/text.js";
import { button } from "../../pages/ui/controls.js";
import { cord, rivet } from "./art/pieces.js";

/** @import {OptionField} from "../../pages/lib/types.js" */

const MAX_ROUNDS = 20;
const PULLED = "translateY(-62px)";

/** @returns {OptionField[]} */
export function options() {
  /** @type {(name: string, values: unknown[], label: (value: any) => string) => OptionField} */
  const option = (name, values, label) => ({
    name,
    label: t(`pin.option.${name}`),
    help: t(`pin.option.${name}_help`),
    choices: values.map((value) => ({ value, label: label(value) })),
  });
  const rounds = Array.from({ length: MAX_ROUNDS / 2 }, (_, index) => 2 * index + 2);
  return [
    option("rounds", rounds, (count) => t("pin.option.rounds_choice", { count })),
    option("placing", ["turns", "dealt"], (value) => t(`pin.option.placing_${value}`)),
    option("challenge", [false, true], (value) => t(`pin.option.challenge_${value}`)),
    option("plant", ["anywhere", "corner"], (value) => t(`pin.option.plant_${value}`)),
  ];
}

/** Two ends of cord stand out of a box; whoever pulls the shorter one sets first.
 * @param {HTMLElement} host @param {string[]} names @returns {Promise<number>} */
export function chooseStarter(host, names) {
  const starter = crypto.getRandomValues(new Uint8Array(1))[0] % names.length;
  const straws = names.map((_, seat) => {
    const x = 70 + 140 * seat;
    const strokes = cord("plain", `M${x} 76q${seat ? -7 : 7} 14 0 28v${seat === starter ? 14 : 52}`);
    return svg("g", strokes, svg("circle", { cx: x, cy: 74, r: 7, fill: "#9ed5f2", stroke: "#123c58" }));
  });
  const box = [
    svg("rect", {
      x: 25,
      y: 102,
      width: 230,
      height: 62,
      rx: 4,
      fill: "var(--wood)",
      stroke: "#4b2c15",
      "stroke-width": 5,
    }),
    svg("text.pin-lots-name", { x: 140, y: 144 }, t("game.pin.name")),
    [40, 240].flatMap((x) => [116, 150].map((y) => rivet(x, y, 3))),
  ];
  const picture = svg("svg", { viewBox: "0 0 280 168", "aria-hidden": true }, straws, box);
  const sentence = html("p.pin-lots-outcome", { role: "status" }, t("pin.lots.text"));
  const players = html(
    "p.pin-lots-names.row",
    names.map((name) => html("b.grow", name)),
  );
  const lots = keep(html("div.pin-lots.centred", players, picture, sentence));
  /** @param {string} label @param {() => void} action */
  const show = (label, action) =>
    render(
      host,
      html("h2", t("pin.lots.title")),
      lots,
      html("div.row.actions", button(label, action, { look: "primary", "data-key": "lots" })),
    );
  return new Promise((resolve) => {
    show(t("pin.lots.draw"), () => {
      for (const [seat, straw] of straws.entries()) {
        straw.style.transform = PULLED;
        animate(straw, [{ transform: "none" }, { transform: PULLED }], { duration: 700, delay: 200 * seat });
      }
      sound("catch");
      sentence.textContent = t("pin.lots.outcome", { setter: names[starter], threader: names[1 - starter] });
      show(t("pin.lots.play"), () => resolve(starter));
    });
    focusKey(host, "lots");
  });
}
