/** The action panel under the dice: what is being chosen, what it costs, and the buttons that play it. */

import { html } from "../../pages/lib/dom.js";
import { number, t } from "../../pages/lib/text.js";
import { icon } from "../../pages/ui/icons.js";
import { emblem } from "../../pages/ui/seats.js";
import { cardBox, cardSentence, costSentence, pointsFigure, pointsSentence } from "./cards.js";
import { allCards, buildFor, byPoints, cardsOf, draftOf, fewCards } from "./offers.js";
import { looseBar, placard, rivet, rivetHeap, rivets, spoken } from "./pieces.js";
import { countOf, readMove, rivetsInHand } from "./scene.js";
import { sketch } from "./sketch.js";
import { describeMoves, groupName, rivetCount, withLoss } from "./words.js";

/** @import {Reason} from "fildefer/tour" */
/** @import {Child} from "../../pages/lib/dom.js" */
/** @import {Advice, PlayerNames} from "../../pages/lib/types.js" */
/** @import {Card, Draft} from "./offers.js" */
/** @import {TourPosition} from "./scene.js" */

/** @typedef {{kind: "build", draft: Draft} | {kind: "pool"} | {kind: "strike", target: number | null} | null} Choice */
/**
 * @typedef {object} PanelContext What the action panel shows, and what its buttons do.
 * @property {TourPosition} position
 * @property {PlayerNames} playerNames
 * @property {Choice} choice
 * @property {Advice | null} advice
 * @property {boolean} canPlay
 * @property {(move: string) => void} play
 * @property {(choice: Choice) => void} choose
 * @property {() => void} cancel
 * @property {(draft: Draft, byKeyboard: boolean) => void} pickCard
 * @property {(title: string, cards: Child) => void} unfold Shows all of a group's cards.
 * @property {(reason: Reason | null, action: () => void) => void} attempt Acts, or says why it cannot.
 */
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
export const button = (key, onclick, { look, label, isOff, repeats }, ...children) =>
  html(
    "button",
    {
      type: "button",
      class: ["button", look],
      "data-key": key,
      "aria-disabled": isOff ? true : null,
      "data-repeats": repeats,
      onclick,
    },
    label ? spoken(label, ...children) : children,
  );

/** @param {PanelContext} context */
const cancelButton = (context) =>
  button("cancel", context.cancel, { look: "icon-only", label: t("common.cancel") }, icon("close"));

/** @param {PanelContext} context @param {string} move @param {string} word @param {string} figure @param {string} label */
const confirmButton = (context, move, word, figure, label) =>
  button("confirm", () => context.play(move), { look: "primary", label }, word, rivets(figure));

/**
 * One of the three moves that need no group.
 * @param {PanelContext} context @param {string} verb
 * @param {{art: Node, count: number, sign: string, points?: number, help?: string | false, refusal?: Reason | null}} shown
 * @param {() => void} action
 */
function tile(context, verb, { art, count, sign, points, help, refusal = null }, action) {
  const { advice, canPlay } = context;
  const mark = advice?.moves.some((move) => move.startsWith(verb)) ? "is-advised" : "";
  const label = [t(`tour.action.${verb}_label`, { rivets: rivetCount(count) }), help].filter(Boolean);
  return button(
    verb,
    () => context.attempt(refusal, action),
    { look: `tour-tile ${mark}`, label: label.join(", "), isOff: !canPlay || refusal !== null },
    html("span", { class: "tour-tile-art" }, art),
    html("span", { class: "tour-tile-name" }, t(`tour.action.${verb}`)),
    html(
      "span",
      { class: "tour-tile-figure" },
      rivets(`${sign}${number(count)}`),
      points !== undefined && pointsFigure(points),
      help && html("small", null, help),
    ),
  );
}

/** @param {PanelContext} context */
function tiles(context) {
  const { position, play, choose, canPlay } = context;
  const { players, pool, choices, rules } = position.scene;
  const targets = choices?.strike.targets ?? [];
  const strike = () => choose({ kind: "strike", target: targets.length === 1 ? targets[0] : null });
  const seat = context.playerNames.you ?? position.to_move;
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
    tile(context, "rivet", { art: rivet(), ...gain("rivet", 1) }, () => play("rivet")),
    tile(context, "pool", { art: rivetHeap(), ...gain("pool", pool.taken ? 0 : pool.pips) }, () =>
      play("pool"),
    ),
    tile(context, "strike", { art: placard(), sign: "−", count: rules.strike, help, refusal }, strike),
  ];
}

/** How many free bars there are of each kind. "The board in words" says the same. @param {TourPosition} position */
const stock = (position) =>
  html(
    "div",
    { class: "tour-roomy tour-stock", "aria-hidden": true },
    position.scene.kinds.map((kind) =>
      html("span", null, looseBar(kind), html("i"), html("b", null, `×${number(kind.bars.length)}`)),
    ),
  );

/** @param {PanelContext} context @returns {Panel} */
function restingPanel(context) {
  const { position, playerNames, advice, canPlay } = context;
  const title = t("tour.panel.advice");
  if (advice?.played) {
    // A review takes the place of the players' panels, and a decision makes no sense without the rivets in hand.
    const detail = t("tour.panel.in_hand", {
      name: playerNames.names[position.to_move ?? 0],
      rivets: rivetCount(rivetsInHand(position)),
    });
    return { title, body: sketch({ played: advice.played, better: advice.moves }, position), detail };
  }
  const buttons = tiles(context);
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

/** @param {PanelContext} context @returns {Panel} */
function poolPanel(context) {
  const { dice } = context.position.scene.pool;
  const { kept, lost } = context.position.scene.choices?.pool ?? { kept: 0, lost: 0 };
  const gain = rivetCount(kept);
  const label = t("tour.action.take_label", { rivets: gain });
  return {
    title: t("tour.action.pool"),
    prompt: t("tour.prompt.confirm"),
    body: html("div", { class: "tour-roomy tour-panel-art" }, rivetHeap()),
    note: withLoss(t("tour.panel.pool", { dice: dice.join(" + "), rivets: gain }), lost),
    buttons: [
      cancelButton(context),
      confirmButton(context, "pool", t("tour.action.take"), `+${number(kept)}`, label),
    ],
  };
}

/** @param {PanelContext} context @param {number | null} target @returns {Panel} */
function strikePanel(context, target) {
  const { position, playerNames } = context;
  const title = t("tour.action.strike");
  const body = html("div", { class: "tour-roomy tour-panel-art" }, placard(true));
  if (target === null) {
    const rivals = (position.scene.choices?.strike.targets ?? []).map((seat) => {
      const traits = {
        look: `tour-rival seat-${seat}${context.advice?.moves.includes(`strike ${seat}`) ? " is-advised" : ""}`,
      };
      const choose = () => context.choose({ kind: "strike", target: seat });
      return button(`rival-${seat}`, choose, traits, emblem(seat), html("span", {}, playerNames.names[seat]));
    });
    const note = t("tour.panel.whom");
    return { title, prompt: note, body, note, buttons: [...rivals, cancelButton(context)] };
  }
  const params = { name: playerNames.names[target], cost: position.scene.rules.strike };
  const label = t("tour.action.call_label", params);
  return {
    title,
    prompt: t("tour.prompt.confirm"),
    note: t(`tour.panel.strike_${position.options.sabotage}`, params),
    body,
    buttons: [
      cancelButton(context),
      confirmButton(context, `strike ${target}`, t("tour.action.call"), `−${params.cost}`, label),
    ],
  };
}

/** The build that the advice names for this group, if any. @param {PanelContext} context @param {number} face */
function advisedBuild({ position, advice }, face) {
  const move = advice?.moves.find((each) => each.startsWith(`build ${face} `));
  return move ? buildFor(position, { face, bars: readMove(move).numbers.slice(1) }) : undefined;
}

/** @param {PanelContext} context @param {Draft} draft @returns {Panel} */
function buildPanel(context, draft) {
  const { position } = context;
  const { face } = draft;
  const build = buildFor(position, draft);
  const advised = advisedBuild(context, face);
  const title = t("tour.panel.building", { group: groupName(face, countOf(position, face)) });
  const cards = cardsOf(position, face);
  const keys = { chosen: build?.key, advised: advised?.key };
  const few = fewCards(cards, position.scene.rules.few_cards, Object.values(keys));
  /** @param {Card} card @param {boolean} byKeyboard */
  const pick = (card, byKeyboard) => {
    const given = card.key === keys.advised ? advised?.bars : [];
    context.pickCard(card.key === keys.chosen ? draft : draftOf(card, given), byKeyboard);
  };
  const unfold = () => context.unfold(title, cardBox(title, byPoints(cards), keys, pick));
  const more = cards.length - few.length;
  const confirm = build
    ? { look: "primary", label: t("tour.action.build_label", { cost: build.cost }) }
    : { isOff: true };
  const play = () => (build ? context.play(build.move) : context.attempt({ why: "no_card" }, () => {}));
  return {
    title,
    prompt: build ? costSentence(build) : t("tour.prompt.card"),
    announcement: build ? cardSentence(build) : t("tour.panel.cards", { count: cards.length }),
    body: cardBox(title, few, keys, pick),
    detail: build ? pointsSentence(build) : t("tour.panel.pick"),
    buttons: [
      cancelButton(context),
      more > 0 && button("more", unfold, {}, t("tour.card.more", { count: more })),
      button("confirm", play, confirm, t("tour.action.build")),
    ],
  };
}

/** @param {PanelContext} context @returns {Panel} */
export function panelFor(context) {
  const { choice } = context;
  if (choice === null) return restingPanel(context);
  if (choice.kind === "pool") return poolPanel(context);
  return choice.kind === "strike" ? strikePanel(context, choice.target) : buildPanel(context, choice.draft);
}
