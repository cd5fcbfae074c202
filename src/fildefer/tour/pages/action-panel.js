/** The action panel under the dice: what is being chosen and what it costs, or the keys for real dice. */

import { html } from "../../pages/lib/dom.js";
import { sound } from "../../pages/lib/sound.js";
import { number, t } from "../../pages/lib/text.js";
import { announce, refuse } from "../../pages/ui/announce.js";
import { icon } from "../../pages/ui/icons.js";
import { emblem } from "../../pages/ui/seats.js";
import { cardBox, cardSentence, costSentence, pointsFigure, pointsSentence, sketch } from "./cards.js";
import { die } from "./die.js";
import { allCards, buildFor, byPoints, cardsOf, draftOf, fewCards } from "./drafts.js";
import { addWords, looseBar, placard, rivet, rivetHeap, rivets } from "./pieces.js";
import { countOf, DICE, readMove, rivetsInHand } from "./scene.js";
import { faceOfKey } from "./tray.js";
import { describeMoves, groupName, rivetCount, withLoss } from "./words.js";

/** @import {Reason} from "fildefer/tour" */
/** @import {Child} from "../../pages/lib/dom.js" */
/** @import {TableContext} from "../../pages/lib/types.js" */
/** @import {Board} from "./board.js" */
/** @import {Card, Draft} from "./drafts.js" */
/** @import {TourPosition} from "./scene.js" */
/** @import {Tray} from "./tray.js" */

/** @typedef {{kind: "build", draft: Draft} | {kind: "pool"} | {kind: "strike", target: number | null} | null} Choice */
/**
 * @typedef {object} Panel
 * @property {string} title
 * @property {string} [prompt] Replaces the page's own.
 * @property {string} [announcement] What a screen reader says when this is chosen, if not the note.
 * @property {Child} [body]
 * @property {string} [note]
 * @property {Child} [detail] Follows the note where there is room.
 * @property {Child} [buttons]
 */

/**
 * Unavailable buttons keep their focus and their click, so that they can say why.
 * @param {string} key @param {() => void} onclick
 * @param {{look?: string, label?: string, isOff?: boolean, repeats?: boolean}} traits @param {...Child} children
 */
const button = (key, onclick, { look, label, isOff, repeats }, ...children) =>
  html(
    "button.button",
    { class: look, "data-key": key, "aria-disabled": isOff ? true : null, "data-repeats": repeats, onclick },
    label ? addWords(label, ...children) : children,
  );

/** @param {Board} board */
const cancelButton = (board) =>
  button("cancel", () => board.choose(null), { look: "icon-only", label: t("common.cancel") }, icon("close"));

/** @param {Board} board @param {string} move @param {string} word @param {string} figure @param {string} label */
const confirmButton = (board, move, word, figure, label) =>
  button("confirm", () => board.play(move), { look: "primary", label }, word, rivets(figure));

/**
 * One of the three moves that need no group.
 * @param {Board} board @param {string} verb
 * @param {{art: Node, count: number, sign: string, points?: number, help?: string | false, refusal?: Reason | null}} shown
 * @param {() => void} action
 */
function tile(board, verb, { art, count, sign, points, help, refusal = null }, action) {
  const { advice, canPlay } = board;
  const mark = advice?.moves.some((move) => move.startsWith(verb)) ? "is-advised" : "";
  const label = [t(`tour.action.${verb}_label`, { rivets: rivetCount(count) }), help].filter(Boolean);
  return button(
    verb,
    () => board.attempt(refusal, action),
    { look: `tour-tile ${mark}`, label: label.join(", "), isOff: !canPlay || refusal !== null },
    html("span.tour-tile-art", art),
    html("span.tour-tile-name", t(`tour.action.${verb}`)),
    html(
      "span.tour-tile-figure.row.middle",
      rivets(`${sign}${number(count)}`),
      points !== undefined && pointsFigure(points),
      help && html("small", help),
    ),
  );
}

/** @param {Board} board */
function tiles(board) {
  const { position, canPlay } = board;
  const { players, pool, choices, rules } = position.scene;
  const targets = choices?.strike.targets ?? [];
  const strike = () => board.choose({ kind: "strike", target: targets.length === 1 ? targets[0] : null });
  const seat = board.playerNames.you ?? position.to_move;
  const left = seat === null ? null : players[seat].strikes_left;
  const help = left !== null && t("tour.limit.left", { count: left });
  /** The scene weighs moves only for the seat to move. @param {"rivet" | "pool"} verb @param {number} offered */
  const gain = (verb, offered) => {
    if (!choices || !canPlay) return { sign: "+", count: offered };
    const { kept, lost, points, refusal } = choices[verb];
    const help = lost > 0 && t("tour.limit.lost", { count: lost });
    return { sign: "+", count: kept, points: refusal ? undefined : points, help, refusal };
  };
  const { refusal } = choices?.strike ?? {};
  return [
    tile(board, "rivet", { art: rivet(), ...gain("rivet", 1) }, () => board.play("rivet")),
    tile(board, "pool", { art: rivetHeap(), ...gain("pool", pool.taken ? 0 : pool.pips) }, () =>
      board.play("pool"),
    ),
    tile(board, "strike", { art: placard(), sign: "−", count: rules.strike, help, refusal }, strike),
  ];
}

/** How many free bars there are of each kind. "The board in words" says the same. @param {TourPosition} position */
const stock = (position) =>
  html(
    "div.tour-roomy.tour-stock",
    { "aria-hidden": true },
    position.scene.kinds.map((kind) =>
      html("span.inline", looseBar(kind), html("i"), html("b", `×${number(kind.bars.length)}`)),
    ),
  );

/** @param {Board} board @returns {Panel} */
function restingPanel(board) {
  const { position, playerNames, advice, canPlay } = board;
  const title = t("tour.panel.advice");
  if (advice?.played) {
    // A review takes the place of the players' panels, and a decision makes no sense without the rivets in hand.
    const detail = t("tour.panel.in_hand", {
      name: playerNames.names[position.to_move ?? 0],
      rivets: rivetCount(rivetsInHand(position)),
    });
    return { title, body: sketch({ played: advice.played, better: advice.moves }, position), detail };
  }
  const buttons = tiles(board);
  if (advice && advice.moves.length > 0) {
    const moves = describeMoves(advice.moves, position, playerNames);
    return { title, note: t(`tour.advice.${advice.kind}`, { moves }), buttons };
  }
  const detail = canPlay ? buildSummary(position) : t("tour.panel.welcome");
  return { title: t("tour.panel.resting"), body: stock(position), detail, buttons };
}

/** @param {TourPosition} position */
function buildSummary(position) {
  const count = allCards(position).reduce((most, { squares }) => Math.max(most, squares), 0);
  const inHand = rivetCount(rivetsInHand(position));
  return count > 0 ? t("tour.panel.can_build", { inHand, count }) : t("tour.panel.cannot_build", { inHand });
}

/** @param {Board} board @returns {Panel} */
function poolPanel(board) {
  const { dice } = board.position.scene.pool;
  const { kept, lost } = board.position.scene.choices?.pool ?? { kept: 0, lost: 0 };
  const gain = rivetCount(kept);
  const label = t("tour.action.take_label", { rivets: gain });
  return {
    title: t("tour.action.pool"),
    prompt: t("tour.prompt.confirm"),
    body: html("div.tour-roomy.tour-panel-art", rivetHeap()),
    note: withLoss(t("tour.panel.pool", { dice: dice.join(" + "), rivets: gain }), lost),
    buttons: [
      cancelButton(board),
      confirmButton(board, "pool", t("tour.action.take"), `+${number(kept)}`, label),
    ],
  };
}

/** @param {Board} board @param {number | null} target @returns {Panel} */
function strikePanel(board, target) {
  const { position, playerNames } = board;
  const title = t("tour.action.strike");
  const body = html("div.tour-roomy.tour-panel-art", placard(true));
  if (target === null) {
    const rivals = (position.scene.choices?.strike.targets ?? []).map((seat) => {
      const traits = {
        look: `tour-rival seat-${seat}${board.advice?.moves.includes(`strike ${seat}`) ? " is-advised" : ""}`,
      };
      const choose = () => board.choose({ kind: "strike", target: seat });
      return button(`rival-${seat}`, choose, traits, emblem(seat), html("span", playerNames.names[seat]));
    });
    const note = t("tour.panel.whom");
    return { title, prompt: note, body, note, buttons: [...rivals, cancelButton(board)] };
  }
  const params = { name: playerNames.names[target], cost: position.scene.rules.strike };
  const label = t("tour.action.call_label", params);
  return {
    title,
    prompt: t("tour.prompt.confirm"),
    note: t(`tour.panel.strike_${position.options.sabotage}`, params),
    body,
    buttons: [
      cancelButton(board),
      confirmButton(board, `strike ${target}`, t("tour.action.call"), `−${params.cost}`, label),
    ],
  };
}

/** The build that the advice names for this group, if any. @param {Board} board @param {number} face */
function advisedBuild({ position, advice }, face) {
  const move = advice?.moves.find((each) => each.startsWith(`build ${face} `));
  return move ? buildFor(position, { face, bars: readMove(move).numbers.slice(1) }) : undefined;
}

/** @param {Board} board @param {Draft} draft @returns {Panel} */
function buildPanel(board, draft) {
  const { position } = board;
  const { face } = draft;
  const build = buildFor(position, draft);
  const advised = advisedBuild(board, face);
  const title = t("tour.panel.building", { group: groupName(face, countOf(position, face)) });
  const cards = cardsOf(position, face);
  const marks = { chosen: build?.key, advised: advised?.key };
  const few = fewCards(cards, position.scene.rules.few_cards, Object.values(marks));
  /** @param {Card} card @param {boolean} byKeyboard */
  const pick = (card, byKeyboard) => {
    const given = card.key === marks.advised ? advised?.bars : [];
    board.pickBuild(card.key === marks.chosen ? draft : draftOf(card, given), byKeyboard);
  };
  const unfold = () => board.unfold(title, cardBox(title, byPoints(cards), marks, pick));
  const more = cards.length - few.length;
  const confirm = build
    ? { look: "primary", label: t("tour.action.build_label", { cost: build.cost }) }
    : { isOff: true };
  const play = () => (build ? board.play(build.move) : board.attempt({ why: "no_card" }, () => {}));
  return {
    title,
    prompt: build ? costSentence(build) : t("tour.prompt.card"),
    announcement: build ? cardSentence(build) : t("tour.panel.cards", { count: cards.length }),
    body: cardBox(title, few, marks, pick),
    detail: build ? pointsSentence(build) : t("tour.panel.pick"),
    buttons: [
      cancelButton(board),
      more > 0 && button("more", unfold, {}, t("tour.card.more", { count: more })),
      button("confirm", play, confirm, t("tour.action.build")),
    ],
  };
}

/** @param {Board} board @param {Choice} choice @returns {Panel} */
export function panelFor(board, choice) {
  if (choice === null) return restingPanel(board);
  if (choice.kind === "pool") return poolPanel(board);
  return choice.kind === "strike" ? strikePanel(board, choice.target) : buildPanel(board, choice.draft);
}

const FACES = [1, 2, 3, 4, 5, 6];

export class DiceEntry {
  /** In the order of typing. @type {number[]} */
  faces = [];
  /** A roll that was taken back is shown again, so that only its wrong dice need typing. */
  #isCorrecting = false;
  #awaited = "";
  #context;
  #redraw;

  /** @param {TableContext} context @param {() => void} redraw */
  constructor(context, redraw) {
    this.#context = context;
    this.#redraw = redraw;
  }

  /** Starts afresh once a roll has been played or taken back. @param {TourPosition} position */
  follow({ scene, mistyped_roll }) {
    const awaited = `${scene.round} ${mistyped_roll}`;
    if (awaited !== this.#awaited) this.faces = mistyped_roll ? readMove(mistyped_roll).numbers : [];
    this.#isCorrecting = Boolean(mistyped_roll);
    this.#awaited = awaited;
  }

  /** @param {Tray} tray @param {boolean} [canRoll] */
  show(tray, canRoll) {
    if (!this.#isCorrecting || !canRoll) tray.showTyped(this.faces);
    else
      tray.showByFace(this.faces, (face) => this.#change(this.faces.toSpliced(this.faces.indexOf(face), 1)));
  }

  get #tally() {
    return t("own_dice.count", { count: this.faces.length, total: DICE });
  }

  /** @param {number[]} faces */
  #change(faces) {
    this.faces = faces;
    sound("tap");
    this.#redraw();
    announce(this.#tally);
  }

  /** @param {number} face */
  #add(face) {
    if (this.faces.length < DICE) this.#change([...this.faces, face]);
    else refuse(t("own_dice.full"));
  }

  #remove() {
    this.#change(this.faces.slice(0, -1));
  }

  #confirm() {
    const count = DICE - this.faces.length;
    if (count > 0) refuse(t("own_dice.missing", { count }));
    else this.#context.play([`roll ${this.faces.join(" ")}`]);
  }

  /** A digit adds a die and Backspace removes one. @param {KeyboardEvent} event @returns {boolean} Whether it was one. */
  pressed(event) {
    const face = faceOfKey(event);
    if (face) this.#add(face);
    else if (event.key === "Backspace") this.#remove();
    else return false;
    event.preventDefault();
    return true;
  }

  /** @returns {Panel} */
  panel() {
    const isWhole = this.faces.length === DICE;
    const keys = FACES.map((face) => {
      const traits = { look: "quiet", label: t("own_dice.add", { face }), repeats: true };
      return button(`face-${face}`, () => this.#add(face), traits, die(face));
    });
    const remove = { look: "icon-only", label: t("own_dice.remove"), repeats: true };
    const confirm = isWhole ? t("own_dice.confirm") : this.#tally;
    return {
      title: t("own_dice.title"),
      prompt: this.#isCorrecting ? t("own_dice.correct") : undefined,
      body: html("div.tour-keys", keys),
      detail: t("own_dice.detail"),
      buttons: [
        button("remove", () => this.#remove(), { ...remove, isOff: this.faces.length === 0 }, icon("back")),
        button("confirm", () => this.#confirm(), isWhole ? { look: "primary" } : {}, confirm),
      ],
    };
  }
}
