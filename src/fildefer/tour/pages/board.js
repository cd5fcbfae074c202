/** Tour at a table. The board holds the choice in progress, and redraws the dice, the sheet and the panel from it. */

import { focusKey, html, render } from "../../pages/lib/dom.js";
import { isForBoard } from "../../pages/lib/keyboard.js";
import { sound } from "../../pages/lib/sound.js";
import { t } from "../../pages/lib/text.js";
import { announce, refuse, toast } from "../../pages/ui/announce.js";
import { button } from "../../pages/ui/controls.js";
import { openDialog } from "../../pages/ui/dialog.js";
import { DiceEntry, panelFor } from "./action-panel.js";
import * as drafts from "./drafts.js";
import { animateEvents, fireworks } from "./effects.js";
import { tokenButtons } from "./holdings.js";
import { fillsCorners } from "./plan.js";
import { isSamePosition, readMove } from "./scene.js";
import { Sheet } from "./sheet.js";
import { pileOfKey, Tray } from "./tray.js";
import { describeBar, describeReason } from "./words.js";

/** @import {Reason, TourEvent} from "fildefer/tour" */
/** @import {Advice, BoardView, Change, TableContext} from "../../pages/lib/types.js" */
/** @import {Choice} from "./action-panel.js" */
/** @import {Draft} from "./drafts.js" */
/** @import {TourPosition} from "./scene.js" */
/** @import {Pile} from "./tray.js" */

export { sketch } from "./cards.js";
export { seatDetails } from "./holdings.js";
export { picture } from "./tower.js";
export { figure } from "./tray.js";
export {
  breakdown,
  describeBoard,
  describeMoves,
  prompt,
  roundLabel,
  sentence,
} from "./words.js";

/** @param {string[] | undefined} moves */
const barsIn = (moves = []) =>
  moves.flatMap((move) => (move.startsWith("build") ? readMove(move).numbers.slice(1) : []));

/** @param {string[] | undefined} moves @returns {Pile[]} */
const pilesIn = (moves = []) =>
  moves
    .map(readMove)
    .flatMap(
      ({ verb, numbers }) => /** @type {Pile[]} */ ({ build: [numbers[0]], pool: ["pool"] }[verb] ?? []),
    );

/** @param {Advice | null} advice */
const movesOf = (advice) => [advice?.kind, advice?.moves, advice?.played].join(";");

export class Board {
  #isDrawn = false;
  #listening = new AbortController();
  /** All of a group's cards. @type {HTMLDialogElement | undefined} */
  #unfolded;

  /** @param {HTMLElement} host @param {TableContext} context @param {TourPosition} position @param {Change} change */
  constructor(host, context, position, change) {
    this.context = context;
    this.position = position;
    this.change = change;
    /** @type {Choice} */
    this.choice = null;
    /** @type {Advice | null} */
    this.advice = null;
    /** The bars built last. @type {number[]} */
    this.latest = [];
    this.announcement = "";
    this.tray = new Tray((pile, byKeyboard) => this.pickPile(pile, byKeyboard));
    this.entry = new DiceEntry(context, () => this.draw());
    this.sheet = new Sheet(position, (bar, byKeyboard) => this.pickBar(bar, byKeyboard));
    this.tokens = html("div.tour-tokens");
    this.corner = html("div.tour-corner");
    this.panel = html("div.tour-panel.stack");
    this.root = html(
      "div.tour.overlay",
      { class: fillsCorners(this.sheet.tower.plan) && "is-broad" },
      this.tray.node,
      html("div.tour-sheet-area", this.sheet.node),
      this.panel,
      html("div.tour-overlay", this.tokens, this.corner),
    );
    host.append(this.root);
    addEventListener("keydown", (event) => this.pressed(event), { signal: this.#listening.signal });
  }

  destroy() {
    this.#listening.abort();
    this.root.remove();
  }

  get awaitsRoll() {
    const { to_move, is_over } = this.position;
    return this.change.mode === "live" && to_move === null && !is_over;
  }

  get canPlay() {
    return this.change.canPlay;
  }

  get playerNames() {
    return this.change.playerNames;
  }

  get draft() {
    return this.choice?.kind === "build" ? this.choice.draft : null;
  }

  /** @param {TourPosition} position @param {Change} change */
  update(position, change) {
    const events = /** @type {TourEvent[]} */ (change.events);
    const isNew =
      !this.#isDrawn || change.mode !== this.change.mode || !isSamePosition(position, this.position);
    this.#isDrawn = true;
    if (isNew) {
      this.#unfolded?.close();
      this.choice = null;
      this.advice = null;
      if (change.mode === "live") this.entry.follow(position);
      const built = events.flatMap((event) => (event.type === "build" ? event.bars : []));
      if (built.length > 0 || events.length === 0) this.latest = built;
      if (this.change.canPlay && this.sheet.isZoomed) this.sheet.toggleZoom();
    }
    Object.assign(this, { position, change });
    this.root.classList.toggle("is-over", position.is_over);
    this.draw();
    if (!isNew) return;
    this.drawFireworks(events.length > 0);
    const { root, sheet, tray } = this;
    const players = position.scene.players.length;
    const tumbles = !position.own_dice;
    animateEvents({ root, sheet, tray, players, tumbles, seatElement: this.context.seatElement }, events);
  }

  /** @param {boolean} isAnimated */
  drawFireworks(isAnimated) {
    const { is_over, scene, winners } = this.position;
    const sky = this.sheet.tower.sky;
    sky.querySelector(".tour-fireworks")?.remove();
    if (is_over && !scene.owners.includes(null)) sky.append(fireworks(winners, isAnimated));
  }

  /** @param {Advice | null} advice */
  showAdvice(advice) {
    // New advice drops the choice in progress, but the same advice given again must not.
    if (movesOf(advice) === movesOf(this.advice)) return;
    this.advice = advice;
    if (advice) this.choice = null;
    this.draw();
  }

  draw() {
    const hadFocus = this.root.contains(document.activeElement);
    const choice = this.change.canPlay ? this.choice : null;
    if (this.awaitsRoll) this.entry.show(this.tray, this.change.canRoll);
    else this.drawTray(choice);
    this.drawSheet(choice?.kind === "build" ? choice.draft : null);
    this.drawPanel(choice);
    this.drawOverlay();
    if (hadFocus && !this.root.contains(document.activeElement)) this.refocus();
  }

  refocus() {
    const next = '[data-key="confirm"]:not([aria-disabled]), .tour-rival';
    const control = this.choice && (this.panel.querySelector(next) ?? this.panel.querySelector(".tour-card"));
    const target = this.change.canRoll ? this.panel.querySelector("button") : control;
    if (target instanceof HTMLElement) target.focus();
    else this.tray.focus();
  }

  /** @param {Choice} choice */
  drawTray(choice) {
    const { canPlay } = this.change;
    const { scene } = this.position;
    /** @type {Pile[]} */
    const piles = [...scene.groups.map(({ face }) => face), "pool"];
    this.tray.show(scene, {
      chosen: choice?.kind === "build" ? choice.draft.face : choice?.kind === "pool" ? "pool" : null,
      usable: piles.filter((pile) => canPlay && !drafts.whyNotPile(this.position, pile)),
      advised: pilesIn(this.advice?.moves),
      played: pilesIn(this.advice?.played),
      canPlay,
    });
  }

  /** @param {Draft | null} draft */
  drawSheet(draft) {
    const { position, advice } = this;
    const lit = draft ? drafts.litBars(position, draft) : new Set();
    const advised = barsIn(advice?.moves);
    const labels = position.scene.owners.map((_, index) => {
      const advice = advised.includes(index + 1) && t("tour.card.advised");
      return [describeBar(position, index + 1, this.playerNames), advice].filter(Boolean).join(" ");
    });
    this.sheet.show({
      owners: position.scene.owners,
      labels,
      lit,
      chosen: draft?.bars ?? [],
      advised,
      played: barsIn(advice?.played),
      latest: advice ? [] : this.latest,
      seat: position.to_move,
    });
  }

  /** @param {Choice} choice */
  drawPanel(choice) {
    const { canRoll } = this.change;
    const panel = canRoll ? this.entry.panel() : panelFor(this, choice);
    const { title, prompt, announcement, body, note, detail, buttons } = panel;
    this.announcement = announcement ?? note ?? "";
    this.context.prompt(prompt ?? null);
    this.panel.dataset.choice = canRoll ? "roll" : (choice?.kind ?? "none");
    this.panel.classList.toggle("is-idle", this.change.mode === "history" && !this.advice);
    render(
      this.panel,
      html("p.caps.ruled.tour-roomy", title),
      body,
      note && html("p.tour-note", note),
      detail && html("p.tour-detail.tour-roomy", detail),
      buttons && html("div.tour-actions.buttons", buttons),
    );
  }

  drawOverlay() {
    const { owners, idle_rounds, rules } = this.position.scene;
    const zoom = () => {
      this.sheet.toggleZoom();
      this.drawOverlay();
    };
    const built = owners.filter((owner) => owner !== null).length;
    const isStalling = idle_rounds >= rules.idle_rounds / 2 && !this.position.is_over;
    render(this.tokens, tokenButtons(this.position, this.playerNames, toast));
    render(
      this.corner,
      html("p.tour-progress", t("tour.progress", { built, total: owners.length })),
      button(t("tour.action.zoom"), zoom, {
        icon: this.sheet.isZoomed ? "zoom-out" : "zoom-in",
        look: "icon-only",
        "data-key": "zoom",
        "aria-pressed": this.sheet.isZoomed,
      }),
      this.position.own_dice && html("p.tour-own-dice", t("own_dice.mark")),
      isStalling && html("p.tour-stalling", t("tour.stalling", { count: rules.idle_rounds - idle_rounds })),
    );
  }

  /** @param {string} move */
  play(move) {
    this.context.play([move]);
  }

  /** Shows all of a group's cards. @param {string} title @param {Node} cards */
  unfold(title, cards) {
    this.#unfolded = openDialog({ title, body: cards, look: "tour-all-cards" });
  }

  /** Acts, or says why it cannot. @param {Reason | null} reason @param {() => void} action */
  attempt(reason, action) {
    const obstacle = this.change.canPlay ? reason : { why: `waiting.${this.change.mode}` };
    if (obstacle) refuse(describeReason(this.position, obstacle));
    else action();
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.choice = choice;
    sound("tap");
    this.draw();
    if (choice) announce(this.announcement);
  }

  /** @param {Pile} pile @param {boolean} byKeyboard */
  pickPile(pile, byKeyboard) {
    const { position, draft } = this;
    this.attempt(drafts.whyNotPile(position, pile), () => {
      if (pile === (draft?.face ?? this.choice?.kind)) return this.choose(null);
      this.choose(
        pile === "pool" ? { kind: "pool" } : { kind: "build", draft: drafts.draftOfGroup(position, pile) },
      );
      if (byKeyboard) this.refocus();
    });
  }

  /** @param {number} bar @param {boolean} byKeyboard */
  pickBar(bar, byKeyboard) {
    const { position, draft } = this;
    if (!this.change.canPlay || position.scene.owners[bar - 1] !== null) {
      toast(describeBar(position, bar, this.playerNames));
      return;
    }
    const next = drafts.withBar(position, draft, bar);
    if (next) this.pickBuild(next, byKeyboard);
    else this.attempt(drafts.whyNotBar(position, draft, bar), () => {});
  }

  /** Chooses a build, and brings its bar into sight. @param {Draft} draft @param {boolean} byKeyboard */
  pickBuild(draft, byKeyboard) {
    this.#unfolded?.close();
    this.choose({ kind: "build", draft });
    const bar = draft.bars[draft.bars.length - 1];
    if (bar !== this.sheet.cursor) this.sheet.reveal(bar);
    if (byKeyboard) this.refocus();
  }

  /** Escape drops the choice and a digit picks a pile, wherever the focus is in the page.
   * @param {KeyboardEvent} event */
  pressed(event) {
    if (!isForBoard(event) || event.repeat || this.panel.offsetParent === null) return;
    if (this.change.canRoll) {
      // Enter then plays the roll.
      if (this.entry.pressed(event)) focusKey(this.panel, "confirm");
      return;
    }
    const pile = pileOfKey(event);
    if (event.key === "Escape" && this.choice) {
      this.choose(null);
      this.tray.focus();
    } else if (pile && this.tray.button(pile)) {
      // AZERTY's 4 types an apostrophe, which opens Firefox's quick find.
      event.preventDefault();
      this.pickPile(pile, true);
    }
  }
}

/** @param {HTMLElement} host @param {TableContext} context @returns {BoardView} */
export function mount(host, context) {
  /** The sheet cannot be drawn before the first position brings its bars. @type {Board | null} */
  let board = null;
  return {
    update(position, change) {
      board ??= new Board(host, context, position, change);
      board.update(position, change);
    },
    showAdvice: (advice) => board?.showAdvice(advice),
    destroy: () => board?.destroy(),
  };
}
