/** The order slip under the dice: what is being chosen, what it costs, and the buttons that settle it. */

import { html } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { emblem } from "../lib/seats.js";
import { number, t } from "../lib/text.js";
import { bill, billSentence, legend, priceList } from "./bill.js";
import {
  buildFor,
  buildsOf,
  offersFor,
  targetsOf,
  whyNotPool,
  whyNotStrike,
  withSplitToggled,
} from "./offers.js";
import { placard, rivets, spoken } from "./pieces.js";
import { purseOf, STRIKE_COST } from "./scene.js";
import { barsPhrase, describeMoves, rivetCount } from "./words.js";

/** @import {Advice, PlayerNames} from "../lib/types.js" */
/** @import {Draft} from "./offers.js" */
/** @import {TourPosition} from "./scene.js" */

/** @typedef {{kind: "build", draft: Draft} | {kind: "pool"} | {kind: "strike", target: number | null} | null} Choice */
/**
 * @typedef {object} Desk What the slip shows, and what its buttons do.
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
 * @property {(reason: string | null, action: () => void) => void} attempt Acts, or says why it cannot.
 */
/** @typedef {{title: string, prompt?: string, note: string, extra?: Node | null, buttons: (Node | false)[]}} Slip */

/**
 * Unavailable buttons keep their focus and their click, so that they can say why.
 * @param {string} key @param {() => void} onclick
 * @param {{look?: string | false, label?: string, isOff?: boolean, pressed?: boolean}} traits @param {...(Node | string)} children
 */
const button = (key, onclick, { look, label, isOff, pressed }, ...children) =>
  html(
    "button",
    {
      type: "button",
      class: ["button", look],
      "data-key": key,
      "aria-disabled": isOff ? true : null,
      "aria-pressed": pressed ?? null,
      onclick,
    },
    label ? spoken(label, ...children) : children,
  );

/** @param {Desk} desk */
const cancelButton = (desk) =>
  button("cancel", desk.cancel, { look: "icon-only", label: t("common.cancel") }, icon("close"));

/** @param {Desk} desk @param {string} move @param {string} word @param {string} figure @param {string} label */
const confirmButton = (desk, move, word, figure, label) =>
  button("confirm", () => desk.play(move), { look: "primary", label }, word, rivets(figure));

/** @param {Desk} desk @returns {Slip} */
function restingSlip(desk) {
  const { position, playerNames, advice, canPlay } = desk;
  /** @param {string} verb @param {string | null} reason @param {() => void} action @param {string} figure @param {number} count */
  const offer = (verb, reason, action, figure, count) => {
    /** @param {string[]} [moves] */
    const isAmong = (moves = []) => moves.some((move) => move.startsWith(verb));
    const look = isAmong(advice?.moves) ? "is-advised" : isAmong(advice?.played) && "is-played";
    const label = t(`tour.action.${verb}_label`, { rivets: rivetCount(count) });
    const traits = { look, label, isOff: !canPlay || reason !== null };
    return button(
      verb,
      () => desk.attempt(reason, action),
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
  const strike = () => desk.choose({ kind: "strike", target: targets.length === 1 ? targets[0] : null });
  const pips = position.scene.pool.taken ? 0 : position.scene.pool.pips;
  const buttons = [
    offer("rivet", null, () => desk.play("rivet"), "+1", 1),
    offer("pool", whyNotPool(position), () => desk.play("pool"), `+${number(pips)}`, pips),
    offer("strike", whyNotStrike(position), strike, `−${STRIKE_COST}`, STRIKE_COST),
  ];
  if (advice && advice.moves.length > 0) {
    const note = t(`tour.advice.${advice.kind}`, {
      moves: describeMoves(advice.moves, position, playerNames),
    });
    // A review takes the place of the players' panels, and a decision makes no sense without the purse.
    const purse = t("tour.slip.purse", {
      name: playerNames.names[position.to_move ?? 0],
      rivets: rivetCount(purseOf(position)),
    });
    return { title: t("tour.slip.advice"), note, extra: html("p", { class: "tour-roomy" }, purse), buttons };
  }
  const title = t("tour.slip.site");
  return { title, note: canPlay ? prospects(position) : t("tour.slip.welcome"), extra: priceList(), buttons };
}

/** @param {TourPosition} position */
function prospects(position) {
  const count = buildsOf(position).reduce((most, build) => Math.max(most, build.squares), 0);
  const purse = rivetCount(purseOf(position));
  return count > 0 ? t("tour.slip.prospects", { purse, count }) : t("tour.slip.no_prospects", { purse });
}

/** @param {Desk} desk @returns {Slip} */
function poolSlip(desk) {
  const { dice, pips } = desk.position.scene.pool;
  const gain = rivetCount(pips);
  const label = t("tour.action.take_label", { rivets: gain });
  return {
    title: t("tour.action.pool"),
    prompt: t("tour.prompt.confirm"),
    note: t("tour.slip.pool", { dice: dice.join(" + "), rivets: gain }),
    buttons: [
      cancelButton(desk),
      confirmButton(desk, "pool", t("tour.action.take"), `+${number(pips)}`, label),
    ],
  };
}

/** @param {Desk} desk @param {number | null} target @returns {Slip} */
function strikeSlip(desk, target) {
  const { position, playerNames } = desk;
  const title = t("tour.action.strike");
  const extra = html("div", { class: "tour-roomy tour-slip-art" }, placard(true));
  if (target === null) {
    const rivals = targetsOf(position).map((seat) => {
      const traits = {
        look: `tour-rival seat-${seat}${desk.advice?.moves.includes(`strike ${seat}`) ? " is-advised" : ""}`,
      };
      const choose = () => desk.choose({ kind: "strike", target: seat });
      return button(`rival-${seat}`, choose, traits, emblem(seat), html("span", {}, playerNames.names[seat]));
    });
    const note = t("tour.slip.whom");
    return { title, prompt: note, note, buttons: [cancelButton(desk), ...rivals] };
  }
  const params = { name: playerNames.names[target], cost: STRIKE_COST };
  const label = t("tour.action.call_label", params);
  return {
    title,
    prompt: t("tour.prompt.confirm"),
    note: t(`tour.slip.strike_${position.options.sabotage}`, params),
    extra,
    buttons: [
      cancelButton(desk),
      confirmButton(desk, `strike ${target}`, t("tour.action.call"), `−${STRIKE_COST}`, label),
    ],
  };
}

/** @param {TourPosition} position @param {Draft} draft */
function instruction(position, { bars, isSplit }) {
  if (!isSplit) return t("tour.slip.pick");
  return bars.length === 0
    ? t("tour.slip.pick_first")
    : t("tour.slip.pick_second", { bar: barsPhrase(position, bars) });
}

/** Stands in for "Build" until the draft is whole. @param {Desk} desk @param {Draft} draft @param {string} note */
function continueButton(desk, draft, note) {
  if (draft.bars.length === 0) {
    return button("confirm", () => desk.attempt(note, () => {}), { isOff: true }, t("tour.action.build"));
  }
  const [partner] = offersFor(desk.position, draft).keys();
  const addPartner = () =>
    desk.choose({ kind: "build", draft: { ...draft, bars: [...draft.bars, partner] } });
  return button("confirm", addPartner, {}, t("tour.action.second"));
}

/** @param {Desk} desk @param {Draft} draft @returns {Slip} */
function buildSlip(desk, draft) {
  const { position } = desk;
  const build = buildFor(position, draft);
  const note = build ? billSentence(position, build) : instruction(position, draft);
  const confirm = build
    ? button(
        "confirm",
        () => desk.play(build.move),
        { look: "primary", label: t("tour.action.build_label", { cost: build.cost }) },
        t("tour.action.build"),
      )
    : continueButton(desk, draft, note);
  const splitting = { look: "tour-split", pressed: draft.isSplit, isOff: !withSplitToggled(position, draft) };
  return {
    title: t("tour.slip.building"),
    prompt: t(build ? "tour.prompt.confirm" : "tour.prompt.bar"),
    note,
    extra: build ? bill(position, build) : legend([...offersFor(position, draft).values()]),
    buttons: [
      cancelButton(desk),
      button(
        "previous",
        () => desk.step(-1),
        { look: "icon-only tour-arrow", label: t("tour.action.previous") },
        icon("back"),
      ),
      button(
        "next",
        () => desk.step(1),
        { look: "icon-only tour-arrow", label: t("tour.action.next") },
        icon("next"),
      ),
      button("split", desk.split, splitting, t("tour.action.split")),
      confirm,
    ],
  };
}

/** @param {Desk} desk @returns {Slip} */
export function slipFor(desk) {
  const { choice } = desk;
  if (choice === null) return restingSlip(desk);
  if (choice.kind === "pool") return poolSlip(desk);
  return choice.kind === "strike" ? strikeSlip(desk, choice.target) : buildSlip(desk, choice.draft);
}
