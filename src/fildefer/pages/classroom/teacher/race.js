// The race as the whole room sees it: the bare puzzle, then the ranking and the best answer.

/** @import {RaceView} from "fildefer/classrooms" */
import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {PuzzleUi} from "../../lib/types.js" */
import { raceRanking } from "../parts.js";
/** @import {ClassSession} from "../session.js" */
import { pupilList } from "./pupils.js";

/** @param {ClassSession} session @param {RaceView} race @param {PuzzleUi} ui */
export function drawRace(session, { puzzle, outcome }, ui) {
  /** @param {string} caption @param {string | null} [answer] @param {{isBest?: boolean, isHidden?: boolean}} [look] */
  function figure(caption, answer = null, look = {}) {
    const picture = html("div", { class: "class-picture" }, ui.picture(puzzle, answer, look));
    return html("figure", null, picture, html("figcaption", null, caption));
  }

  function figures() {
    // A pause is not extra time to think.
    if (session.view.paused_at) return figure(t("class.paused"), null, { isHidden: true });
    if (!outcome) return figure(t("class.race.task"));
    const { ranking, best, string, winning_string } = outcome;
    const { name, score: count } = ranking[0] ?? {};
    if (count >= best)
      return figure(t("class.race.perfect", { name, count }), winning_string, { isBest: true });
    return [
      winning_string && figure(t("class.race.winner", { name, count }), winning_string),
      figure(t("class.race.best", { count: best }), string, { isBest: true }),
    ];
  }

  const label = t(outcome ? "class.race.ranking" : "class.roster");
  const people = { class: "card class-people", tabindex: 0, role: "group", "aria-label": label };
  return html(
    "div",
    { class: ["class-race", outcome && "is-over"] },
    html("div", { class: "class-figures" }, figures()),
    html("div", people, outcome ? raceRanking(outcome) : pupilList(session)),
  );
}
