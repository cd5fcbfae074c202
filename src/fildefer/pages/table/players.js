// The players' panels: who they are, whether they are connected, and their scores.

import { html, render } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { countUp } from "../lib/motion.js";
import { number, t } from "../lib/text.js";
import { icon } from "../ui/icons.js";
import { emblem, isLong, portraitOf, shortNames } from "../ui/seats.js";

/** @import {Change, GameUi, Seat, View} from "../lib/types.js" */

/**
 * @param {Seat} seat
 * @param {boolean} isYou
 * @param {boolean | undefined} isOnline Undefined where that is unknown or of no interest.
 * @returns {{mark: Node, words: string} | null}
 */
export function statusOf({ bot, is_open, has_resigned }, isYou, isOnline) {
  if (has_resigned) return { mark: icon("flag"), words: t("seat.resigned") };
  if (bot) return { mark: icon("bot"), words: t("seat.bot", { level: levelTitle(bot) }) };
  if (is_open) return { mark: icon("link"), words: t("seat.open") };
  if (isYou) return { mark: icon("person"), words: t("seat.you") };
  if (isOnline === undefined) return null;
  return {
    mark: html("i.lamp", { class: isOnline && "is-lit" }),
    words: t(isOnline ? "seat.here" : "seat.away"),
  };
}

export class Players {
  element = html("ol.players");
  /** @type {number[]} */
  #shownScores = [];

  /** @param {number} seat */
  panelOf(seat) {
    return /** @type {HTMLElement | null} */ (this.element.children.item(seat));
  }

  /**
   * @param {GameUi} ui
   * @param {View} view
   * @param {Change} change
   * @param {number[] | null} present The connected seats.
   */
  update(ui, view, { playerNames: { names, you }, events }, present) {
    const panels = shortNames(view.seats).map((name, seat) => {
      const status = statusOf(view.seats[seat], seat === you, present?.includes(seat));
      return html(
        "li.player",
        {
          class: [`seat-${seat}`, view.winners.includes(seat) && "has-won"],
          "aria-current": seat === view.to_move,
        },
        html("span.player-badge", portraitOf(view.seats[seat]), emblem(seat)),
        html(
          "div.player-heading",
          html("span.player-name", { class: isLong(name) && "is-long", title: names[seat] }, name),
          status &&
            html(
              "span.player-status",
              { title: status.words },
              status.mark,
              html("span.roomy-only", { "aria-hidden": true }, status.words),
              html("span.visually-hidden", status.words),
            ),
        ),
        html("b.player-score", { "aria-hidden": true }, number(view.scores[seat])),
        html("span.visually-hidden", t("common.points", { count: view.scores[seat] })),
        html("div.player-details", ui.seatDetails(view, seat)),
      );
    });
    this.element.dataset.count = String(names.length);
    this.element.setAttribute("aria-label", t("setup.players"));
    render(this.element, panels);
    // Scores count up after a move, and jump otherwise.
    const from = events.length > 0 ? this.#shownScores : view.scores;
    for (const [seat, figure] of this.element.querySelectorAll(".player-score").entries()) {
      countUp(figure, from[seat] ?? 0, view.scores[seat], number);
    }
    this.#shownScores = view.scores;
  }
}
