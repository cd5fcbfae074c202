// The middle of the teacher's screens: whatever the class is doing now.

import { html, keep, render } from "../../lib/dom.js";
import { loadGame } from "../../lib/games.js";
/** @import {ClassSession} from "../session.js" */
/** @import {TeacherView} from "fildefer/classrooms" */
import { guarded } from "../../ui/controls.js";
import { loadPuzzleUi } from "../parts.js";
import { drawRace } from "./race.js";
import { Tables } from "./tables.js";

/** @typedef {{element: HTMLElement, update: (tableId?: string) => void}} Scene */

export class ActivityPanel {
  element = keep(html("div", { class: "class-activity" }));
  /** @type {Scene | null} */
  #scene = null;
  #showing = "";
  #session;
  #lobby;
  #opened;

  /**
   * @param {ClassSession} session
   * @param {Scene} lobby What is shown between activities.
   * @param {() => void} [opened] Called when a new activity has been drawn.
   */
  constructor(session, lobby, opened) {
    this.#session = session;
    this.#lobby = lobby;
    this.#opened = opened;
  }

  /** @param {string} [tableId] */
  update(tableId) {
    const { activity } = this.#session.view;
    const wanted = activity?.kind === "games" ? `games ${activity.game}` : (activity?.kind ?? "lobby");
    if (wanted === this.#showing) {
      this.#scene?.update(tableId);
      return;
    }
    this.#showing = wanted;
    this.#scene = null;
    guarded(async () => {
      const scene = await this.#sceneFor(activity).catch((error) => {
        this.#showing = "";
        throw error;
      });
      if (wanted !== this.#showing) return;
      this.#scene = scene;
      scene.update();
      render(this.element, keep(scene.element));
      this.#opened?.();
    })();
  }

  /**
   * @param {TeacherView["activity"]} activity
   * @returns {Promise<Scene>}
   */
  async #sceneFor(activity) {
    if (!activity) return this.#lobby;
    if (activity.kind === "race") {
      const [element, ui, session] = [html("div"), await loadPuzzleUi(), this.#session];
      const update = () =>
        session.view.activity?.kind === "race" &&
        render(element, drawRace(session, session.view.activity, ui));
      return { element, update };
    }
    return new Tables(this.#session, await (await loadGame(activity.game)).ui());
  }
}
