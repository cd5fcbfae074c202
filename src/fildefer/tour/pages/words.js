/** Tour in words: the log, the prompt, advice, the board for a screen reader and the final count. */

import { list, t } from "../../pages/lib/text.js";
import { countOf, isHorizontal, readMove, rivetsInHand, shapesOf, sizeOf } from "./scene.js";

/** @import {Reason, Roll, TokenName, TokenRule, TourEvent} from "fildefer/tour" */
/** @import {BreakdownRow, PlayerNames} from "../../pages/lib/types.js" */
/** @import {Shape} from "./pieces.js" */
/** @import {TourPosition} from "./scene.js" */

/** @param {number} face @param {number} count Such as "three 5s". */
export const groupName = (face, count) => t("tour.group", { many: t(`tour.many.${count}`), face });

/** @param {number} count */
export const rivetCount = (count) => t("tour.rivets", { count });

/** @param {string} sentence @param {number} [lost] Rivets gained past the limit. */
export const withLoss = (sentence, lost) =>
  lost ? `${sentence} ${t("tour.limit.loss", { count: lost })}` : sentence;

/** @param {TokenName} token */
export const tokenName = (token) => t(`tour.token.${token}`);

/** Such as "a horizontal bar of 3 and a bar of 2". @param {Shape[]} kinds */
export function kindsPhrase(kinds) {
  /** @param {number} count */
  const phrases = (count) =>
    kinds.map((kind) =>
      t(kind.is_horizontal ? "tour.a_horizontal" : "tour.a_bar", { count, size: kind.size }),
    );
  const [first, second] = phrases(2);
  return first === second ? first : list(phrases(1));
}

/** @param {TourPosition} position @param {number[]} bars */
const barsPhrase = (position, bars) => kindsPhrase(shapesOf(position, bars));

/** @param {TourPosition} position @param {number} bar @param {PlayerNames} playerNames */
export function describeBar(position, bar, { names }) {
  const owner = position.scene.owners[bar - 1];
  const what = t(isHorizontal(position, bar) ? "tour.bar.horizontal" : "tour.bar.plain", {
    bar,
    squares: t("tour.squares", { count: sizeOf(position, bar) }),
  });
  return owner === null ? t("tour.bar.free", { what }) : t("tour.bar.built", { what, name: names[owner] });
}

/** @param {number} count */
export const strikesLeft = (count) =>
  count > 0 ? t("tour.limit.strikes", { count }) : t("tour.limit.no_strikes");

/** @param {number} round @param {Roll} roll */
export function rollSentence(round, { groups, pool }) {
  const piles = groups.map(({ face, count }) => groupName(face, count));
  if (pool.pips > 0) piles.push(t("tour.log.roll.pool", { rivets: rivetCount(pool.pips) }));
  return t("tour.log.roll", { round, piles: list(piles) });
}

/** @param {TourEvent} event @param {PlayerNames} playerNames @param {TourPosition} position @returns {string | null} */
export function sentence(event, { names }, position) {
  const name = "seat" in event && event.seat !== null ? names[event.seat] : "";
  switch (event.type) {
    case "roll":
      return rollSentence(event.round, event);
    case "rivet":
      return withLoss(t("tour.log.rivet", { name }), event.lost);
    case "skip":
      return t("tour.log.skip", { name });
    case "pool":
      return withLoss(t("tour.log.pool", { name, rivets: rivetCount(event.kept) }), event.lost);
    case "build":
      return t(event.bought > 0 ? "tour.log.build_buying" : "tour.log.build", {
        name,
        bars: barsPhrase(position, event.bars),
        group: groupName(event.face, event.count),
        count: event.bought,
        cost: event.cost,
      });
    case "strike": {
      const called = t("tour.log.strike", { name, target: names[event.target], cost: event.cost });
      return event.left === undefined ? called : `${called} ${strikesLeft(event.left)}`;
    }
    case "token": {
      const change = event.seat === null ? "lost" : event.previous === null ? "won" : "taken";
      return t(`tour.log.token_${change}`, {
        name,
        previous: event.previous === null ? "" : names[event.previous],
        token: tokenName(event.token),
      });
    }
    case "end":
      return t(`tour.log.end_${event.reason}`);
    default:
      return null;
  }
}

/** @param {TourPosition} position */
export function prompt(position) {
  if (position.scene.has_struck) return t("tour.prompt.after_strike");
  const groups = Object.values(position.scene.choices?.groups ?? {});
  return t(groups.some(({ refusal }) => !refusal) ? "tour.prompt.build" : "tour.prompt.gather");
}

/** @param {TourPosition} position @param {Reason} reason */
export function describeReason(position, { why, cost, face }) {
  const group = face ? groupName(face, countOf(position, face)) : "";
  return t(`tour.why.${why}`, { group, cost, inHand: rivetCount(rivetsInHand(position)) });
}

/** Typing in the dice opens the next round. @param {TourPosition} position */
export function roundLabel({ scene, own_dice, to_move, is_over }) {
  const isNext = own_dice && to_move === null && !is_over;
  return t("tour.stage", { round: Math.max(1, scene.round + (isNext ? 1 : 0)) });
}

/** @param {string[]} moves @param {TourPosition} position @param {PlayerNames} playerNames */
export function describeMoves(moves, position, { names }) {
  const phrases = moves.map((move) => {
    const { verb, numbers } = readMove(move);
    const [first, ...bars] = numbers;
    if (verb === "strike") return t("tour.move.strike", { target: names[first] });
    if (verb !== "build") return t(`tour.move.${verb}`);
    return t("tour.move.build", { bars: barsPhrase(position, bars), face: first });
  });
  return phrases.reduce((first, then) => t("tour.move.then", { first, next: then }));
}

/** @param {TourPosition} position @param {TokenRule} token @param {PlayerNames} playerNames */
export function describeToken({ scene }, { name: token, minimum, worth }, { names }) {
  const holder = scene.tokens[token];
  const rule = t(`tour.token.${token}.rule`, { minimum, worth });
  return `${rule} ${holder === null ? t("tour.token.free") : t("tour.token.held", { name: names[holder] })}`;
}

/** @param {TourPosition} position @param {PlayerNames} playerNames @returns {string[]} */
export function describeBoard(position, playerNames) {
  const { groups, pool, owners, kinds, players, rules } = position.scene;
  const limit = position.options.rivet_limit;
  const offered = groups
    .filter((group) => !group.taken)
    .map(({ face }) => groupName(face, countOf(position, face)));
  const holdings = players.map((player, seat) => {
    const holding = t("tour.board.player", {
      name: playerNames.names[seat],
      rivets: rivetCount(player.rivets),
      bars: t("tour.bars", { count: player.bars }),
      horizontals: t("tour.horizontals", { count: player.horizontals }),
      squares: t("tour.squares", { count: player.squares }),
    });
    const strikes = player.strikes_left !== null && strikesLeft(player.strikes_left);
    return [holding, strikes, player.on_strike && t("tour.strike.on")].filter(Boolean).join(" ");
  });
  const free = kinds.toReversed().map(({ size, is_horizontal, bars }) =>
    t("tour.board.free", {
      kind: t(is_horizontal ? "tour.board.horizontal" : "tour.board.plain", { size }),
      numbers: list(bars.toSorted((a, b) => a - b).map(String)),
    }),
  );
  return [
    ...(position.own_dice ? [t("own_dice.in_words")] : []),
    offered.length > 0 ? t("tour.board.groups", { groups: list(offered) }) : t("tour.board.no_groups"),
    pool.taken || pool.pips === 0
      ? t("tour.board.no_pool")
      : t("tour.board.pool", { rivets: rivetCount(pool.pips) }),
    ...(limit ? [t("tour.limit.rivets", { limit })] : []),
    ...holdings,
    ...rules.tokens.map((token) => describeToken(position, token, playerNames)),
    t("tour.board.progress", {
      count: owners.filter((owner) => owner !== null).length,
      total: owners.length,
    }),
    ...free,
  ];
}

/** @param {TourPosition} position @returns {BreakdownRow[]} */
export function breakdown({ scene: { players, tokens } }) {
  /** @param {number} seat */
  const countTokens = (seat) => Object.values(tokens).filter((holder) => holder === seat).length;
  return [
    {
      label: t("tour.score.squares"),
      points: players.map((player) => player.squares),
      details: players.map((player) => t("tour.bars", { count: player.bars })),
    },
    {
      label: t("tour.score.rivets"),
      points: players.map((player) => player.rivet_points),
      details: players.map((player) => t("tour.score.kept", { count: player.rivets })),
    },
    {
      label: t("tour.score.tokens"),
      points: players.map((player) => player.bonus),
      details: players.map((_, seat) => t("tour.tokens", { count: countTokens(seat) })),
    },
  ];
}
