// Setting a homework: a game against a bot, or some puzzles, and a due date.

import { html, keep, render } from "../../lib/dom.js";
import { boardTitle, config, gameTitle, levelTitle, offerOf, offers } from "../../lib/games.js";
import { newToken } from "../../lib/keyring.js";
import { number, t } from "../../lib/text.js";
import { frenchForm } from "../../practice/form.js";
import { presetField } from "../../setup/fields.js";
import { defaultPlan, gameRequest } from "../../setup/plan.js";
import { field, guard, segmented, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { dueMoment, localTime, serverTime, usualDueDate } from "../clock.js";
import { named, pegsTitle } from "../parts.js";

/** @import {FrenchData} from "fildefer/french" */
/** @import {LocalTime} from "../clock.js" */
/** @import {Shelf} from "../../practice/stored.js" */

/** The pupil and one bot. */
const SEATS = 2;
const PUZZLES = "puzzles";
const PUZZLE_COUNTS = [1, 2, 3, 4, 5];
const PUZZLE_PEGS = [6, 8, 12, 16];

/**
 * A day and a time, and the moment that they come to.
 * @param {LocalTime} usual
 */
export function dueFields(usual) {
  const day = html("input", {
    type: "date",
    required: true,
    value: usual.day,
    min: localTime(serverTime()).day,
  });
  const time = html("input", { type: "time", required: true, value: usual.time });
  const fields = [field(t("class.homework.day"), day), field(t("class.homework.time"), time)];
  return {
    element: keep(html("div.row.class-inline", fields)),
    moment: () => dueMoment({ day: day.value, time: time.value }),
  };
}

/** @param {string} game */
function usualGame(game) {
  const offer = offerOf(game);
  return { game, plan: defaultPlan(offer), level: offer.levels[0] };
}

/**
 * The one form, for a class and for a link.
 * @param {object} setting
 * @param {FrenchData} setting.practice To begin with.
 * @param {Shelf} [setting.shelf]
 * @param {number} [setting.closing] The last moment at which it can be due.
 * @param {HTMLElement} [setting.lead] A first field.
 * @param {(kind: "game" | "puzzles", order: any) => Promise<unknown>} setting.give
 */
export function openHomeworkForm({ practice, shelf, closing = Number.POSITIVE_INFINITY, lead, give }) {
  const request_id = newToken();
  const due = dueFields(usualDueDate(serverTime(), closing));
  const games = config.games.filter((offer) => offer.player_counts.includes(SEATS)).map(({ name }) => name);
  const choices = { kind: games[0], ...usualGame(games[0]), practice, count: 3, pegs: 8 };
  const french = frenchForm(practice, (practice) => Object.assign(choices, { practice }), shelf);

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    Object.assign(choices, change);
    draw();
  }

  function gameFields() {
    const offer = offerOf(choices.game);
    /** @param {Partial<typeof choices.plan>} changed */
    const change = (changed) => choose({ plan: { ...choices.plan, ...changed } });
    const boards = named(offer.boards, ({ name }) => boardTitle(offer.name, name));
    const board = select(boards, choices.plan.board, (board) => change({ board }));
    const level = select(named(offer.levels, levelTitle), choices.level, (level) => choose({ level }));
    return [
      presetField(offer, choices.plan, change),
      html(
        "div.row.class-inline",
        field(t("class.homework.board"), board),
        field(t("class.homework.bot"), level),
      ),
      offers(offer.name, "sentences") && french.element,
    ];
  }

  const puzzleFields = () => [
    segmented(t("class.homework.count"), named(PUZZLE_COUNTS, number), choices.count, (count) =>
      choose({ count }),
    ),
    segmented(t("class.homework.size"), named(PUZZLE_PEGS, pegsTitle), choices.pegs, (pegs) =>
      choose({ pegs }),
    ),
    html("p.help", t("class.homework.puzzles.help")),
  ];

  async function assign() {
    const { kind, game, plan, level, count, pegs } = choices;
    const shared = { request_id, due_at: due.moment() };
    const practice = offers(game, "sentences") ? choices.practice : { step: "none" };
    if (kind === PUZZLES) await give(PUZZLES, { ...shared, count, pegs });
    else await give("game", { ...shared, ...gameRequest(offerOf(game), plan, SEATS), level, practice });
    dialog.close();
  }

  function draw() {
    const kinds = [...named(games, gameTitle), { value: PUZZLES, label: t("class.homework.puzzles") }];
    const chooseKind = (/** @type {string} */ kind) =>
      choose({ kind, ...(kind !== PUZZLES && usualGame(kind)) });
    render(
      form,
      lead && keep(lead),
      segmented(t("class.homework.task"), kinds, choices.kind, chooseKind),
      choices.kind === PUZZLES ? puzzleFields() : gameFields(),
      due.element,
      html("button", { type: "submit", class: "button primary large" }, t("class.homework.assign")),
    );
  }

  const form = html("form.stack", { onsubmit: guard(assign) });
  draw();
  const dialog = openDialog({ title: t("class.homework.new"), body: form });
}
