// Rivals on screen: the choice of one before a game, their introduction, and the tally after it.

import { html } from "../lib/dom.js";
import { levelTitle, offerOf } from "../lib/games.js";
import { createTable } from "../lib/keyring.js";
import { t } from "../lib/text.js";
/** @import {GameOffer} from "../lib/games.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {View} from "../lib/types.js" */
/** @import {Tally} from "./tally.js" */
import { tile } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { isRival, portrait, RIVALS } from "../ui/seats.js";
import { countGame, levelFaced, levelToOffer, tallies, WINS_TO_MOVE_ON } from "./tally.js";

/**
 * Such as "2 wins · 1 loss"; empty before the first game.
 * @param {Tally} tally
 */
function tallyText(tally) {
  const counts = Object.entries(tally).filter(([, count]) => count > 0);
  return counts.map(([outcome, count]) => t(`rival.${outcome}`, { count })).join(" · ");
}

/**
 * A button for each of a game's rivals, whose `value` is its level.
 * @param {GameOffer} offer
 * @param {(event: any) => unknown} onclick
 */
export function rivalButtons(offer, onclick) {
  const byLevel = tallies(offer.name);
  const offered = levelToOffer(offer.levels, byLevel);
  const buttons = offer.levels.map((level, rank) => {
    const tally = byLevel[level];
    const isBeaten = tally.won >= WINS_TO_MOVE_ON;
    const isNext = level === offered && rank > 0 && !isBeaten;
    const gauge = offer.levels.map((_, index) => html("i", { class: index <= rank ? "is-set" : null }));
    const name = [html("b", RIVALS[level]), " ", html("span.caps", levelTitle(level))];
    const standing = [isNext && t("rival.next"), tallyText(tally)].filter(Boolean).join(" · ");
    const words = [
      html("span.level-heading.row", name, html("span.gauge", gauge)),
      " ",
      html("small.help", t(`rival.${level}.character`)),
      " ",
      html("small.level-tally", isBeaten && icon("star"), standing),
    ];
    const attributes = {
      class: ["button tile level", isNext && "is-next"],
      value: level,
      autofocus: level === offered,
    };
    return html("button", { ...attributes, onclick }, portrait(level), html("span.grow", words));
  });
  return html("div.levels", buttons);
}

/**
 * Who the rival is, for the head of the log, in a game against one.
 * @param {View} view
 */
export function rivalIntroduction({ seats }) {
  const level = seats.length === 2 && seats.find(isRival)?.bot;
  if (!level) return null;
  return html(
    "div.rival-introduction.row.muted",
    portrait(level),
    html("p.grow", html("b", RIVALS[level]), " ", html("i", t(`rival.${level}.character`))),
  );
}

/**
 * A new table like this one, with another rival in the bot's seat.
 * @param {View} view
 * @param {string} level
 */
function challenge({ game, seats, options, board, hints }, level) {
  const asked = seats.map(({ name, bot }) =>
    bot ? { bot: level, name: RIVALS[level] } : { name: name ?? "" },
  );
  return createTable("api/tables", { game, seats: asked, options, board, hints });
}

/**
 * A button under a result that starts a different game.
 * @param {{picture: Child, title: string, help: string}} shown
 * @param {() => unknown} start
 */
export function nextGameButton(shown, start) {
  return tile(shown, start, { look: "level is-next" });
}

/**
 * Counts a finished game against a rival, and shows the tally, or why the game is left out of it.
 * @param {View} view
 */
export function rivalResult(view) {
  const level = levelFaced(view);
  if (!level || view.own_dice) return null;
  const outcome = countGame(view);
  const byLevel = tallies(view.game);
  const { levels } = offerOf(view.game);
  const next = levels.at(levels.indexOf(level) + 1);
  const winsToGo = WINS_TO_MOVE_ON - byLevel[level].won;
  const isOffered = outcome === "won" && next && next === levelToOffer(levels, byLevel) && winsToGo <= 0;
  const tally = tallyText(byLevel[level]);
  const standing = tally && t("rival.tally", { name: RIVALS[level], tally });
  return [
    html(
      "div.rival-result.row",
      portrait(level),
      html(
        "p.grow",
        outcome && html("i", t(`rival.${level}.after_${outcome === "won" ? "losing" : "playing"}`)),
        " ",
        html("small.help", standing, " ", !view.is_unaided && t("rival.not_counted")),
      ),
    ),
    isOffered &&
      nextGameButton(
        {
          picture: portrait(next),
          title: t("rival.challenge", { name: RIVALS[next] }),
          help: t(`rival.${next}.character`),
        },
        () => challenge(view, next),
      ),
  ];
}
