// The middle of the teacher's screens: the invitation and the pupils, the tables, or the race.

import { spacedCode } from "../../lib/class-keys.js";
import { html, keep, render } from "../../lib/dom.js";
import { config, loadGame } from "../../lib/games.js";
import { number, t } from "../../lib/text.js";
import { announce } from "../../ui/announce.js";
import { button, guard } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { emblem } from "../../ui/seats.js";
import { copyText, linkTo, qrPicture } from "../../ui/share.js";
import { stopwatch } from "../clock.js";
import { loadPuzzleUi, raceRanking, typedAddress } from "../parts.js";
import { openPupil, pupilList } from "./pupils.js";

/** @import {GroupView, RaceView, ShownPupil} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
/** @import {Room} from "./room.js" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {GameUi, PuzzleUi} from "../../lib/types.js" */

/**
 * @param {Room} room
 * @param {HTMLElement} qr
 */
function invitation({ view }, qr) {
  const copy = () => copyText(linkTo(`#/class/${view.id}`));
  const directions = [
    html("p", t("class.invite.scan")),
    html("p.class-address", typedAddress()),
    html("p", t("class.invite.code")),
    html("p.class-code", spacedCode(view.code)),
    button(t("class.invite.copy"), copy, { icon: "link", look: "quiet" }),
  ];
  const warning = !config.is_shareable && html("p.aside-note", t("class.loopback"));
  return [qr, html("div.class-directions", directions), warning];
}

/** @param {Room} room */
export function openInvitation(room) {
  const parts = invitation(room, qrPicture(linkTo(`#/class/${room.view.id}`)));
  openDialog({
    title: t("class.invite"),
    body: html("div.row.class-invitation", parts),
    look: "wide",
  });
}

/**
 * @param {string} label
 * @param {Child} content
 */
export function peopleCard(label, content) {
  return html("div.card.stack.class-people", { tabindex: 0, role: "group", "aria-label": label }, content);
}

/**
 * The bare puzzle, then the ranking and the best answer.
 * @param {Room} room
 * @param {PuzzleUi} ui
 */
function drawRace(room, ui) {
  const { puzzle, outcome } = /** @type {RaceView} */ (room.view.activity);
  /** @type {(caption: string, answer: string | null, look?: {isBest?: boolean, isHidden?: boolean}) => Node} */
  const figure = (caption, answer, look) =>
    html("figure", ui.picture(puzzle, answer, look), html("figcaption", caption));

  function figures() {
    // A pause is not extra time to think.
    if (room.view.paused_at) return figure(t("class.paused"), null, { isHidden: true });
    if (!outcome) return figure(t("class.race.task"), null);
    const { ranking, best, string, winning_string } = outcome;
    const { name, score: count } = ranking[0] ?? {};
    if (count >= best)
      return figure(t("class.race.perfect", { name, count }), winning_string, { isBest: true });
    return [
      winning_string && figure(t("class.race.winner", { name, count }), winning_string),
      figure(t("class.race.best", { count: best }), string, { isBest: true }),
    ];
  }

  return [
    html("div.row.class-figures", figures()),
    outcome
      ? peopleCard(t("class.race.ranking"), raceRanking(outcome))
      : peopleCard(t("class.roster"), pupilList(room)),
  ];
}

/**
 * @param {Room} room
 * @param {() => Child} drawLobby What goes beside the invitation.
 * @returns {() => HTMLElement} Brings the stage up to date, and gives it.
 */
export function makeStage(room, drawLobby) {
  const element = keep(html("div"));
  const invite = keep(html("div.card.row.class-invitation"));
  const qr = qrPicture(linkTo(`#/class/${room.view.id}`));
  const lobby = () => {
    render(invite, invitation(room, qr));
    return [invite, drawLobby()];
  };
  /** @type {Map<string, (() => Child) | null>} By game, or by kind of activity. Null while it loads. */
  const scenes = new Map([["lobby", lobby]]);

  /** @param {string} name */
  async function load(name) {
    scenes.set(name, null);
    try {
      if (name === "race") scenes.set(name, drawRace.bind(null, room, await loadPuzzleUi()));
      else scenes.set(name, tableCards(room, await (await loadGame(name)).ui()));
    } catch (error) {
      scenes.delete(name);
      throw error;
    }
    room.events.dispatchEvent(new Event("view"));
  }

  return () => {
    const kind = room.view.activity?.kind ?? "lobby";
    const name = room.games?.game ?? kind;
    if (!scenes.has(name)) guard(() => load(name))();
    element.className = `class-stage class-${kind}`;
    render(element, !room.view.is_closed && scenes.get(name)?.());
    return element;
  };
}

// Every table at a glance: the seating plan, then each game as it stands and who is being waited for.

/** @typedef {{table: number, seat: number, pupil?: ShownPupil}} Place */

/**
 * @param {Room} room
 * @param {GameUi} game
 * @returns {() => HTMLElement[]} Brings the cards up to date, and gives them.
 */
function tableCards(room, game) {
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
