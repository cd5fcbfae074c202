// A pupil's one page, which follows the class from joining to the table, the race or their homework.

import { Refusal } from "../../lib/api.js";
import { html, render } from "../../lib/dom.js";
import { backOff } from "../../lib/socket.js";
import { explain, isFailedLoad, t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassMessage, DeviceView} from "../types.js" */
import { announce, toast } from "../../ui/announce.js";
import { closeDialogs } from "../../ui/dialog.js";
import { showFailure } from "../../ui/failure.js";
import { serverTime } from "../clock.js";
import { follow } from "../follow.js";
import { keysOfClass, newPupilToken, rememberPupil } from "../keys.js";
import { homeworkIn, offlineNote } from "../parts.js";
import { ClassSession, fetchClass } from "../session.js";
import { cardFor } from "./cards.js";
import { openHomework } from "./homework.js";
import { isKeptOnLeaving, redeemCard } from "./identity.js";

/** An activity that began longer ago than this was left over from an earlier lesson. */
const LESSON_SECONDS = 2 * 3600;
/** Some browsers remember that a module failed to load, until the page is reloaded. */
const FAILURES_BEFORE_RELOAD = 3;

/**
 * @typedef {object} Scene
 * @property {() => void} update
 * @property {() => void} [relabel]
 * @typedef {(host: HTMLElement, session: ClassSession<DeviceView>, context: PageContext) => Scene | Promise<Scene>} Opener
 */

/**
 * What the pupil should be looking at. The scene is opened afresh whenever its name changes.
 * @param {DeviceView} view
 * @param {number | null} task The number of the homework that the address names.
 * @param {boolean} isAside
 * @returns {[name: string, open: Opener] | null} Null while the table has yet to hear of a change of seat.
 */
function sceneFor(view, task, isAside) {
  if (view.role !== "pupil" || view.claim) return ["card", openCard];
  const { activity, you } = view;
  const homework = task && homeworkIn(view, task);
  if (homework) return [`homework ${task} ${you.id}`, (...parts) => openHomework(...parts, homework)];
  if (!activity) return ["card", openCard];
  if (isAside) return ["aside", (...parts) => openCard(...parts, true)];
  if (activity.kind === "race") {
    if (view.paused_at) return ["card", openCard];
    /** @type {Opener} */
    const opener = async (...parts) => (await import("./race.js")).openRace(...parts, you.id, activity);
    return [`race ${activity.number} ${you.id}`, opener];
  }
  const { place } = activity;
  if (!place?.table_id) return ["card", openCard];
  if (!place.is_ready) return null;
  const { table_id, number, seat, is_replaced } = place;
  /** @type {Opener} */
  const opener = async (host, session, context) =>
    (await import("./table.js")).openSeat(host, session, context, table_id, {
      seat,
      isReplaced: is_replaced,
      title: () => t("class.table", { number }),
      step: () => (session.view.role === "pupil" ? session.view.practice : "none"),
    });
  return [`table ${table_id} ${seat} ${is_replaced} ${you.id}`, opener];
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {boolean} [isAside]
 */
function openCard(host, session, { setTitle }, isAside = false) {
  function update() {
    const before = host.querySelector("h1")?.textContent;
    const notices = html("div", { class: "class-notices", role: "status" }, offlineNote(session));
    render(host, html("div", { class: "page narrow class-pupil" }, notices, cardFor(session, isAside)));
    const title = host.querySelector("h1")?.textContent ?? "";
    setTitle(title);
    if (before && title !== before) announce(title);
  }
  return { update };
}

/**
 * The number of the activity that a pupil who arrives now is not taken to, since they have come for homework.
 * Seating a pupil who is at home would hold up a table.
 * @param {DeviceView} view
 * @param {string | undefined} part Of the address.
 */
function activitySetAside(view, part) {
  if (view.role !== "pupil" || !view.activity || view.homework.length === 0 || part === "lesson") return null;
  const { activity } = view;
  const isOld = serverTime() - (activity.started_at ?? serverTime()) > LESSON_SECONDS;
  const isOut = activity.kind === "race" ? activity.is_over : !activity.place || activity.stop === "now";
  return part === "homework" || isOld || isOut ? activity.number : null;
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 */
function showPupil(host, session, context) {
  const [, part, detail] = context.path;
  const task = part === "homework" && detail ? Number(detail) : null;
  /** @type {{pupil: number, activity: number | null} | null} Worked out once for each pupil who arrives. */
  let aside = null;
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
      if (error instanceof Refusal && error.code === "table_damaged") {
        showFailure(host, new Refusal("class_table_damaged", {}, 410));
        return;
      }
      if (!(error instanceof Refusal)) console.error(error);
      if (isFailedLoad(error) && failures >= FAILURES_BEFORE_RELOAD) {
        // Only once the server answers again, or the reload would leave the browser's own error page.
        fetchClass(session.view.id, null, signal).then(
          () => location.reload(),
          () => {},
        );
      }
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

  function isAside() {
    const { view } = session;
    if (view.role !== "pupil") return false;
    if (aside?.pupil !== view.you.id) aside = { pupil: view.you.id, activity: activitySetAside(view, part) };
    return task !== null || aside.activity === view.activity?.number;
  }

  function update() {
    if (!isAside()) askForPlace();
    const wanted = sceneFor(session.view, task, isAside());
    const [name, opener] = wanted ?? [showing || "card", openCard];
    if (name === showing) {
      if (wanted || name === "card") scene?.update();
      return;
    }
    showing = name;
    enter(opener);
  }

  return { update, relabel: () => (scene?.relabel ?? scene?.update)?.() };
}

/**
 * Makes this browser the pupil's whose card was scanned.
 * @param {string} id
 * @param {string} code
 */
async function enterByCard(id, code) {
  const earlier = keysOfClass(id).pupil;
  const token = await redeemCard(id, code);
  const { view } = /** @type {ClassMessage<DeviceView>} */ (await fetchClass(id, earlier));
  rememberPupil(id, token, earlier && isKeptOnLeaving(view) ? earlier : undefined);
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id, part, detail] = context.path;
  if (part === "card") {
    await enterByCard(id, detail ?? "").catch((error) => {
      if (error.code !== "wrong_card") throw error;
      toast(explain(error), { kind: "error" });
    });
  }
  const token = keysOfClass(id).pupil ?? newPupilToken();
  rememberPupil(id, token);
  const first = /** @type {ClassMessage<DeviceView>} */ (await fetchClass(id, token, context.signal));
  const session = new ClassSession(token, first);
  session.isAtHomework = part === "homework" && detail !== undefined;
  return follow(host, session, context.signal, (signal) => showPupil(host, session, { ...context, signal }), {
    followsLanguage: true,
  });
}
