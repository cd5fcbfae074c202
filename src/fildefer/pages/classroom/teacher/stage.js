// The middle of the teacher's screens: the invitation and the pupils, the tables, or the race.

/** @import {RaceView} from "fildefer/classrooms" */
import { spacedCode } from "../../lib/class-keys.js";
/** @import {Child} from "../../lib/dom.js" */
import { html, keep, render } from "../../lib/dom.js";
import { config, loadGame } from "../../lib/games.js";
import { t } from "../../lib/text.js";
/** @import {PuzzleUi} from "../../lib/types.js" */
import { button, guard } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { copyText, linkTo, qrPicture } from "../../ui/share.js";
import { loadPuzzleUi, raceRanking, typedAddress } from "../parts.js";
import { pupilList } from "./pupils.js";
/** @import {Room} from "./room.js" */
import { tableCards } from "./tables.js";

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
    body: html("div.class-invitation", parts),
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
    html("div.class-figures", figures()),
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
  const invite = keep(html("div.card.class-invitation"));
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
