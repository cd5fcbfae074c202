// Every table at a glance: the seating plan, then each game as it stands and who is being waited for.

import { html, keep, render } from "../../lib/dom.js";
import { number, t } from "../../lib/text.js";
/** @import {GameUi} from "../../lib/types.js" */
/** @import {Room} from "./room.js" */
/** @import {GroupView, ShownPupil} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
import { announce } from "../../ui/announce.js";
import { guard } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { emblem } from "../../ui/seats.js";
import { stopwatch } from "../clock.js";
import { openPupil } from "./pupils.js";

/** @typedef {{table: number, seat: number, pupil?: ShownPupil}} Place */

/**
 * @param {Room} room
 * @param {GameUi} game
 * @returns {() => HTMLElement[]} Brings the cards up to date, and gives them.
 */
export function tableCards(room, game) {
  /** @type {Map<number, HTMLElement>} */
  const cards = new Map();
  /** @type {WeakMap<View, SVGElement>} Only a table that has changed is pictured again. */
  const pictures = new WeakMap();
  /** @type {Place | null} In the plan: the first of two seats to swap. */
  let picked = null;

  /** @param {Place} place */
  async function press(place) {
    if (room.games?.has_started) return place.pupil && openPupil(room, place.pupil);
    const first = picked;
    picked = first ? null : place;
    draw();
    if (!first) return announce(t("class.swap.next"));
    const [{ pupil }, { table, seat }] = first.pupil ? [first, place] : [place, first];
    if (!pupil || first.pupil?.id === place.pupil?.id) return;
    await room.act("pupils/{pupil}/place", { pupil: pupil.id, table, seat });
    announce(t("class.swap.done", { name: pupil.name, number: table }));
  }

  /**
   * @param {Place} place
   * @param {View | undefined} table
   */
  function drawSeat(place, table) {
    const { seat, pupil } = place;
    const isPlan = !room.games?.has_started;
    const isBot = !pupil || room.games?.replaced.includes(pupil.id);
    const isAwaited = table?.to_move === seat && !table.is_paused;
    const hasWon = table?.winners.includes(seat);
    const remark = pupil && (isBot ? t("class.bot.playing") : !table?.is_over && room.absenceOf(pupil));
    const unseen = (/** @type {string} */ key) => html("span.visually-hidden", ` (${t(key)}) `);
    const content = [
      emblem(seat),
      html("span.class-name", pupil?.name ?? t("class.a_bot"), remark && html("small", remark)),
      isAwaited && [unseen("class.awaited"), !isBot && stopwatch(table.waiting_since)],
      hasWon && [icon("star"), unseen("class.winner")],
      table && html("b", number(table.scores[seat])),
    ];
    const look = ["class-seat", isAwaited && "is-awaited", !pupil && "is-bot"];
    if (!isPlan && !pupil) return html("p", { class: look }, content);
    const isPicked = isPlan ? picked?.table === place.table && picked.seat === seat : null;
    return html(
      "button",
      { class: look, "aria-pressed": isPicked, onclick: guard(() => press(place)) },
      content,
    );
  }

  /** @param {GroupView} group */
  function drawCard(group) {
    const { number, places, table_id } = group;
    const table = room.tables.get(table_id);
    const title = t("class.table", { number });
    const watch = `#/class/${room.view.id}/${room.isTeachers() ? "table" : "projector"}/${table_id}`;
    const ending = table?.is_over && (table.cut_short ? "cut_short" : "finished");
    const status = ending || (room.countPlayers(group) === 0 && "waiting");
    const head = [
      html("h2", table ? html("a", { href: watch }, title) : title),
      table &&
        html(
          "small",
          { class: ending ? "is-over" : "muted" },
          status ? t(`class.status.${status}`) : game.roundLabel(table),
        ),
    ];
    const seats = places.map((id, seat) =>
      drawSeat({ table: number, seat, pupil: room.pupils.find((pupil) => pupil.id === id) }, table),
    );
    if (table && !pictures.has(table)) pictures.set(table, keep(game.picture(table)));
    const card = cards.get(number) ?? keep(html("section.class-table"));
    cards.set(number, card);
    const picture = table && pictures.get(table);
    render(card, html("div.class-table-head", head), picture, html("div.class-seats", seats));
    return card;
  }

  function draw() {
    if (room.games?.has_started) picked = null;
    return room.games?.groups.map(drawCard) ?? [];
  }

  return draw;
}
