// The class as the teacher's page and the projector know it: its view, its tables and who is connected.

/** @import {GroupView, ShownPupil} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
/** @import {Child} from "../../lib/dom.js" */
/** @import {RoomsView, SocketMessage, TeacherSession} from "../types.js" */
import { gameTitle } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { openDialog } from "../../ui/dialog.js";
import { expirySentence } from "../parts.js";
import { ClassSession, reopen } from "../session.js";

/** Eighteen boards are redrawn together, a few times a second, so that a school's computer keeps up. */
const TABLES_EVERY_MS = 400;

/**
 * Its events are also "tables", after a move, and "answers", when there may be new evidence.
 * @template {RoomsView} [Shown=RoomsView]
 * @extends {ClassSession<Shown>}
 */
export class Room extends ClassSession {
  /** @type {Map<string | null, View>} */
  tables = new Map();
  /** @type {number[] | null} The pupils who are connected, once that is known. */
  #present = null;
  #redrawing = 0;

  /** @param {SocketMessage} message */
  hear(message) {
    const tell = (/** @type {string} */ name) => this.events.dispatchEvent(new Event(name));
    // The link has been replaced.
    if (message.type === "class" && message.view.role !== this.view.role) return reopen();
    // Some may have come while the socket was down.
    if (message.type === "answers" || (message.type === "class" && this.isOffline)) tell("answers");
    if (message.type === "lost") this.#present = null;
    if (message.type === "presence") {
      this.#present = message.pupils;
      tell("view");
    } else if (message.type === "table") {
      const redraw = () => {
        this.#redrawing = 0;
        tell("tables");
      };
      this.#redrawing ||= setTimeout(redraw, this.tables.has(message.view.id) ? TABLES_EVERY_MS : 0);
      this.tables.set(message.view.id, message.view);
    }
    super.hear(message);
  }

  /** @returns {this is TeacherSession} False on the projector. */
  isTeachers() {
    return this.view.role === "teacher";
  }

  /** @returns {ShownPupil[]} */
  get pupils() {
    return this.view.pupils;
  }

  /** The pupils who have not been removed, in alphabetical order. */
  get members() {
    const members = this.pupils.filter((pupil) => !pupil.is_removed);
    return members.sort((one, other) => one.name.localeCompare(other.name, "fr"));
  }

  /** @param {number} pupil */
  isAway(pupil) {
    return this.#present !== null && !this.#present.includes(pupil);
  }

  /**
   * Why a pupil is not in the lesson, if they are not.
   * @param {ShownPupil} pupil
   */
  absenceOf({ id, is_removed, where }) {
    if (is_removed) return t("class.is_removed");
    return this.isAway(id) ? t("class.away") : where === "homework" && t("class.at_homework");
  }

  /** The current activity, if it is games. */
  get games() {
    return this.view.activity?.kind === "games" ? this.view.activity : null;
  }

  get unfinishedGroups() {
    return this.games?.groups.filter((group) => !this.tables.get(group.table_id)?.is_over) ?? [];
  }

  /**
   * How many pupils play a seat of the group themselves. With none, its table waits.
   * @param {GroupView} group
   */
  countPlayers(group) {
    return group.places.filter((id) => id !== null && !this.games?.replaced.includes(id)).length;
  }

  get phase() {
    const { activity, is_closed } = this.view;
    if (is_closed || !activity) return is_closed ? "closed" : "lobby";
    if (activity.kind === "race") return activity.outcome ? "ranking" : "race";
    if (!activity.has_started) return "plan";
    if (activity.stop === "now" || this.unfinishedGroups.length === 0) return "over";
    return activity.stop ? "ending" : "games";
  }

  get title() {
    const { activity, is_closed } = this.view;
    if (is_closed || !activity) return t(is_closed ? "class.closed" : "class.invite");
    return activity.kind === "race" ? t("class.race") : gameTitle(activity.game);
  }

  get status() {
    const { phase, members, view } = this;
    const here = members.filter(({ id }) => !this.isAway(id));
    if (phase === "closed") return expirySentence(view);
    if (phase === "lobby") {
      const key = here.length === members.length ? "class.joined" : "class.connected";
      return t(key, { count: here.length, total: members.length });
    }
    if (view.paused_at && phase !== "over") return t("class.paused");
    if (view.activity?.kind === "race" && phase === "race") {
      const { handed_in } = view.activity;
      const awaited = here.filter(({ id, where }) => where === "race" && !handed_in.includes(id));
      return t("class.phase.race", { count: handed_in.length, total: handed_in.length + awaited.length });
    }
    const count = this.unfinishedGroups.filter((group) => this.countPlayers(group) > 0).length;
    return t(phase === "games" && count === 0 ? "class.phase.waiting" : `class.phase.${phase}`, { count });
  }

  /**
   * Opens a dialog that closes once one of its changes has been made.
   * @param {string} title
   * @param {(act: Room["act"]) => Child} draw
   * @param {string} [look]
   */
  offer(title, draw, look) {
    const body = draw((path, given) => this.act(path, given).then(() => dialog.close()));
    const dialog = openDialog({ title, body, look });
  }

  /**
   * Calls `redraw` at each new view, until the dialog closes.
   * @param {HTMLDialogElement} dialog
   * @param {() => unknown} redraw
   */
  whileOpen(dialog, redraw) {
    this.events.addEventListener("view", redraw);
    dialog.addEventListener("close", () => this.events.removeEventListener("view", redraw));
  }
}
