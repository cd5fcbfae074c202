// The middle of the teacher's screens: whatever the class is doing now.

/** @import {ClassSession} from "../session.js" */
import { guarded } from "../../lib/controls.js";
import { fill, html } from "../../lib/dom.js";
import { loadGame } from "../../lib/games.js";
import { Tables } from "./tables.js";

/** @typedef {{element: HTMLElement, update: (tableId?: string) => void}} Scene */

export class ActivityPanel {
  element = html("div", { class: "class-activity" });
  /** @type {Scene | null} */
  #scene = null;
  #showing = "";
  #session;
  #lobby;

  /**
   * @param {ClassSession} session
   * @param {Scene} lobby What is shown between activities.
   */
  constructor(session, lobby) {
    this.#session = session;
    this.#lobby = lobby;
  }

  /** @param {string} [tableId] */
  update(tableId) {
    const { activity } = this.#session.view;
    const wanted = activity ? `${activity.kind} ${activity.game}` : "lobby";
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
      fill(this.element, scene.element);
    })();
  }

  /**
   * @param {any} activity
   * @returns {Promise<Scene>}
   */
  async #sceneFor(activity) {
    if (!activity) return this.#lobby;
    if (activity.kind === "race") return new (await import("./race.js")).RacePanel(this.#session);
    return new Tables(this.#session, await (await loadGame(activity.game)).ui());
  }
}
