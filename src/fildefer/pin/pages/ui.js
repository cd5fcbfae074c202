// PIN at a table: its `GameUi`, whose board shows the tray, the string tool or a result.

import { html, render, svg } from "../../pages/lib/dom.js";
import { sound } from "../../pages/lib/sound.js";
import { t } from "../../pages/lib/text.js";
import { refuse } from "../../pages/ui/announce.js";
import { button } from "../../pages/ui/controls.js";
import { confirmDialog } from "../../pages/ui/dialog.js";
import { emblem } from "../../pages/ui/seats.js";
import { atHole, holeCentre, PITCH, spot, still } from "./art/drawing.js";
import { inkOn } from "./art/pieces.js";
import { Drafts, turnName } from "./play/drafts.js";
import { BoardAndPanel, legend, Meter } from "./play/panel.js";
import { StringTool } from "./play/string-tool.js";
import { Tray } from "./play/tray.js";
import { headline, nextDismissed, pliesOf, shownResult, stringsOf, stringTakenBack } from "./results.js";
import { cordAfter, fieldOf, movesOf } from "./scene.js";
import { cordOf, pack, read, resting, spell, unpack } from "./string/cord.js";
import { readStop, spellStop } from "./string/thread.js";

/** @import {Advice, Change, GameEvent, TableContext} from "../../pages/lib/types.js" */
/** @import {Position} from "./scene.js" */
/** @import {Result, Situation} from "./results.js" */
/** @import {Cord, Reading} from "./string/cord.js" */
/** @import {Board} from "./string/field.js" */

export * from "./words.js";

/** @param {HTMLElement} host @param {TableContext} context */
export function mount(host, context) {
  return new TableView(host, context);
}

/** Until a new round has a peg, its picture is the end of the last one. @param {Position} position */
export function picture(position) {
  const { scene } = position;
  const round = Object.keys(scene.pegs).length > 0 ? scene : (scene.finished.at(-1) ?? scene);
  const field = fieldOf(position, round);
  const string = round.strings.at(-1)?.string;
  const underWay = scene.wound.length > 0 ? cordAfter(field, scene.wound, []) : null;
  return still(field, scene.fills, underWay ?? (string ? cordOf(field, string) : null));
}

/** A placing takes a small tile in the log, so that a round's twenty fit in a few rows.
 * @param {GameEvent} event @param {Position} position */
export function figure({ type, seat, value, hole }, { scene }) {
  if (type !== "place") return null;
  const colours = { background: scene.fills[value], color: inkOn(scene.fills[value]) };
  return html(
    "span",
    { class: `pin-placing inline middle seat-${seat}`, "aria-hidden": true },
    emblem(seat),
    html("b", { style: colours }, value),
    hole,
  );
}

/** @param {Position} position @param {number} seat */
export function seatDetails({ scene, is_over: isOver }, seat) {
  if (isOver) return null;
  const [setter, other] = scene.is_challenge ? ["challenger", "finished"] : ["setter", "threader"];
  const role = seat === scene.setter ? setter : other;
  return html("span.pin-role", t(`pin.role.${role}`));
}

const RINGS = { played: { stroke: "#a32b1c", "stroke-dasharray": "26 16" }, better: { stroke: "#14602b" } };

/** A review's picture of a decision: the better string, or the two holes that were chosen between.
 * @param {{played: string[], better: string[]}} turns @param {Position} position */
export function sketch(turns, position) {
  const { fills, wound } = position.scene;
  const field = fieldOf(position);
  if (field.anchor) return still(field, fills, cordAfter(field, wound, turns.better), { look: "best" });
  const picture = still(field, fills);
  for (const side of /** @type {const} */ (["played", "better"])) {
    const centre = holeCentre(turns[side][0].split(" ").slice(-1)[0]);
    picture.append(
      svg("circle", { ...centre, r: PITCH * 0.55, fill: "#fff8", "stroke-width": 18, ...RINGS[side] }),
    );
  }
  return picture;
}

const DEAL_MS = 800;

class TableView {
  #context;
  #screen = new BoardAndPanel();
  #surface = this.#screen.surface;
  #meter = new Meter();
  #tray = new Tray(this.#surface, {
    place: (value, hole) => this.#place(value, hole),
    fits: (value, hole) => this.#position.legal_moves.includes(placing(value, hole)),
  });
  #stringTool;
  #position = /** @type {Position} */ ({ ply: -1 });
  /** @type {Change} */
  #change = { events: [], canPlay: false, mode: "live", playerNames: { names: [], you: null } };
  /** @type {Advice | null} */
  #advice = null;
  /** @type {Cord | null} The string that someone else is trying. */
  #trial = null;
  /** @type {Position | null} The latest position outside the history. */
  #livePosition = null;
  #dismissed = "";
  /** Names what the viewer shows; empty while it is not in use. */
  #viewerKey = "";
  /** The last round whose dealt pegs have been seen to arrive. */
  #dealtRound = -1;

  /** @param {HTMLElement} host @param {TableContext} context */
  constructor(host, context) {
    this.#context = context;
    this.#stringTool = new StringTool(
      this.#surface,
      {
        confirm: (_, cord) => context.play(movesOf(cord, this.#position.scene.wound.length)),
        aside: () => ({ button: this.#asideButton() }),
        change: (cord, reading, isAtRest) => this.#onStringChange(cord, reading, isAtRest),
      },
      new Drafts({ isStored: context.tableId !== null }),
    );
    host.append(this.#screen.element);
  }

  /** @param {Position} position @param {Change} change */
  update(position, change) {
    const isNew = position.ply !== this.#position.ply || change.mode !== this.#change.mode;
    this.#position = position;
    this.#change = change;
    const isLive = change.mode !== "history";
    const returned = isLive && this.#livePosition && stringTakenBack(this.#livePosition, position);
    if (isLive) this.#livePosition = position;
    if (isNew) {
      this.#advice = null;
      this.#trial = null;
      this.#advance(returned ? "dismiss" : change.events.length > 0 ? "move" : "jump");
    }
    this.#draw(change.events.some(({ type }) => type === "string"));
    // The draft is usually the same string, but not if it was played on another device or came in a record.
    if (returned && change.canPlay) this.#stringTool.set(cordOf(this.#surface.field, returned));
    for (const { type, hole, seat } of change.events) {
      const isDealt = seat === null && isLive;
      if ((type !== "place" && type !== "anchor") || isDealt) continue;
      if (!this.#viewerKey) this.#surface.canvas.dropIn(hole);
      sound("peg");
    }
  }

  /** @returns {Situation} */
  #situation() {
    const position = this.#position;
    const isThreading = position.scene.phase === "thread";
    return {
      position,
      isHistory: this.#change.mode === "history",
      hasDraft: isThreading && this.#stringTool.draftOf(this.#turnName(), fieldOf(position)) !== null,
      hasAdvice: this.#advice !== null,
    };
  }

  /** @param {"move" | "jump" | "dismiss"} cause */
  #advance(cause) {
    this.#dismissed = nextDismissed(this.#dismissed, cause, this.#situation());
  }

  #turnName() {
    return turnName(this.#context.tableId, this.#position.scene.round, this.#position.to_move);
  }

  /** @param {Advice | null} advice */
  showAdvice(advice) {
    if (!advice && !this.#advice) return;
    this.#advice = advice;
    if (advice) this.#advance("dismiss");
    this.#draw();
    if (advice?.perform) this.#takeAdvice();
  }

  /** @param {string[]} moves @param {number} _seat @param {unknown} [data] */
  showTrial(moves, _seat, data) {
    const { scene } = this.#position;
    if (this.#change.canPlay || scene?.phase !== "thread") return;
    const field = fieldOf(this.#position);
    const isFirst = this.#trial === null;
    this.#trial = unpack(field, data) ?? cordAfter(field, scene.wound, moves.map(String));
    if (!isFirst && this.#trial) return this.#drawWatched(this.#trial);
    this.#advance("dismiss");
    this.#draw();
  }

  isLingering() {
    return this.#viewerKey !== "";
  }

  destroy() {
    this.#screen.destroy();
  }

  /** @param {boolean} [isCounted] */
  #draw(isCounted = false) {
    const result = shownResult(this.#dismissed, this.#situation());
    const { scene } = this.#position;
    this.#writePrompt(result);
    this.#screen.element.classList.toggle("ends-round", result?.isComplete === true);
    if (result) return this.#drawResult(result, isCounted);
    this.#surface.show(fieldOf(this.#position), scene.fills);
    if (this.#advice?.played && scene.phase === "thread") return this.#drawComparison(this.#advice);
    this.#viewerKey = "";
    this.#screen.showTool(() => {
      const { layers } = this.#surface.canvas;
      render(layers.advice);
      render(layers.targets);
      const panel = scene.phase === "thread" ? this.#drawThreading() : this.#drawPlacing();
      if (this.#advice) this.#drawAdvice(this.#advice);
      this.#animateDeal();
      return panel;
    });
  }

  /** While a finished round is on the board, the bar and the log stay with it. @param {Result | null} result */
  #writePrompt(result) {
    const position = this.#position;
    if (!result?.isComplete || position.is_over) return this.#context.prompt(null);
    const isLive = this.#change.mode === "live";
    this.#context.prompt(isLive ? t("pin.prompt.result") : null, {
      title: isLive ? t("pin.result.round_over") : null,
      round: t("pin.round_label", { round: result.index + 1, rounds: position.scene.rounds }),
      ply: isLive ? Math.max(...pliesOf(result, position)) : Number.POSITIVE_INFINITY,
    });
  }

  /** Drops a round's dealt pegs in one after another, the first time that they are shown. */
  #animateDeal() {
    const { scene, options } = this.#position;
    if (options.placing !== "dealt" || this.#change.mode !== "live" || scene.round <= this.#dealtRound)
      return;
    this.#dealtRound = scene.round;
    if (scene.strings.length > 0 || this.#situation().hasDraft) return;
    const pegs = this.#surface.field.pegs.toSorted((one, other) => other.value - one.value);
    for (const [index, { hole }] of pegs.entries())
      this.#surface.canvas.dropIn(hole, (DEAL_MS * index) / pegs.length);
    for (let delay = 150; delay < DEAL_MS + 150; delay += DEAL_MS / 5) sound("peg", { delay });
  }

  #drawPlacing() {
    const { scene, board, legal_moves: moves } = this.#position;
    const { canPlay } = this.#change;
    const { canvas, field } = this.#surface;
    const isAnchor = scene.phase === "anchor";
    const stocks = /** @type {Board} */ (board).pegs.map(({ value, count }) => ({
      value,
      count,
      left: scene.tray[value],
    }));
    this.#tray.show(isAnchor ? [{ value: 0, count: 1, left: 1 }] : stocks, scene.fills, canPlay);
    canvas.drawCord(null);
    if (isAnchor && canPlay && moves.length > 0)
      render(canvas.layers.targets, canvas.rings(field.corners, "corner", 30));
    this.#surface.use(canPlay ? this.#tray : null);
    return [this.#tray.element, html("p.pin-note.centred", canPlay && t(`pin.note.${scene.phase}`))];
  }

  #drawThreading() {
    const { scene, to_move: seat } = this.#position;
    const { canPlay, playerNames, mode } = this.#change;
    const { field } = this.#surface;
    const fixed = scene.wound.map(readStop);
    if (canPlay) {
      const panel = this.#stringTool.start(this.#turnName(), fixed);
      if (this.#stringTool.cord.stops.length > 0) this.#shareTrial(this.#stringTool.cord);
      return panel;
    }
    // One's own draft stays visible while the table is paused or offline.
    const own = mode === "history" ? null : this.#stringTool.draftOf(this.#turnName(), field, fixed);
    this.#drawWatched(this.#trial ?? own ?? resting(field, fixed));
    this.#surface.use(null);
    const watching =
      seat === null || seat === playerNames.you || mode !== "live"
        ? ""
        : t("pin.note.watching", { name: playerNames.names[seat] });
    this.#meter.say(watching);
    return [this.#meter.element, legend(scene.fills)];
  }

  /** The way to follow a hint while one is on the board, and otherwise the way to give up. */
  #asideButton() {
    if (this.#change.mode === "tutorial") return null;
    const canFollow = this.#advice?.kind === "hint" && this.#advice.moves[0] !== "drop";
    const [name, action] = canFollow ? ["follow", () => this.#takeAdvice()] : ["drop", () => this.#drop()];
    return button(t(`pin.string.${name}.short`), action, {
      look: "pin-aside",
      "aria-label": t(`pin.string.${name}`),
      "data-key": name,
    });
  }

  /** @param {Cord} cord */
  #drawWatched(cord) {
    if (this.#viewerKey) return;
    const reading = read(this.#surface.field, cord);
    this.#surface.canvas.drawCord(cord, { reading });
    this.#meter.show(this.#surface.field, reading);
  }

  /** @param {Result} result @param {boolean} isCounted */
  #drawResult(result, isCounted) {
    const position = this.#position;
    const { canPlay, mode } = this.#change;
    const { seat, string } = result.round.strings[result.round.strings.length - 1];
    this.#surface.show(fieldOf(position, result.round), position.scene.fills);
    const start = result.key === this.#viewerKey ? undefined : { key: `seat-${seat}`, isCounted };
    this.#viewerKey = result.key;
    const isVerdictDue = mode === "live" && Boolean(position.verdicts_due?.length);
    const way = result.isComplete ? "next_round" : canPlay ? "challenge" : "watch";
    const goOn = (/** @type {string | null} */ copied) => {
      this.#advance("dismiss");
      this.#draw();
      if (copied) this.#stringTool.set(cordOf(this.#surface.field, copied));
    };
    const buttons = [
      way === "challenge" &&
        string &&
        button(t("pin.result.copy"), () => goOn(string), { "data-key": "copy" }),
      button(t(`pin.result.${way}`), () => goOn(null), {
        look: way === "watch" ? "" : "primary",
        "data-key": "go-on",
        "data-main-action": true,
      }),
    ];
    const isLast = position.is_over || mode === "history" || (mode === "tutorial" && !canPlay);
    this.#screen.showStrings(stringsOf(result, position, this.#change, isVerdictDue), {
      start,
      headline: headline(result, position, this.#change),
      buttons: !isLast && buttons,
    });
  }

  /** A review's two strings, the one played under the better one. @param {Advice} advice */
  #drawComparison({ moves, played = [] }) {
    const { field } = this.#surface;
    const strings = [played, moves].map((each, index) => {
      const cord = cordAfter(field, this.#position.scene.wound, each);
      const key = index ? "better" : "played";
      const string = cord?.planted ? spell(field, cord) : null;
      return {
        key,
        label: t(`pin.result.${key}`),
        string,
        score: cord ? read(field, cord).score : 0,
        isBest: index === 1,
      };
    });
    const name = `${this.#position.ply} ${moves}`;
    this.#screen.showStrings(strings, { start: name === this.#viewerKey ? undefined : { key: "better" } });
    this.#viewerKey = name;
  }

  /** @param {Advice} advice */
  #drawAdvice({ kind, moves, played }) {
    const { canvas, field } = this.#surface;
    const [verb, ...words] = moves[0]?.split(" ") ?? [];
    if (verb === "place" || verb === "anchor") {
      const [value, hole] = verb === "place" ? [Number(words[0]), words[1]] : [0, words[0]];
      const passedOver = played?.map((move) => move.slice(move.lastIndexOf(" ") + 1)) ?? [];
      const ghost = atHole(hole, { class: "pin-carried" }, canvas.piece(value));
      render(
        canvas.layers.advice,
        canvas.rings([hole], "advised", 38),
        canvas.rings(passedOver, "fault", 32),
        ghost,
      );
      if (kind === "hint") this.#tray.choose(value);
      return;
    }
    const cord = field.anchor && cordAfter(field, this.#position.scene.wound, moves);
    if (!cord) return;
    const end = svg(
      "g",
      { transform: `translate(${spot(field, cord.tip)})` },
      svg("circle.pin-ring.is-advised", { r: 22 }),
    );
    render(canvas.layers.advice, canvas.strokes(cord, "best"), end);
  }

  #takeAdvice() {
    const cord =
      this.#advice && cordAfter(this.#surface.field, this.#position.scene.wound, this.#advice.moves);
    if (cord && this.#change.canPlay) this.#stringTool.set(cord);
  }

  /** @param {number} value @param {string} hole */
  #place(value, hole) {
    const move = placing(value, hole);
    if (this.#position.legal_moves.includes(move)) return this.#context.play([move]);
    const fault =
      value === 0 ? "anchor_not_corner" : hole in this.#position.scene.pegs ? "hole_taken" : "peg_in_corner";
    return refuse(t(`error.${fault}`, { hole }));
  }

  async #drop() {
    const { ply } = this.#position;
    const question = { title: t("pin.string.drop"), text: t("pin.drop.text"), action: t("pin.drop.action") };
    if ((await confirmDialog(question)) && ply === this.#position.ply) await this.#context.play(["drop"]);
  }

  /** @param {Cord} cord */
  #shareTrial(cord) {
    this.#context.shareTrial(
      movesOf({ ...cord, planted: null }, this.#position.scene.wound.length),
      pack(cord),
    );
  }

  /** @param {Cord} cord @param {Reading} reading @param {boolean} isAtRest */
  #onStringChange(cord, { linked, grazed }, isAtRest) {
    this.#shareTrial(cord);
    if (!isAtRest || this.#change.mode !== "tutorial") return;
    const signals = [
      ...cord.stops.map((stop) => `wound ${spellStop(stop)}`),
      ...grazed.map((hole) => `grazed ${hole}`),
      ...linked.map((hole) => `linked ${hole}`),
    ];
    for (const name of signals) this.#context.signal(name);
  }
}

/** @param {number} value 0 for the anchor. @param {string} hole */
function placing(value, hole) {
  return value === 0 ? `anchor ${hole}` : `place ${value} ${hole}`;
}
