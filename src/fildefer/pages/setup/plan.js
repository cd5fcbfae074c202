// What a form chooses for a game, and the request that it leads to. Pure functions, shared by a table's form
// and a class's.

/** @import {GameOffer, Preset} from "../lib/games.js" */
/** @import {OptionField} from "../lib/types.js" */

/**
 * @typedef {object} BoardChoice
 * @property {string} name
 * @property {any} data
 * @property {any} scene The start of a game on it.
 * @property {boolean} [isOwn] Read from a file, so the server does not know it by name.
 * @property {File} [file] That file, until the page is reloaded.
 * @property {string} [error] Why the last file offered in its place was refused.
 */

/**
 * @typedef {object} GamePlan
 * @property {BoardChoice} board
 * @property {Record<string, unknown>} options Those that are the same for every seat.
 * @property {boolean} isFair Whether the fair start is wanted, on a board that has one.
 */

/**
 * @typedef {object} SeatPlan
 * @property {string} kind "person", "open" or a bot's level.
 * @property {string} name
 * @property {Record<string, number>} [handicap] This player's amount of each per-seat option.
 */

/**
 * The game as published.
 * @param {GameOffer} offer
 * @returns {GamePlan}
 */
export function defaultPlan(offer) {
  const defaults = Object.entries(offer.options[offer.player_counts[0]]);
  const options = Object.fromEntries(defaults.filter(([, value]) => !Array.isArray(value)));
  return { board: offer.boards[0], options, isFair: false };
}

/**
 * A plan that was stored as JSON. Whatever the offer no longer has goes back to its default.
 * @param {GameOffer} offer
 * @param {any} stored
 * @returns {GamePlan}
 */
export function restorePlan(offer, stored) {
  const plan = defaultPlan(offer);
  const { name, data, scene, isOwn } = stored?.board ?? {};
  const isDrawable = Object.keys(plan.board.scene).every((part) => scene?.[part] !== undefined);
  const board =
    isOwn && data && isDrawable
      ? { name, data, scene, isOwn }
      : offer.boards.find((each) => each.name === name);
  const options = Object.entries(stored?.options ?? {}).filter(([key]) => Object.hasOwn(plan.options, key));
  return {
    board: board ?? plan.board,
    options: { ...plan.options, ...Object.fromEntries(options) },
    isFair: stored?.isFair === true,
  };
}

/**
 * What choosing a preset changes in a plan.
 * @param {GameOffer} offer
 * @param {Preset} preset
 * @returns {Omit<GamePlan, "board">}
 */
export const presetPlan = (offer, { options, is_fair }) => ({
  options: { ...defaultPlan(offer).options, ...options },
  isFair: is_fair,
});

/**
 * The last preset whose options are all among the plan's. Its fair start is the plan's.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 */
export const presetWithin = (offer, plan) =>
  offer.presets.findLast(({ options }) =>
    Object.entries(options).every(([name, value]) => plan.options[name] === value),
  );

/**
 * The options in which a plan departs from the preset within it.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 */
export function changedOptions(offer, plan) {
  const usual = { ...defaultPlan(offer).options, ...presetWithin(offer, plan)?.options };
  return Object.entries(plan.options).filter(([name, value]) => usual[name] !== value);
}

/**
 * Whether the plan is anything but a preset as it comes, or has a handicap.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {SeatPlan[]} [seats]
 */
export function hasVariants(offer, plan, seats = []) {
  return (
    changedOptions(offer, plan).length > 0 ||
    plan.isFair !== Boolean(presetWithin(offer, plan)?.is_fair) ||
    seats.some((seat) => Object.values(seat.handicap ?? {}).some(Boolean))
  );
}

/**
 * The options that even out the seats, or null. They were measured on standard boards only.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {number} players
 */
export function fairStartFor(offer, plan, players) {
  if (plan.board.isOwn) return null;
  return presetWithin(offer, plan)?.fair_starts[plan.board.name]?.[players] ?? null;
}

/**
 * The game, board and options, as a table's request and a class's both take them.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {number} players
 * @returns {{game: string, board: any, options: Record<string, any>}}
 */
export function gameRequest(offer, plan, players) {
  return {
    game: offer.name,
    board: plan.board.isOwn ? plan.board.data : plan.board.name,
    options: {
      ...offer.options[players],
      ...plan.options,
      ...(plan.isFair ? fairStartFor(offer, plan, players) : null),
    },
  };
}

/**
 * The largest handicap allowed, and each player's. The limit leaves room for the fair start of any seat, since
 * a player changes seats with every rematch.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {Partial<SeatPlan>[]} seats
 * @param {OptionField} field A per-seat option.
 */
export function handicapsOf(offer, plan, seats, { name, perSeat }) {
  const { options } = gameRequest(offer, plan, seats.length);
  const ceiling = Math.min(perSeat?.max ?? 0, options[perSeat?.limit ?? ""] ?? Number.POSITIVE_INFINITY);
  const most = Math.max(0, ceiling - Math.max(...options[name]));
  return { most, amounts: seats.map((seat) => Math.min(seat.handicap?.[name] ?? 0, most)) };
}

/**
 * The same order round the table, beginning with `first`.
 * @template Item
 * @param {Item[]} items
 * @param {number} first
 */
export const startingWith = (items, first) => [...items.slice(first), ...items.slice(0, first)];

/**
 * A table's request, but for its seats. A handicap moves with its player, and the fair start stays with the seat.
 * @param {GameOffer} offer
 * @param {GamePlan} plan
 * @param {OptionField[]} fields
 * @param {Partial<SeatPlan>[]} seats In playing order.
 */
export function tableRequest(offer, plan, fields, seats) {
  const request = gameRequest(offer, plan, seats.length);
  for (const field of fields.filter(({ perSeat }) => perSeat)) {
    const bySeat = request.options[field.name];
    const { amounts } = handicapsOf(offer, plan, seats, field);
    request.options[field.name] = amounts.map((amount, seat) => amount + bySeat[seat]);
  }
  return { ...request, fair_start: plan.isFair && fairStartFor(offer, plan, seats.length) !== null };
}
