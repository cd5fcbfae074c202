// A pupil's one page, which follows the class from joining to the table or the race.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassView} from "../session.js" */
import { announce } from "../../lib/announce.js";
import { closeDialogs } from "../../lib/dialog.js";
import { fill, html } from "../../lib/dom.js";
import { language } from "../../lib/text.js";
import { backOff } from "../../table/socket.js";
import { deviceToken } from "../keys.js";
import { follow, offlineNote } from "../parts.js";
import { ClassSession } from "../session.js";
import { cardFor } from "./cards.js";

/**
 * @typedef {object} Scene
 * @property {() => void} update
 * @property {() => void} [relabel]
 * @typedef {(host: HTMLElement, session: ClassSession, context: PageContext) => Scene | Promise<Scene>} Opener
 */

/**
 * What the pupil should be looking at. The scene is opened afresh whenever its name changes.
 * @param {ClassView} view
 * @returns {[name: string, open: Opener] | null} Null while the table has yet to hear of a change of seat.
 */
function sceneFor({ activity, paused_at }) {
  if (activity?.kind === "race" && !paused_at) {
    return [`race ${activity.number}`, async (...parts) => (await import("./race.js")).openRace(...parts)];
  }
  const { table_id, seat, is_replaced, is_ready } = activity?.place ?? {};
  if (!table_id) return ["card", openCard];
  if (!is_ready) return null;
  const name = `table ${table_id} ${seat} ${is_replaced}`;
  return [name, async (...parts) => (await import("./table.js")).openSeat(...parts)];
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} session
 * @param {PageContext} context
 */
function openCard(host, session, { setTitle }) {
  const notice = html("div", { class: "class-notices", role: "status" });
  const holder = html("div");
  fill(host, html("div", { class: "page narrow class-pupil" }, notice, holder));
  let drawn = "";
  // Redrawn only for news, so that a name being typed is left alone.
  function update() {
    fill(notice, offlineNote(session));
    const news = JSON.stringify([language(), session.view]);
    if (news === drawn) return;
    drawn = news;
    const before = holder.querySelector("h1")?.textContent;
    fill(holder, cardFor(session));
    const title = holder.querySelector("h1")?.textContent ?? "";
    setTitle(title);
    if (before && title !== before) announce(title);
  }
  return { update };
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} session
 * @param {PageContext} context
 */
function showPupil(host, session, context) {
  /** @type {Scene | null} */
  let scene = null;
  let showing = "";
  let visit = new AbortController();
  let failures = 0;
  /** @type {number | null} The activity in which a place has been asked for. */
  let askedFor = null;
  context.signal.addEventListener("abort", () => visit.abort());

  /** @param {Opener} opener */
  async function enter(opener) {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    scene = null;
    closeDialogs();
    document.body.className = "";
    try {
      const opened = await opener(host, session, { ...context, signal });
      if (signal.aborted) return;
      scene = opened;
      failures = 0;
      scene.update();
      if (!host.contains(document.activeElement)) host.closest("main")?.focus({ preventScroll: true });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Error && "status" in error)) console.error(error);
      // A pupil should never have to reload: try again for as long as it takes.
      openCard(host, session, context).update();
      setTimeout(() => signal.aborted || enter(opener), backOff(failures++));
    }
  }

  /** A pupil who was away when the seats were drawn takes one on coming back. */
  function askForPlace() {
    const { activity } = session.view;
    const needsPlace = activity?.kind === "games" && !activity.place && !activity.stop;
    if (needsPlace && askedFor !== activity.number) {
      session.act("join", {}).catch(() => {
        askedFor = null;
      });
    }
    askedFor = needsPlace ? activity.number : null;
  }

  function update() {
    askForPlace();
    const [name, opener] = sceneFor(session.view) ?? [showing || "card", openCard];
    if (name === showing) {
      if (sceneFor(session.view) || name === "card") scene?.update();
      return;
    }
    showing = name;
    enter(opener);
  }

  return { update, relabel: () => (scene?.relabel ?? scene?.update)?.() };
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id] = context.path;
  const session = await ClassSession.fetch(id, deviceToken(id), context.signal);
  return follow(host, session, context.signal, (signal) => showPupil(host, session, { ...context, signal }), {
    followsLanguage: true,
  });
}
