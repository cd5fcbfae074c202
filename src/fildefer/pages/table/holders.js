// Who held each seat at each move. A seat may pass between people and bots, and a move stays its maker's.

/** @import {Holder, PlayerNames, View} from "../lib/types.js" */
import { seatNames } from "../ui/seats.js";

/**
 * Each seat's holder when the move numbered `ply` was, or will be, played.
 * @param {View} view
 * @param {number} ply
 * @returns {Holder[]}
 */
export function holdersAt({ holders, seats }, ply) {
  return seats.map((_, seat) => {
    const own = holders.filter((holder) => holder.seat === seat);
    return own.findLast((holder) => holder.since < ply) ?? own[0];
  });
}

/**
 * Whether this is the bot that took over from a player who resigned.
 * @param {View} view
 * @param {Holder} holder
 */
export function playsForResigner({ holders, seats }, { id, seat, bot }) {
  return (
    Boolean(bot && seats[seat].has_resigned) && holders.findLast((each) => each.seat === seat)?.id === id
  );
}

/**
 * The seats as they stood after `ply` moves.
 * @param {View} view
 * @param {number} ply
 */
export function seatsAfter(view, ply) {
  return holdersAt(view, ply + 1).map((holder) => ({
    ...view.seats[holder.seat],
    ...holder,
    has_resigned: playsForResigner(view, holder),
  }));
}

/**
 * @param {View} view
 * @param {Holder[]} holders One for each seat.
 * @param {number | null} you The seat played from this browser. Its earlier holders are not addressed as "you".
 * @returns {PlayerNames}
 */
export function namesOf(view, holders, you) {
  const present = you === null ? undefined : view.holders.findLast(({ seat, bot }) => seat === you && !bot);
  const isYou = present && holders[present.seat].id === present.id;
  return { names: seatNames(holders), you: isYou ? you : null };
}

/**
 * The names for the move numbered `ply`.
 * @param {View} view
 * @param {number} ply
 * @param {number | null} you
 */
export function namesAt(view, ply, you) {
  return namesOf(view, holdersAt(view, ply), you);
}

/**
 * Those who have moved for a seat, the latest last, or else its present holder. Someone who came back to the
 * seat is listed once, with their moves added up.
 * @param {View} view
 * @param {number} seat
 * @returns {Holder[]}
 */
export function moversOf(view, seat) {
  const own = view.holders.filter((holder) => holder.seat === seat);
  /** @type {Map<number, Holder>} */
  const movers = new Map();
  for (const holder of own.filter(({ moves }) => moves > 0)) {
    const moves = holder.moves + (movers.get(holder.id)?.moves ?? 0);
    movers.delete(holder.id);
    movers.set(holder.id, { ...holder, moves });
  }
  return movers.size > 0 ? [...movers.values()] : own.slice(-1);
}

/**
 * Whose each seat's result is: whoever resigned it, and otherwise whoever last moved for it.
 * @param {View} view
 * @returns {Holder[]}
 */
export function finishersOf(view) {
  return view.seats.map((_, seat) => {
    const resigner = view.holders.findLast((holder) => holder.seat === seat && holder.has_resigned);
    return resigner ?? moversOf(view, seat).slice(-1)[0];
  });
}

/**
 * The names for the result.
 * @param {View} view
 * @param {number | null} you
 */
export function finalNames(view, you) {
  return namesOf(view, finishersOf(view), you);
}
