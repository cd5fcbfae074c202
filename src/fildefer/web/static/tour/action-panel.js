/** The action panel under the dice: what is being chosen, what it costs, and the buttons that play it. */

import { html } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { emblem } from "../lib/seats.js";
import { number, t } from "../lib/text.js";
import { costLines, costSentence, legend, priceList } from "./cost.js";
import { buildFor, offersFor, targetsOf, withSplitToggled } from "./offers.js";
import { outcomesOf } from "./outcomes.js";
import { placard, rivets, spoken } from "./pieces.js";
import { whyNotPool, whyNotStrike } from "./reasons.js";
import { rivetsInHand } from "./scene.js";
import { barsPhrase, describeMoves, rivetCount } from "./words.js";

/** @import {Advice, PlayerNames} from "../lib/types.js" */
/** @import {Draft} from "./offers.js" */
/** @import {Reason} from "./reasons.js" */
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
 * @property {() => void} split
 * @property {(by: number) => void} step
 * @property {(reason: Reason | null, action: () => void) => void} attempt Acts, or says why it cannot.
 */
/** @typedef {{title: string, prompt?: string, note: string, extra?: Node | null, buttons: (Node | false)[]}} Panel */

/**
 * Unavailable buttons keep their focus and their click, so that they can say why.
 * @param {string} key @param {() => void} onclick
 * @param {{look?: string | false, label?: string, isOff?: boolean, pressed?: boolean, repeats?: boolean}} traits @param {...(Node | string)} children
 */
const button = (key, onclick, { look, label, isOff, pressed, repeats }, ...children) =>
  html(
    "button",
    {
      type: "button",
      class: ["button", look],
      "data-key": key,
      "aria-disabled": isOff ? true : null,
      "aria-pressed": pressed ?? null,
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

/** @param {PanelContext} context @returns {Panel} */
function restingPanel(context) {
  const { position, playerNames, advice, canPlay } = context;
  /** @param {string} verb @param {Reason | null} reason @param {() => void} action @param {string} figure @param {number} count */
  const offer = (verb, reason, action, figure, count) => {
    /** @param {string[]} [moves] */
    const isAmong = (moves = []) => moves.some((move) => move.startsWith(verb));
    const look = isAmong(advice?.moves) ? "is-advised" : isAmong(advice?.played) && "is-played";
    const label = t(`tour.action.${verb}_label`, { rivets: rivetCount(count) });
    const traits = { look, label, isOff: !canPlay || reason !== null };
    return button(
      verb,
      () => context.attempt(reason, action),
      traits,
      html(
        "span",
        {},
        t(`tour.action.${verb}`),
        html("small", { class: "tour-roomy" }, t(`tour.action.${verb}_help`)),
      ),
      count > 0 ? rivets(figure) : "",
    );
  };
  const targets = targetsOf(position);
  const strike = () => context.choose({ kind: "strike", target: targets.length === 1 ? targets[0] : null });
  const { pool, rules } = position.scene;
  const pips = pool.taken ? 0 : pool.pips;
  const buttons = [
    offer("rivet", null, () => context.play("rivet"), "+1", 1),
    offer("pool", whyNotPool(position), () => context.play("pool"), `+${number(pips)}`, pips),
    offer("strike", whyNotStrike(position), strike, `−${rules.strike}`, rules.strike),
  ];
  if (advice && advice.moves.length > 0) {
    const note = t(`tour.advice.${advice.kind}`, {
      moves: describeMoves(advice.moves, position, playerNames),
    });
    // A review takes the place of the players' panels, and a decision makes no sense without the rivets in hand.
    const inHand = t("tour.panel.in_hand", {
      name: playerNames.names[position.to_move ?? 0],
      rivets: rivetCount(rivetsInHand(position)),
    });
    return {
      title: t("tour.panel.advice"),
      note,
      extra: html("p", { class: "tour-roomy" }, inHand),
      buttons,
    };
  }
  const title = t("tour.panel.resting");
  return {
    title,
    note: canPlay ? buildSummary(position) : t("tour.panel.welcome"),
    extra: priceList(rules),
    buttons,
  };
}

/** @param {TourPosition} position */
function buildSummary(position) {
  const count = outcomesOf(position).reduce((most, { squares }) => Math.max(most, squares), 0);
  const inHand = rivetCount(rivetsInHand(position));
  return count > 0 ? t("tour.panel.can_build", { inHand, count }) : t("tour.panel.cannot_build", { inHand });
}

/** @param {PanelContext} context @returns {Panel} */
function poolPanel(context) {
  const { dice, pips } = context.position.scene.pool;
  const gain = rivetCount(pips);
  const label = t("tour.action.take_label", { rivets: gain });
  return {
    title: t("tour.action.pool"),
    prompt: t("tour.prompt.confirm"),
    note: t("tour.panel.pool", { dice: dice.join(" + "), rivets: gain }),
    buttons: [
      cancelButton(context),
      confirmButton(context, "pool", t("tour.action.take"), `+${number(pips)}`, label),
    ],
  };
}

/** @param {PanelContext} context @param {number | null} target @returns {Panel} */
function strikePanel(context, target) {
  const { position, playerNames } = context;
  const title = t("tour.action.strike");
  const extra = html("div", { class: "tour-roomy tour-panel-art" }, placard(true));
  if (target === null) {
    const rivals = targetsOf(position).map((seat) => {
      const traits = {
        look: `tour-rival seat-${seat}${context.advice?.moves.includes(`strike ${seat}`) ? " is-advised" : ""}`,
      };
      const choose = () => context.choose({ kind: "strike", target: seat });
      return button(`rival-${seat}`, choose, traits, emblem(seat), html("span", {}, playerNames.names[seat]));
    });
    const note = t("tour.panel.whom");
    return { title, prompt: note, note, extra, buttons: [...rivals, cancelButton(context)] };
  }
  const params = { name: playerNames.names[target], cost: position.scene.rules.strike };
  const label = t("tour.action.call_label", params);
  return {
    title,
    prompt: t("tour.prompt.confirm"),
    note: t(`tour.panel.strike_${position.options.sabotage}`, params),
    extra,
    buttons: [
      cancelButton(context),
      confirmButton(context, `strike ${target}`, t("tour.action.call"), `−${params.cost}`, label),
    ],
  };
}

/** @param {TourPosition} position @param {Draft} draft */
function instruction(position, { bars, isSplit }) {
  if (!isSplit) return t("tour.panel.pick");
  return bars.length === 0
    ? t("tour.panel.pick_first")
    : t("tour.panel.pick_second", { bar: barsPhrase(position, bars) });
}

/** Stands in for "Build" until the draft is whole. @param {PanelContext} context @param {Draft} draft */
function continueButton(context, draft) {
  if (draft.bars.length === 0) {
    return button(
      "confirm",
      () => context.attempt({ why: "no_bar" }, () => {}),
      { isOff: true },
      t("tour.action.build"),
    );
  }
  const [partner] = offersFor(context.position, draft).keys();
  const addPartner = () =>
    context.choose({ kind: "build", draft: { ...draft, bars: [...draft.bars, partner] } });
  return button("confirm", addPartner, {}, t("tour.action.second"));
}

/** @param {PanelContext} context @param {Draft} draft @returns {Panel} */
function buildPanel(context, draft) {
  const { position } = context;
  const build = buildFor(position, draft);
  const note = build ? costSentence(position, build) : instruction(position, draft);
  const confirm = build
    ? button(
        "confirm",
        () => context.play(build.move),
        { look: "primary", label: t("tour.action.build_label", { cost: build.cost }) },
        t("tour.action.build"),
      )
    : continueButton(context, draft);
  const splitting = { look: "tour-split", pressed: draft.isSplit, isOff: !withSplitToggled(position, draft) };
  return {
    title: t("tour.panel.building"),
    prompt: t(build ? "tour.prompt.confirm" : "tour.prompt.bar"),
    note,
    extra: build ? costLines(position, build) : legend([...offersFor(position, draft).values()]),
    buttons: [
      cancelButton(context),
      button(
        "previous",
        () => context.step(-1),
        { look: "icon-only", label: t("tour.action.previous"), repeats: true },
        icon("back"),
      ),
      button(
        "next",
        () => context.step(1),
        { look: "icon-only", label: t("tour.action.next"), repeats: true },
        icon("next"),
      ),
      button("split", context.split, splitting, t("tour.action.split")),
      confirm,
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
