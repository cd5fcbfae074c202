/** Motion and sound for what has just happened. The board is already in its final state underneath. */

import { svg } from "../../pages/lib/dom.js";
import { animate, fly, reducedMotion } from "../../pages/lib/motion.js";
import { sound } from "../../pages/lib/sound.js";
import { path, placed, scatter } from "./paris.js";
import { medal, rivet, strikers } from "./pieces.js";
import { DICE } from "./scene.js";

/** @import {BuildEvent, TokenEvent, TourEvent} from "fildefer/tour" */
/** @import {Sheet} from "./sheet.js" */
/** @import {Tray} from "./tray.js" */

/**
 * @typedef {object} BoardParts
 * @property {HTMLElement} root
 * @property {Sheet} sheet
 * @property {Tray} tray
 * @property {(seat: number) => HTMLElement | null} seatElement
 * @property {number} players
 * @property {boolean} tumbles False for real dice, which were rolled elsewhere.
 */

/** After a long absence, only the latest events are worth showing. */
const MOST_EVENTS = 8;
const MOST_RIVETS = 9;
/** What follows from a move starts this much later, so that the eye can take one thing at a time. */
const FOLLOW_MS = 380;

/** @param {BoardParts} parts @param {number} seat @param {string} selector */
function inPlayerPanel({ seatElement }, seat, selector) {
  const panel = seatElement(seat);
  return panel?.querySelector(selector) ?? panel;
}

/** @param {number} count @param {Element | null | undefined} from @param {Element | null | undefined} to @param {number} delay */
function flyRivets(count, from, to, delay) {
  if (!from || !to || reducedMotion()) return;
  for (let index = 0; index < Math.min(count, MOST_RIVETS); index++) {
    const piece = rivet();
    piece.classList.add("is-flying");
    fly(piece, from, to, { duration: 520, delay: delay + index * 55 });
  }
}

/** Each die bounces onto the sheet showing other faces, rests, and slides to its group.
 * @param {BoardParts} parts @param {number} delay */
function tumble({ tray, sheet }, delay) {
  const table = sheet.node.getBoundingClientRect();
  const dice = [...tray.node.querySelectorAll(".tour-die")];
  const places = dice.map((die) => die.getBoundingClientRect());
  const timing = { duration: 1050, delay, easing: "linear" };
  dice.forEach((die, index) => {
    const { x, y, width } = places[index];
    // Twelve cells in a shuffled order, so that no two dice land on each other.
    const cell = (index * 5) % DICE;
    const restX = table.x + table.width / 2 + ((cell % 4) - 2.2 + scatter(index + 1) * 0.5) * width * 1.7 - x;
    const restY = table.bottom - (Math.floor(cell / 4) + 1.3 + scatter(index + 20) * 0.5) * width * 1.6 - y;
    const turn = (scatter(index + 40) - 0.5) * 80;
    /** @param {number} dx @param {number} dy @param {number} spin @param {number} scale */
    const pose = (dx, dy, spin, scale) =>
      `translate(${restX + dx * width}px, ${restY + dy * width}px) rotate(${turn + spin}deg) scale(${scale})`;
    const frames = [
      { transform: pose(5, -4, 500, 1.7), opacity: 0, easing: "ease-in" },
      { transform: pose(1.8, 0, 220, 1), opacity: 1, offset: 0.16, easing: "ease-out" },
      { transform: pose(0.8, -0.7, 100, 1.25), offset: 0.27, easing: "ease-in" },
      { transform: pose(0, 0, 0, 1), offset: 0.4 },
      { transform: pose(0, 0, 0, 1), offset: 0.6, easing: "ease-in-out" },
    ];
    animate(die, frames, { ...timing, delay: delay + cell * 12 });
    const [face, decoy] = die.querySelectorAll(".tour-pips");
    const flip = (/** @type {number[]} */ ...opacity) =>
      opacity.map((value) => ({ opacity: value, easing: "step-end" }));
    animate(face, flip(0, 1, 0, 1, 1), { ...timing, duration: 440 });
    animate(decoy, flip(1, 0, 1, 0, 0), { ...timing, duration: 440 });
  });
}

/** @param {BoardParts} parts @param {BuildEvent} event @param {number} delay */
function raiseBars(parts, { bars, seat, cost }, delay) {
  const nodes = bars.map((bar) => parts.sheet.tower.bars[bar - 1]);
  nodes.forEach((node, index) => {
    const start = delay + index * 160;
    const swing = parts.sheet.girders[bars[index] - 1].middle.x < 0 ? -1 : 1;
    const frames = [
      { transform: `rotate(${swing * 70}deg) scale(1.25)`, opacity: 0, easing: "ease-in" },
      { opacity: 1, offset: 0.2 },
      { transform: `rotate(${swing * -6}deg)`, offset: 0.65, easing: "ease-in-out" },
      { transform: `rotate(${swing * 2}deg)`, offset: 0.85 },
      { transform: "none" },
    ];
    if (node.firstElementChild)
      animate(node.firstElementChild, frames, { duration: 620, delay: start, easing: "linear" });
    sound("clank", { delay: start + 400 });
  });
  flyRivets(cost, inPlayerPanel(parts, seat, ".tour-in-hand"), nodes[0], delay);
}

/** @param {BoardParts} parts @param {number} seat @param {number} delay */
function showStrikers(parts, seat, delay) {
  sound("strike", { delay });
  if (reducedMotion()) return;
  const crowd = strikers();
  crowd.classList.add(`seat-${seat}`);
  parts.sheet.node.after(crowd);
  const sway = [8, -7, 6, -5].map((angle) => ({ transform: `rotate(${angle / 2}deg)` }));
  const hidden = { transform: "translateY(105%)" };
  animate(crowd, [hidden, ...sway, hidden], {
    duration: 1900,
    delay,
    easing: "ease-in-out",
    fill: "both",
  }).then(() => crowd.remove());
}

/** @param {BoardParts} parts @param {TokenEvent} event @param {number} delay */
function passToken(parts, { token, seat, previous }, delay) {
  /** @param {number | null} holder */
  const place = (holder) =>
    holder === null
      ? parts.root.querySelector(`.tour-token .tour-medal-${token}`)
      : inPlayerPanel(parts, holder, `.tour-medal-${token}`);
  const [from, to] = [place(previous), place(seat)];
  const piece = medal(token);
  piece.classList.add("is-flying");
  if (from && to) fly(piece, from, to, { duration: 800, delay });
  sound("token", { delay: delay + 300 });
}

/** @param {BoardParts} parts @param {TourEvent} event @param {number} delay */
function animateEvent(parts, event, delay) {
  const inHand = (/** @type {number} */ seat) => inPlayerPanel(parts, seat, ".tour-in-hand");
  // The tray and the action panel are hidden once the game is over.
  const ifShown = (/** @type {Element | null | undefined} */ node) =>
    node?.clientWidth ? node : parts.sheet.node;
  const supply = ifShown(
    event.type === "pool" ? parts.tray.button("pool") : parts.root.querySelector('[data-key="rivet"]'),
  );
  switch (event.type) {
    case "roll":
      sound("dice", { delay });
      if (parts.tumbles && !reducedMotion()) tumble(parts, delay);
      for (let seat = 0; seat < parts.players; seat++)
        flyRivets(1 - (event.lost?.[seat] ?? 0), parts.tray.node, inHand(seat), delay + 700);
      break;
    case "rivet":
    case "pool":
      sound("rivet", { delay });
      flyRivets(event.kept, supply, inHand(event.seat), delay);
      break;
    case "build":
      raiseBars(parts, event, delay);
      break;
    case "strike":
      flyRivets(event.cost, inHand(event.seat), inHand(event.target), delay);
      showStrikers(parts, event.target, delay);
      break;
    case "skip": {
      const panel = parts.seatElement(event.seat);
      if (panel)
        animate(
          panel,
          [0, -4, 4, -3, 0].map((x) => ({ translate: `${x}px` })),
          { duration: 400, delay },
        );
      break;
    }
    case "token":
      passToken(parts, event, delay);
      break;
  }
}

/** @param {BoardParts} parts @param {TourEvent[]} events */
export function animateEvents(parts, events) {
  const lastRoll = events.findLast((event) => event.type === "roll");
  const shown = events.filter((event) => event.type !== "roll" || event === lastRoll).slice(-MOST_EVENTS);
  shown.forEach((event, index) => {
    animateEvent(parts, event, index > 0 ? FOLLOW_MS : 0);
  });
}

/** Where each rocket bursts, and its radius. */
const BURSTS = [
  [-48, -160, 19],
  [52, -184, 15],
  [60, -108, 23],
  [-98, -104, 16],
  [118, -146, 19],
  [-128, -140, 12],
];
const RAYS = 18;

/** @param {number} radius */
function burst(radius) {
  let [rays, sparks] = ["", ""];
  for (let ray = 0; ray < RAYS; ray++) {
    const angle = (2 * Math.PI * ray) / RAYS;
    const length = radius * (ray % 2 ? 0.7 : 1);
    /** Sparks sink a little as they fly. @param {number} share */
    const point = (share) =>
      `${length * share * Math.cos(angle)} ${length * share * (Math.sin(angle) + share * 0.14)}`;
    rays += `M${point(0.22)}Q${point(0.55)} ${point(0.85)}`;
    sparks += `M${point(1)}h.01`;
  }
  return [path("tour-rocket-rays", rays), path("tour-rocket-sparks", sparks)];
}

/** @param {number[]} winners @param {boolean} isLaunched False for a finish that is only being looked at. */
export function fireworks(winners, isLaunched) {
  const rockets = BURSTS.map(([x, y, radius], index) => {
    const colour = index % 3 === 1 ? null : `seat-${winners[index % winners.length]}`;
    const rocket = svg("g.tour-rocket", { class: colour }, burst(radius));
    const frames = [{ transform: "scale(0)", opacity: 0 }, { transform: "none" }];
    if (isLaunched) animate(rocket, frames, { duration: 900, delay: 600 + index * 260 });
    return placed(`translate(${x} ${y})`, rocket);
  });
  return svg("g.tour-fireworks", rockets);
}
