// The players' panels: who they are, whether they are here, and how they stand.

/** @import {GameUi, View} from "../lib/types.js" */
import { fill, html } from "../lib/dom.js";
import { levelTitle } from "../lib/games.js";
import { icon } from "../lib/icons.js";
import { countUp } from "../lib/motion.js";
import { emblem } from "../lib/seats.js";
import { number, t } from "../lib/text.js";

/**
 * @typedef {object} Gathering
 * @property {string[]} names
 * @property {number | null} you
 * @property {number[] | null} present The seats that are connected, where that is known and of interest.
 */

/**
 * @param {View} view
 * @param {number} seat
 * @param {Gathering} gathering
 * @returns {{mark: Node, words: string} | null}
 */
function standing(view, seat, { you, present }) {
  const { bot, is_open, has_resigned } = view.seats[seat];
  if (has_resigned) return { mark: icon("flag"), words: t("seat.resigned") };
  if (bot) return { mark: icon("bot"), words: t("seat.bot", { level: levelTitle(bot) }) };
  if (is_open) return { mark: icon("link"), words: t("seat.open") };
  if (seat === you) return { mark: icon("person"), words: t("seat.you") };
  if (!present) return null;
  const isHere = present.includes(seat);
  return {
    mark: html("i", { class: ["lamp", isHere && "is-lit"] }),
    words: t(isHere ? "seat.here" : "seat.away"),
  };
}

/** @param {number} seat */
function newPanel(seat) {
  const parts = {
    name: html("span", { class: "player-name" }),
    standing: html("span", { class: "player-standing" }),
    score: html("b", { class: "player-score", "aria-hidden": true }),
    spoken: html("span", { class: "visually-hidden" }),
    details: html("div", { class: "player-details" }),
  };
  const heading = html("div", { class: "player-heading" }, parts.name, parts.standing);
  const element = html(
    "li",
    { class: `player seat-${seat}` },
    html("span", { class: "player-badge" }, emblem(seat)),
    heading,
    parts.score,
    parts.spoken,
    parts.details,
  );
  return { element, ...parts, shownScore: Number.NaN };
}

export class Players {
  element = html("ol", { class: "players" });
  /** @type {ReturnType<typeof newPanel>[]} */
  #panels = [];

  /** @param {number} seat */
  panelOf(seat) {
    return this.#panels[seat]?.element ?? null;
  }

  /**
   * @param {GameUi} ui
   * @param {View} view
   * @param {Gathering} gathering
   * @param {boolean} hasMoved Scores count up after a move, and jump otherwise.
   */
  update(ui, view, gathering, hasMoved) {
    if (this.#panels.length !== view.seats.length) {
      this.#panels = view.seats.map((_, seat) => newPanel(seat));
      this.element.dataset.count = String(view.seats.length);
      fill(
        this.element,
        this.#panels.map((panel) => panel.element),
      );
    }
    this.element.setAttribute("aria-label", t("setup.players"));
    for (const [seat, panel] of this.#panels.entries()) {
      const score = view.scores[seat];
      const note = standing(view, seat, gathering);
      panel.element.setAttribute("aria-current", String(seat === view.to_move));
      panel.element.classList.toggle("has-won", view.winners.includes(seat));
      panel.name.textContent = gathering.names[seat];
      panel.name.title = gathering.names[seat];
      panel.standing.classList.toggle("is-bot", view.seats[seat].bot !== null);
      panel.standing.title = note?.words ?? "";
      fill(panel.standing, note && [note.mark, html("span", null, note.words)]);
      panel.spoken.textContent = t("common.points", { count: score });
      countUp(panel.score, hasMoved ? panel.shownScore || 0 : score, score, number);
      panel.shownScore = score;
      fill(panel.details, ui.seatDetails(view, seat));
    }
  }
}
