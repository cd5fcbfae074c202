// The race as the whole room sees it: the bare puzzle, then the ranking and the best string.

import { still } from "../../../pin/pages/art/drawing.js";
import { cordOf } from "../../../pin/pages/string/cord.js";
import { fieldFrom } from "../../../pin/pages/threading-board.js";
/** @import {ClassSession} from "../session.js" */
/** @import {RaceView} from "fildefer/classrooms" */
import { html, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { raceRanking } from "../parts.js";
import { pupilList } from "./pupils.js";

/**
 * @param {Pick<RaceView, "puzzle">} race
 * @param {string | null} string
 * @param {string} caption
 * @param {"plain" | "best"} [look]
 */
function figure({ puzzle }, string, caption, look = "plain") {
  const field = fieldFrom(/** @type {any} */ (puzzle));
  const picture = still(field, puzzle.fills, string ? cordOf(field, string) : null, { look });
  return html(
    "figure",
    null,
    html("div", { class: "class-picture" }, picture),
    html("figcaption", null, caption),
  );
}

/**
 * @param {RaceView} race
 * @param {boolean} isPaused The pegs are then hidden, since a pause is not extra time to think.
 */
function figures(race, isPaused) {
  if (isPaused) return figure({ puzzle: { ...race.puzzle, pegs: {} } }, null, t("class.paused"));
  const { outcome } = race;
  if (!outcome) return figure(race, null, t("class.race.task"));
  const [winner] = outcome.ranking;
  const won =
    winner &&
    figure(race, outcome.winning_string, t("class.race.winner", { ...winner, count: winner.score }));
  if (winner?.score >= outcome.best) {
    return figure(
      race,
      outcome.winning_string,
      t("class.race.perfect", { name: winner.name, count: outcome.best }),
      "best",
    );
  }
  return [won, figure(race, outcome.string, t("class.race.best", { count: outcome.best }), "best")];
}

export class RacePanel {
  #figures = html("div", { class: "class-figures" });
  #people = html("div", { class: "card class-people", tabindex: 0, role: "group" });
  element = html("div", { class: "class-race" }, this.#figures, this.#people);
  #session;

  /** @param {ClassSession} session */
  constructor(session) {
    this.#session = session;
  }

  update() {
    const { activity: race, paused_at } = this.#session.view;
    if (race?.kind !== "race") return;
    render(this.#figures, figures(race, paused_at !== null));
    this.element.classList.toggle("is-over", race.outcome !== null);
    this.#people.setAttribute("aria-label", t(race.outcome ? "class.race.ranking" : "class.roster"));
    render(this.#people, race.outcome ? raceRanking(race.outcome) : pupilList(this.#session));
  }
}
