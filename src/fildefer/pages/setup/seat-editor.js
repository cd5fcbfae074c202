// Who sits where: people at this screen, guests to invite, and bots.

import { html } from "../lib/dom.js";
/** @import {SeatOrder} from "fildefer/tables" */
/** @import {GameOffer} from "../lib/games.js" */
import { config, levelTitle } from "../lib/games.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { button, select } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { nameForBot, nameInput, ownName, portraitOf, rememberName } from "../ui/seats.js";

/** @typedef {import("./plan.js").SeatPlan} SeatPlan */

/** @param {SeatPlan} plan */
function isBot(plan) {
  return !["person", "open", "message"].includes(plan.kind);
}

/** @param {GameOffer} offer */
function kindsOf(offer) {
  return [
    { value: "person", label: t("setup.kind.person") },
    config.on_device
      ? { value: "message", label: t("setup.kind.message") }
      : { value: "open", label: t("setup.kind.open") },
    ...[...offer.levels, ...config.outside_bots].map((value) => ({
      value,
      label: t("seat.bot", { level: levelTitle(value) }),
    })),
  ];
}

/**
 * The seats that this browser last set up for the game, so that a family types its names once.
 * @param {GameOffer} offer
 * @param {unknown} [draft] The seats of a form that was left, which come first.
 * @returns {SeatPlan[]}
 */
export function usualPlans(offer, draft) {
  const kinds = kindsOf(offer).map(({ value }) => value);
  const plans = /** @type {SeatPlan[]} */ (Object.values(draft ?? load(`seats.${offer.name}`, [])));
  const isSound = plans.every((plan) => kinds.includes(plan?.kind) && typeof plan.name === "string");
  if (isSound && offer.player_counts.includes(plans.length)) return plans;
  return Array.from({ length: offer.player_counts[0] }, (_, seat) => ({
    kind: "person",
    name: seat === 0 ? ownName() : "",
  }));
}

/**
 * @param {GameOffer} offer
 * @param {SeatPlan[]} plans
 */
export function rememberPlans(offer, plans) {
  save(
    `seats.${offer.name}`,
    plans.map(({ kind, name }) => ({ kind, name })),
  );
  if (plans[0].kind === "person") rememberName(plans[0].name);
}

/**
 * The seats as the server takes them. A bot that has no name is given one.
 * @param {SeatPlan[]} plans
 */
export function seatRequests(plans) {
  /** @type {SeatOrder[]} */
  const seats = plans.map((plan) => {
    if (plan.kind === "open") return { open: true };
    const name = plan.name.trim();
    if (plan.kind === "message") return { name, by_message: true };
    return isBot(plan) ? { bot: plan.kind, name } : { name };
  });
  for (const seat of seats) if (seat.bot) seat.name ||= nameForBot(seat.bot, seats);
  return seats;
}

/** @param {SeatPlan[]} plans */
export function plannedNames(plans) {
  return seatRequests(plans).map(
    (seat, index) => seat.name || t(seat.open ? "setup.guest" : "seat.unnamed.person", { number: index + 1 }),
  );
}

/**
 * A row for each seat. It edits `plans` in place, and calls `redraw` unless only a name has changed.
 * @param {GameOffer} offer
 * @param {SeatPlan[]} plans
 * @param {() => void} redraw
 * @param {number[]} [counts] How many may play.
 */
export function seatEditor(offer, plans, redraw, counts = offer.player_counts) {
  const kinds = kindsOf(offer);
  const names = plannedNames(plans);
  const isByMessage = plans.some((plan) => plan.kind === "message");
  /** @param {() => unknown} change */
  const resize = (change) => (/** @type {{currentTarget: Element}} */ event) => {
    const parent = event.currentTarget.closest(".seat-editor")?.parentElement;
    change();
    redraw();
    // The button that was pressed may be gone.
    if (document.activeElement === document.body)
      [...(parent?.querySelectorAll("select") ?? [])].at(-1)?.focus();
  };

  const rows = plans.map((plan, index) => {
    const position = { number: index + 1 };
    const name = nameInput(plan.kind === "open" ? "" : plan.name, {
      "aria-label": t("setup.name_of", position),
      "data-key": `name-${index}`,
      placeholder: names[index],
      disabled: plan.kind === "open",
      // Whoever opens the link must recognise their seat.
      required: isByMessage && !isBot(plan),
      oninput: (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
        plan.name = input.value;
        // `render` compares this attribute to tell when the row has become another player's.
        input.defaultValue = input.value;
      },
    });
    /** @param {string} kind */
    const changeKind = (kind) => {
      plan.kind = kind;
      redraw();
    };
    return html(
      "li.inline",
      portraitOf({ name: names[index], bot: plan.kind }) ??
        icon(isBot(plan) ? "bot" : plan.kind === "person" ? "person" : "link"),
      name,
      select(kinds, plan.kind, changeKind, {
        "aria-label": t("setup.kind_of", position),
        "data-key": `kind-${index}`,
      }),
      counts.includes(plans.length - 1) &&
        button(
          t("setup.remove", position),
          resize(() => plans.splice(index, 1)),
          { icon: "close", look: "quiet icon-only" },
        ),
    );
  });
  const add = resize(() => plans.push({ kind: plans.at(-1)?.kind ?? "person", name: "" }));
  const isLinkUseless = !config.is_shareable && plans.some((plan) => plan.kind === "open");
  return html(
    "div.stack.seat-editor",
    html("ol.stack", rows),
    counts.includes(plans.length + 1) && button(t("setup.add"), add, { icon: "plus" }),
    isLinkUseless && html("p.aside-note", t("lobby.loopback")),
    isByMessage && html("p.help", t("message.how"), " ", t("message.trust")),
  );
}
