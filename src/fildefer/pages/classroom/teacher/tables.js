// Every table at a glance: the seating plan, then each game as it stands and who is being waited for.

import { html, keep, render } from "../../lib/dom.js";
import { number, t } from "../../lib/text.js";
/** @import {GameUi} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {GroupView} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
import { announce } from "../../ui/announce.js";
import { guarded } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { emblem } from "../../ui/seats.js";
import { stopwatch } from "../clock.js";
import { absenceOf, gamesOf, isTeachers, playersOf } from "./phase.js";
import { openPupil } from "./pupils.js";

/** @typedef {{element: HTMLElement, head: HTMLElement, picture: HTMLElement, seats: HTMLElement, pictured?: View}} Card */

export class Tables {
  element = html("div", { class: "class-tables" });
  /** @type {Map<number, Card>} */
  #cards = new Map();
  /** @type {{table: number, seat: number} | null} In the plan: the first of two seats to swap. */
  #picked = null;
  #session;
  #game;

  /**
   * @param {ClassSession} session
   * @param {GameUi} game
   */
  constructor(session, game) {
    this.#session = session;
    this.#game = game;
  }

  /** @returns {GroupView[]} */
  get #groups() {
    return gamesOf(this.#session)?.groups ?? [];
  }

  /** @param {string} [tableId] The only table that has changed. */
  update(tableId) {
    const groups = this.#groups;
    const isPlan = !gamesOf(this.#session)?.has_started;
    if (!isPlan) this.#picked = null;
    this.element.classList.toggle("is-plan", isPlan);
    const size = groups[0]?.places.length;
    this.element.classList.toggle("has-pairs", size === 2);
    this.element.style.setProperty("--seats", String(size));
    const elements = groups.map((group) => {
      const card = this.#cards.get(group.number) ?? newCard();
      if (!tableId || group.table_id === tableId || !this.#cards.has(group.number)) this.#draw(card, group);
      this.#cards.set(group.number, card);
      return card.element;
    });
    render(this.element, elements);
  }

  /**
   * @param {Card} card
   * @param {GroupView} group
   */
  #draw(card, group) {
    const table = this.#session.tableOf(group);
    const title = t("class.table", { number: group.number });
    const watch = `#/class/${this.#session.view.id}/${isTeachers(this.#session) ? "table" : "projector"}/${group.table_id}`;
    card.element.classList.toggle("is-over", Boolean(table?.is_over));
    render(
      card.head,
      html("h2", null, table ? html("a", { href: watch, "data-key": watch }, title) : title),
      table && html("span", null, this.#progress(group, table)),
    );
    if (table !== card.pictured) render(card.picture, table && keep(this.#game.picture(table)));
    card.pictured = table;
    render(
      card.seats,
      group.places.map((_, seat) => html("li", null, this.#seat(group, seat, table))),
    );
  }

  /**
   * @param {GroupView} group
   * @param {View} table
   */
  #progress(group, table) {
    if (table.is_over) return t(table.cut_short ? "class.status.cut_short" : "class.status.finished");
    if (playersOf(this.#session, group).length === 0) return t("class.status.waiting");
    return this.#game.roundLabel(table);
  }

  /**
   * @param {GroupView} group
   * @param {number} seat
   * @param {View | undefined} table
   */
  #seat(group, seat, table) {
    const session = this.#session;
    const { has_started, replaced } = gamesOf(session) ?? { has_started: false, replaced: [] };
    const pupil = this.#pupilAt({ table: group.number, seat });
    const isBot = !pupil || replaced.some((id) => id === pupil.id);
    const isAwaited = table?.to_move === seat && !table.is_paused;
    const hasWon = table?.winners.includes(seat);
    const absence = !isBot && !table?.is_over && absenceOf(session, pupil);
    /** @param {string} key */
    const unseen = (key) => html("span", { class: "visually-hidden" }, ` (${t(key)}) `);
    const content = [
      emblem(seat),
      html(
        "span",
        { class: "class-who" },
        html("span", { class: "class-name" }, pupil?.name ?? t("class.a_bot")),
        absence && html("small", null, absence),
        pupil && isBot && html("small", null, t("class.bot.playing")),
      ),
      pupil && isBot && icon("bot"),
      isAwaited && [unseen("class.awaited"), !isBot && stopwatch(table.waiting_since)],
      hasWon && [icon("star"), unseen("class.winner")],
      table && html("b", null, number(table.scores[seat])),
    ];
    const look = ["class-seat", isAwaited && "is-awaited", hasWon && "has-won", !pupil && "is-bot"];
    if (has_started && !pupil) return html("p", { class: look }, content);
    const place = { table: group.number, seat };
    const isPicked = this.#picked?.table === place.table && this.#picked.seat === seat;
    const attributes = {
      type: "button",
      class: look,
      "aria-pressed": has_started ? null : isPicked,
      "data-key": `seat-${group.number}-${seat}`,
      onclick: guarded(() => this.#press(place)),
    };
    return html("button", attributes, content);
  }

  /** @param {{table: number, seat: number}} place */
  #pupilAt({ table, seat }) {
    const id = this.#groups.find((group) => group.number === table)?.places[seat];
    return this.#session.view.pupils.find((pupil) => pupil.id === id);
  }

  /** @param {{table: number, seat: number}} place */
  async #press(place) {
    const pupil = this.#pupilAt(place);
    if (gamesOf(this.#session)?.has_started) return pupil && openPupil(this.#session, pupil);
    const first = this.#picked;
    this.#picked = first ? null : place;
    this.update();
    if (!first) return announce(t("class.swap.next"));
    const other = this.#pupilAt(first);
    const [mover, target] = other ? [other, place] : [pupil, first];
    if (!mover || other === pupil) return;
    await this.#session.act("pupils/{pupil}/place", { pupil: mover.id, ...target });
    announce(t("class.swap.done", { name: mover.name, number: target.table }));
  }
}

/** @returns {Card} */
function newCard() {
  const head = html("div", { class: "class-table-head" });
  const picture = html("div", { class: "class-picture" });
  const seats = html("ol", { class: "class-seats" });
  const element = keep(html("div", { class: "class-table" }, html("div", null, head, picture, seats)));
  return { element, head, picture, seats };
}
