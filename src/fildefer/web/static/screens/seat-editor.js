// Who sits where: people at this screen, guests to invite, and bots.

/** @import {GameOffer} from "../lib/config.js" */
import { config } from "../lib/config.js";
import { button, select } from "../lib/controls.js";
import { html } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { BOT_NAMES, nameInput, ownName, rememberName } from "../lib/names.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";

/** @typedef {{kind: string, name: string}} SeatPlan `kind` is "person", "open" or a bot's level. */

/** @param {SeatPlan} plan */
function isBot(plan) {
  return plan.kind !== "person" && plan.kind !== "open";
}

/** @param {GameOffer} offer */
function kindsOf(offer) {
  return [
    { value: "person", label: t("setup.kind.person") },
    { value: "open", label: t("setup.kind.open") },
    ...[...offer.levels, ...config.outside_bots].map((value) => ({
      value,
      label: t("seat.bot", { level: levelTitle(value) }),
    })),
  ];
}

/**
 * The seats that this browser last set up for the game, so that a family types its names once.
 * @param {GameOffer} offer
 * @returns {SeatPlan[]}
 */
export function usualPlans(offer) {
  const kinds = kindsOf(offer).map(({ value }) => value);
  const plans = /** @type {SeatPlan[]} */ (Object.values(load(`seats.${offer.name}`, [])));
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
  save(`seats.${offer.name}`, plans);
  if (plans[0].kind === "person") rememberName(plans[0].name);
}

/**
 * The seats as the server takes them. A bot that has no name is given one.
 * @param {SeatPlan[]} plans
 * @returns {{name?: string, bot?: string, open?: boolean}[]}
 */
export function seatRequests(plans) {
  const spare = BOT_NAMES.filter((name) => plans.every((plan) => plan.name.trim() !== name));
  return plans.map((plan) => {
    if (plan.kind === "open") return { open: true };
    const name = plan.name.trim();
    return isBot(plan) ? { bot: plan.kind, name: name || spare.shift() } : { name };
  });
}

/** @param {SeatPlan[]} plans */
export function plannedNames(plans) {
  return seatRequests(plans).map(
    (seat, index) => seat.name || t(seat.open ? "setup.guest" : "seat.unnamed.person", { number: index + 1 }),
  );
}

/**
 * Edits `plans` in place.
 * @param {GameOffer} offer
 * @param {SeatPlan[]} plans
 * @param {() => void} redraw
 * @param {number[]} [counts] How many may play.
 */
export function seatEditor(offer, plans, redraw, counts = offer.player_counts) {
  const kinds = kindsOf(offer);
  const names = plannedNames(plans);
  const editor = html("div", { class: "stack seat-editor" });
  /** @param {() => unknown} change */
  const resize = (change) => () => {
    const parent = editor.parentElement;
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
      oninput: () => {
        plan.name = name.value;
      },
    });
    /** @param {string} kind */
    const changeKind = (kind) => {
      plan.kind = kind;
      redraw();
    };
    return html(
      "li",
      null,
      icon(isBot(plan) ? "bot" : plan.kind === "open" ? "link" : "person"),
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
  editor.append(html("ol", null, rows));
  if (counts.includes(plans.length + 1)) editor.append(button(t("setup.add"), add, { icon: "plus" }));
  if (!config.is_shareable && plans.some((plan) => plan.kind === "open")) {
    editor.append(html("p", { class: "aside-note" }, t("lobby.loopback")));
  }
  return editor;
}
