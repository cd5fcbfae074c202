// A pupil's one page, which follows the class from joining to the table or the race.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassMessage, DeviceView} from "../types.js" */
import { announce } from "../../lib/announce.js";
import { closeDialogs } from "../../lib/dialog.js";
import { html, render } from "../../lib/dom.js";
import { backOff } from "../../table/socket.js";
import { follow } from "../follow.js";
import { keysOfClass, newPupilToken, rememberPupil } from "../keys.js";
import { offlineNote } from "../parts.js";
import { ClassSession, fetchClass } from "../session.js";
import { cardFor } from "./cards.js";

/**
 * @typedef {object} Scene
 * @property {() => void} update
 * @property {() => void} [relabel]
 * @typedef {(host: HTMLElement, session: ClassSession<DeviceView>, context: PageContext) => Scene | Promise<Scene>} Opener
 */

/**
 * What the pupil should be looking at. The scene is opened afresh whenever its name changes.
 * @param {DeviceView} view
 * @returns {[name: string, open: Opener] | null} Null while the table has yet to hear of a change of seat.
 */
function sceneFor(view) {
  if (view.role !== "pupil" || view.claim || !view.activity) return ["card", openCard];
  const { activity, you } = view;
  if (activity.kind === "race") {
    if (view.paused_at) return ["card", openCard];
    /** @type {Opener} */
    const opener = async (...parts) => (await import("./race.js")).openRace(...parts, you.id, activity);
    return [`race ${activity.number} ${you.id}`, opener];
  }
  const { place } = activity;
  if (!place?.table_id) return ["card", openCard];
  if (!place.is_ready) return null;
  const { table_id, seat, is_replaced } = place;
  /** @type {Opener} */
  const opener = async (...parts) => (await import("./table.js")).openSeat(...parts, table_id, place);
  return [`table ${table_id} ${seat} ${is_replaced} ${you.id}`, opener];
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 */
function openCard(host, session, { setTitle }) {
  function update() {
    const before = host.querySelector("h1")?.textContent;
    const notices = html("div", { class: "class-notices", role: "status" }, offlineNote(session));
    render(host, html("div", { class: "page narrow class-pupil" }, notices, cardFor(session)));
    const title = host.querySelector("h1")?.textContent ?? "";
    setTitle(title);
    if (before && title !== before) announce(title);
  }
  return { update };
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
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
    const activity = session.view.role === "pupil" && !session.view.claim ? session.view.activity : null;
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
  const token = keysOfClass(id).pupil ?? newPupilToken();
  rememberPupil(id, token);
  const first = /** @type {ClassMessage<DeviceView>} */ (await fetchClass(id, token, context.signal));
  const session = new ClassSession(token, first);
  return follow(host, session, context.signal, (signal) => showPupil(host, session, { ...context, signal }), {
    followsLanguage: true,
  });
}
