// The class as the teacher's page and the projector know it: its view, its tables and who is connected.

import { html, render } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { t } from "../../lib/text.js";
import { openDialog } from "../../ui/dialog.js";
import { expirySentence } from "../parts.js";
import { ClassSession, reopen } from "../session.js";

/** @import {GroupView, ShownPupil} from "fildefer/classrooms" */
/** @import {View} from "fildefer/tables" */
/** @import {RoomsView, SocketMessage, TeacherSession} from "../session.js" */
/** @import {Child} from "../../lib/dom.js" */

/** Eighteen boards are redrawn together, a few times a second, so that a school's computer keeps up. */
const TABLES_EVERY_MS = 400;
const LEAST_PAUSE_MS = 1500;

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
   * Opens a dialog that is drawn again at each new view. Its signal ends whatever else it keeps up.
   * @param {string} title
   * @param {() => Child} draw
   * @param {string} [look]
   */
  openLive(title, draw, look) {
    const [body, closing] = [html("div.stack", draw()), new AbortController()];
    const dialog = openDialog({ title, body, look });
    const redraw = () => render(body, draw());
    dialog.addEventListener("close", () => closing.abort());
    this.events.addEventListener("view", redraw, { signal: closing.signal });
    return { redraw, close: () => dialog.close(), signal: closing.signal };
  }

  /**
   * Calls `load` now and after each such event, one call at a time, and again if it fails.
   * @param {"view" | "answers"} event
   * @param {() => Promise<unknown>} load
   * @param {AbortSignal} signal
   */
  keepLoaded(event, load, signal) {
    let [isStale, isLoading] = [false, false];
    const refresh = async () => {
      isStale = true;
      if (isLoading) return;
      isLoading = true;
      while (isStale && !signal.aborted) {
        isStale = false;
        const started = performance.now();
        await load().catch(() => {
          isStale = true;
        });
        // A whole year takes the server longer to count, so it is asked for less often.
        const pause = Math.min(Math.max(LEAST_PAUSE_MS, 5 * (performance.now() - started)), 10_000);
        await new Promise((resume) => setTimeout(resume, pause));
      }
      isLoading = false;
    };
    this.events.addEventListener(event, refresh, { signal });
    refresh();
  }
}
