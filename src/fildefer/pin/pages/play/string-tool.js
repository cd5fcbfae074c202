// Threading: the tool that drags, winds, unwinds and plants a string, and its panel.

import { html, keep, render, svg } from "../../../pages/lib/dom.js";
import { sound } from "../../../pages/lib/sound.js";
import { t } from "../../../pages/lib/text.js";
import { announce, refuse } from "../../../pages/ui/announce.js";
import { button } from "../../../pages/ui/controls.js";
import { outline, PITCH, sizesOf } from "../art/drawing.js";
import { planted, read, resting, spell, unwound } from "../string/cord.js";
import { drag, snap } from "../string/drag.js";
import { distance, runBetween, seenFrom } from "../string/geometry.js";
import { lastPost, plantFault, spellStop, windFault } from "../string/thread.js";
import { centimetres, faultSentence } from "../words.js";
import { Drafts, draftName } from "./drafts.js";
import { legend, Meter } from "./panel.js";

/** @import {Drag, Surface, Touch} from "../board/surface.js" */
/** @import {Field} from "../string/field.js" */
/** @import {Point, Side} from "../string/geometry.js" */
/** @import {Fault, Stop} from "../string/thread.js" */
/** @import {Cord, Reading} from "../string/cord.js" */

/** @type {Side[]} */
const SIDES = [1, -1];
// How far off the middle of a peg, in pitches, a touch must be to mean one side.
const CLEARLY = { mouse: 0.05, finger: 0.24, key: Infinity };
const BUTTON_PX = 48;

/** @param {Side} side */
export function sideName(side) {
  return side === 1 ? "left" : "right";
}

/** @param {Field} field @param {Stop[]} stops @param {string} hole */
function headingTo(field, stops, hole) {
  return runBetween(lastPost(field, stops), { ...field.centre(hole), offset: 0 }).heading;
}

/** The middle of a peg as it is drawn, standing above its hole. @param {Field} field @param {string} hole */
function seenCentre(field, hole) {
  const { x, y } = field.centre(hole);
  return { x, y: y + (sizesOf(field).lift / 2 / PITCH) * field.pitch };
}

/** The string passes where the peg was touched, so a touch to its right has the peg on the string's left.
 * @param {Field} field @param {Stop[]} stops @param {Touch} touch @returns {Side | null} */
function sideTouched(field, stops, { hole, point, by }) {
  const { left } = seenFrom(seenCentre(field, hole), headingTo(field, stops, hole), point);
  if (Math.abs(left) < CLEARLY[by] * field.pitch) return null;
  return left < 0 ? 1 : -1;
}

/** An arrow that comes in along the string and bends round the peg. @param {number} heading @param {Side} side */
function arrow(heading, side) {
  const transform = `rotate(${(-heading * 180) / Math.PI}) scale(1 ${side})`;
  const path = svg("path", { d: "M-12 6H-2Q8 6 8-9M2-4l6-6 5 7", transform });
  return svg("svg.icon", { viewBox: "-16 -16 32 32", "aria-hidden": true }, path);
}

/** Shows a button on each side of a peg.
 * @param {Surface} surface @param {Stop[]} stops @param {Touch} touch
 * @param {{choose: (side: Side) => void, preview: (side: Side | null) => void}} answers */
function askSide(surface, stops, { hole, by }, { choose, preview }) {
  const heading = headingTo(surface.field, stops, hole);
  const width = surface.element.clientWidth;
  const size = Math.max(BUTTON_PX, width / 13);
  const peg = surface.pixelOf(seenCentre(surface.field, hole));
  const apart = size / 2 + (0.42 * width * PITCH) / outline(surface.field).size;
  const [dx, dy] = [Math.sin(heading), Math.cos(heading)].map(
    (share) => share * Math.max(apart, 0.85 * size),
  );
  /** @type {(at: number, reach: number) => number} */
  const inside = (at, reach) =>
    Math.min(width - size / 2 - Math.abs(reach), Math.max(size / 2 + Math.abs(reach), at));
  // At an edge the pair moves inwards together, and then along the string until it no longer hides the peg.
  const places = [0, 1, -1].map((along) => ({
    x: inside(peg.x + along * dy * 1.2, dx),
    y: inside(peg.y - along * dx * 1.2, dy),
  }));
  const isClear = (/** @type {Point} */ { x, y }) =>
    SIDES.every((side) => distance(peg, { x: x + side * dx, y: y + side * dy }) > 0.7 * size);
  const centre = places.find(isClear) ?? places[0];
  const close = () => {
    surface.grid.focus(hole);
    surface.showButtons(null);
    preview(null);
  };
  const buttons = SIDES.map((side) =>
    html(
      "button.pin-side.button.primary",
      {
        "data-side": sideName(side),
        "aria-label": t(`pin.side.${sideName(side)}`, { hole }),
        style: {
          left: `${centre.x + side * dx}px`,
          top: `${centre.y + side * dy}px`,
          width: `${size}px`,
        },
        onfocus: () => preview(side),
        onpointerenter: () => preview(side),
        onclick: () => {
          close();
          choose(side);
        },
      },
      arrow(heading, side),
    ),
  );
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") close();
    else if (event.key.startsWith("Arrow")) buttons.find((each) => each !== event.target)?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  surface.showButtons(html("div", { role: "group", "aria-label": t("pin.side.ask"), onkeydown }, buttons));
  const { canvas } = surface;
  render(canvas.layers.preview, canvas.rings([hole], "aim", 30));
  if (by === "key") buttons[0].focus();
}

/**
 * @typedef {object} StringListener
 * @property {(string: string, cord: Cord) => unknown} [confirm] Without it there is no button to confirm.
 * @property {() => {button?: HTMLElement | null, note?: string}} [aside] One more button, at the far end from
 *   Confirm, and a sentence in place of the usual one.
 * @property {(cord: Cord, reading: Reading, isAtRest: boolean) => void} [change]
 */

/** @type {Record<string, Side>} Left and right, gauche and droite. */
const SIDE_KEYS = { l: 1, g: 1, r: -1, d: -1 };
const GRAB_PITCHES = 0.7;
// On a large board with string to spare, rings round every open hole would bury the pegs.
const MAX_RINGS = 120;

export class StringTool {
  #surface;
  #listener;
  #drafts;
  #meter = new Meter();
  #buttons = html("div.pin-buttons.buttons");
  element = keep(html("div.pin-string-controls.stack", this.#meter.element, this.#buttons));
  /** @type {Cord} */
  cord = { stops: [], tip: { x: 0, y: 0 }, planted: null };
  /** @type {Stop[]} Winds that the server already holds, and that cannot come off. */
  #fixed = [];
  #draft = "";
  /** @type {string[]} */
  #linked = [];
  /** @type {string[]} Holes where the string can end from its last peg. */
  #open = [];
  /** @type {Stop[] | null} The stops for which `#open` was found. */
  #openFor = null;
  #previewed = "";

  /** @param {Surface} surface @param {StringListener} listener @param {Drafts} [drafts] */
  constructor(surface, listener, drafts = new Drafts()) {
    this.#drafts = drafts;
    this.#surface = surface;
    this.#listener = listener;
  }

  get #field() {
    return this.#surface.field;
  }

  /** Becomes the board's tool, resumes the draft of this name if there is one, and gives its panel.
   * @param {string} name @param {Stop[]} [fixed] */
  start(name, fixed = []) {
    const draft = draftName(name, this.#field, fixed);
    if (draft !== this.#draft) {
      this.#surface.use(null);
      this.#draft = draft;
      this.#fixed = fixed;
      this.cord = this.#drafts.load(draft, this.#field) ?? resting(this.#field, fixed);
      this.#linked = read(this.#field, this.cord).linked;
    }
    this.#openFor = null;
    this.#draw();
    this.drawPanel();
    this.#surface.use(this);
    return [this.element, legend(this.#surface.canvas.fills)];
  }

  /** The half-made string of this name, if there is one.
   * @param {string} name @param {Field} field @param {Stop[]} [fixed] */
  draftOf(name, field, fixed = []) {
    return this.#drafts.load(draftName(name, field, fixed), field);
  }

  /** Replaces the string, then draws, saves and announces it. @param {Cord} cord */
  set(cord) {
    if (this.#keepsFixed(cord)) this.cord = cord;
    this.#surface.showButtons(null);
    this.#preview(null);
    const reading = this.#draw();
    this.drawPanel();
    this.#surface.relabel();
    this.#drafts.save(this.#draft, this.cord);
    announce(this.#inWords(reading));
    this.#listener.change?.(this.cord, reading, true);
  }

  /** @param {Cord} cord */
  #keepsFixed({ stops }) {
    return this.#fixed.every(({ hole, side }, at) => stops[at]?.hole === hole && stops[at].side === side);
  }

  /** @param {boolean} [isMoving] */
  #draw(isMoving = false) {
    const { canvas } = this.#surface;
    const field = this.#field;
    const { stops } = this.cord;
    const reading = read(field, this.cord);
    canvas.drawCord(this.cord, { reading, isMoving });
    this.#meter.show(field, reading, isMoving);
    const gained = reading.linked.findLast((hole) => !this.#linked.includes(hole));
    if (gained) sound("catch", { pitch: 1 + reading.linked.length / 24 });
    else if (reading.linked.length < this.#linked.length) sound("release");
    this.#linked = reading.linked;
    if (stops !== this.#openFor) {
      this.#openFor = stops;
      this.#open = field.holes.filter((hole) => !plantFault(field, stops, hole));
      render(
        canvas.layers.targets,
        stops.length > 0 && this.#open.length <= MAX_RINGS && canvas.rings(this.#open, "open"),
      );
    }
    return reading;
  }

  /** What to do next, which is also why the string cannot be confirmed yet. */
  #nextStep() {
    const { stops, planted: end } = this.cord;
    if (end) return t(this.#listener.confirm ? "pin.note.planted" : "pin.note.tried");
    const isSpent = read(this.#field, this.cord).left < this.#field.pitch / 10;
    const step =
      stops.length === 0 ? "start" : this.#open.length === 0 ? "stuck" : isSpent ? "spent" : "go_on";
    return t(`pin.note.${step}${this.#field.plant === "corner" ? ".corner" : ""}`);
  }

  drawPanel() {
    const { confirm } = this.#listener;
    const aside = this.#listener.aside?.();
    const { stops, planted: end } = this.cord;
    const canUnwind = end !== null || stops.length > this.#fixed.length;
    this.#meter.say(aside?.note ?? this.#nextStep());
    /** @type {(name: string, action: () => unknown, options: object) => HTMLElement} */
    const control = (name, action, options) =>
      button(t(`pin.string.${name}`), action, { "data-key": name, ...options });
    const back = { "aria-disabled": !canUnwind };
    render(
      this.#buttons,
      aside?.button,
      control("unwind", () => canUnwind && this.set(unwound(this.#field, this.cord)), {
        icon: "undo",
        "data-repeats": true,
        ...back,
      }),
      control("restart", () => canUnwind && this.set(resting(this.#field, this.#fixed)), {
        icon: "again",
        look: "icon-only",
        ...back,
      }),
      confirm &&
        control("confirm", () => this.#confirm(), {
          icon: "check",
          look: "primary pin-confirm",
          "aria-disabled": !end,
        }),
    );
  }

  #confirm() {
    if (!this.cord.planted) return refuse(`${t("pin.fault.unplanted")} ${this.#nextStep()}`);
    return this.#listener.confirm?.(spell(this.#field, this.cord), this.cord);
  }

  /** @param {Reading} reading */
  #inWords({ score, left, grazed }) {
    const { stops, planted: end } = this.cord;
    const last = stops.at(-1);
    const place = end ? "planted" : last ? sideName(last.side) : "anchor";
    return [
      t(`pin.said.${place}`, { hole: end ?? last?.hole }),
      t("pin.said.worth", { count: score, length: centimetres(left) }),
      grazed.length > 0 ? t("pin.said.grazed", { count: grazed.length, holes: grazed }) : "",
    ].join(" ");
  }

  /** @param {Fault} fault */
  #refuse(fault) {
    const { canvas } = this.#surface;
    render(canvas.layers.ghost, canvas.rings([fault.peg ?? fault.hole], "fault", 36));
    this.#previewed = "";
    refuse(faultSentence(fault));
  }

  /** @param {Stop} stop */
  #wind(stop) {
    const fault = windFault(this.#field, this.cord.stops, stop);
    if (fault) this.#refuse(fault);
    else this.set(resting(this.#field, [...this.cord.stops, stop]));
  }

  /** @param {string} hole */
  #legalSides(hole) {
    return SIDES.filter((side) => !windFault(this.#field, this.cord.stops, { hole, side }));
  }

  /** The side that a touch means: the one touched, or the only one that there is. @param {Touch} touch */
  #sideMeant(touch) {
    const legal = this.#legalSides(touch.hole);
    const touched = sideTouched(this.#field, this.cord.stops, touch);
    return touched ?? (legal.length === 2 ? null : (legal[0] ?? 1));
  }

  /** @param {Touch} touch */
  tap(touch) {
    const { hole } = touch;
    const { stops } = this.cord;
    const field = this.#field;
    this.#surface.showButtons(null);
    this.#preview(null);
    if (hole === this.cord.planted) {
      if (touch.by === "key") this.#focusConfirm();
    } else if (hole === stops.at(-1)?.hole) {
      this.set(resting(field, stops.slice(0, -1)));
    } else if (hole in field.values) {
      const side = this.#sideMeant(touch);
      if (side) return this.#wind({ hole, side });
      askSide(this.#surface, stops, touch, {
        choose: (chosen) => this.#wind({ hole, side: chosen }),
        preview: (shown) => this.#preview(shown && { hole, side: shown }),
      });
    } else if (hole === field.anchor && stops.length === 0) {
      refuse(t("pin.note.start"));
    } else {
      const fault = plantFault(field, stops, hole);
      if (fault) return this.#refuse(fault);
      sound("peg");
      this.set(planted(field, stops, hole));
      if (touch.by === "key") this.#focusConfirm();
    }
  }

  #focusConfirm() {
    /** @type {HTMLElement | null} */ (this.#buttons.querySelector(".pin-confirm"))?.focus();
  }

  /** @param {Touch | null} touch */
  hover(touch) {
    if (this.#surface.hasButtons) return;
    if (!touch || touch.hole === this.cord.stops.at(-1)?.hole) return this.#preview(null);
    const { hole } = touch;
    if (!(hole in this.#field.values)) return this.#preview(this.#open.includes(hole) ? hole : null);
    const side = this.#sideMeant(touch);
    this.#preview(side && { hole, side });
  }

  /** Shows where the string would go: round a peg, or into a hole. @param {Stop | string | null} next */
  #preview(next) {
    const name = typeof next === "string" ? next : next ? spellStop(next) : "";
    if (next && name === this.#previewed) return;
    this.#previewed = name;
    const { canvas } = this.#surface;
    const field = this.#field;
    const { stops } = this.cord;
    render(canvas.layers.ghost);
    if (!next) return render(canvas.layers.preview);
    const isHole = typeof next === "string";
    const strokes = canvas.strokes(
      isHole ? planted(field, stops, next) : resting(field, [...stops, next]),
      "plain",
    );
    strokes.classList.toggle("is-refused", !isHole && windFault(field, stops, next) !== null);
    render(canvas.layers.preview, strokes);
  }

  /** @param {string} key @param {string} [hole] */
  key(key, hole) {
    const side = SIDE_KEYS[key];
    if (side && hole) this.#wind({ hole, side });
    else if (side) this.#surface.grid.focus();
    else if (key === "Backspace" || key === "Delete") this.set(unwound(this.#field, this.cord));
    else return false;
    return true;
  }

  /** @param {string} hole */
  describe(hole) {
    if (hole === this.cord.planted) return [t("pin.hole.end")];
    if (hole === this.cord.stops.at(-1)?.hole) return [t("pin.hole.last")];
    if (!(hole in this.#field.values)) return this.#open.includes(hole) ? [t("pin.hole.open")] : [];
    const legal = this.#legalSides(hole);
    return [t(`pin.hole.reach.${legal.length === 1 ? sideName(legal[0]) : legal.length ? "both" : "none"}`)];
  }

  help() {
    return t("pin.keys.thread");
  }

  /** A drag that starts away from the free end moves it at an offset, so that the finger need not hide it.
   * @param {Point} start @returns {Drag} */
  grab(start) {
    const field = this.#field;
    const { canvas, element } = this.#surface;
    let pointer = this.cord.tip;
    const isFar = distance(start, pointer) > GRAB_PITCHES * field.pitch;
    const offset = isFar ? { x: pointer.x - start.x, y: pointer.y - start.y } : { x: 0, y: 0 };
    /** @type {string | null} */
    let aim = null;
    // The string is saved when it comes to rest, which a reload or a closed tab would forestall.
    const dragging = new AbortController();
    const save = () => this.#drafts.save(this.#draft, this.cord);
    addEventListener("pagehide", save, { signal: dragging.signal });
    document.addEventListener("visibilitychange", save, { signal: dragging.signal });
    this.#surface.showButtons(null);
    this.#preview(null);
    return {
      move: (points) => {
        let restraint = null;
        for (const point of points) {
          const next = { x: point.x + offset.x, y: point.y + offset.y };
          const pulled = drag(field, this.cord, pointer, next);
          if (this.#keepsFixed(pulled.cord)) this.cord = pulled.cord;
          [pointer, restraint] = [next, pulled.restraint];
        }
        element.classList.toggle("is-straining", restraint !== null);
        this.#meter.say(
          t(`pin.note.${restraint ?? (field.plant === "corner" ? "dragging.corner" : "dragging")}`),
        );
        const reading = this.#draw(true);
        const landing = snap(field, this.cord)?.planted ?? null;
        if (landing !== aim) canvas.aimAt(landing);
        aim = landing;
        this.#listener.change?.(this.cord, reading, false);
      },
      end: (isCancelled) => {
        dragging.abort();
        element.classList.remove("is-straining");
        canvas.aimAt(null);
        if (isCancelled) return save();
        const landed = snap(field, this.cord);
        if (landed) sound("peg");
        this.set(landed ?? this.cord);
      },
    };
  }
}
