// A pupil's one page, which follows the class from joining to the table, the race or their homework.

import { Refusal } from "../../lib/api.js";
import { keepPupil, keysOfClass } from "../../lib/class-keys.js";
import { html, render } from "../../lib/dom.js";
import { keysOf, newToken } from "../../lib/keyring.js";
import { backOff } from "../../lib/socket.js";
import { explain, isFailedLoad, t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassMessage} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { announce, toast } from "../../ui/announce.js";
import { closeDialogs } from "../../ui/dialog.js";
import { showFailure } from "../../ui/failure.js";
import { homeworkIn, offlineNote } from "../parts.js";
import { ClassSession, fetchClass } from "../session.js";
import { cardFor } from "./cards.js";
import { openHomework } from "./homework.js";
import { pupilInTab, redeemCard, usePupil } from "./identity.js";

/** Some browsers remember that a module failed to load, until the page is reloaded. */
const FAILURES_BEFORE_RELOAD = 3;

/**
 * @typedef {object} Scene
 * @property {() => void} update
 * @property {() => void} [relabel]
 * @typedef {(host: HTMLElement, session: ClassSession<DeviceView>, context: PageContext) => Scene | Promise<Scene>} Opener
 */

/** @param {DeviceView} view */
const isInLesson = (view) => view.role === "pupil" && ["table", "race"].includes(view.where);

/**
 * The scene for where the server says that the pupil is. The scene is opened afresh whenever its name changes.
 * @param {DeviceView} view
 * @param {number | null} task The number of the homework that the address names.
 * @returns {[name: string, open: Opener] | null} Null while the table has yet to hear of a change of seat.
 */
function sceneFor(view, task) {
  if (view.role !== "pupil" || view.claim) return ["card", openCard];
  const { activity, you } = view;
  const homework = task && homeworkIn(view, task);
  if (homework) return [`homework ${task} ${you.id}`, (...parts) => openHomework(...parts, homework)];
  if (!activity || !isInLesson(view)) return ["card", openCard];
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
      french: () => (session.view.role === "pupil" ? session.view.practice : null),
    });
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
    const notices = html("div.class-notices.stack", { role: "status" }, offlineNote(session));
    render(host, html("div.page.narrow.class-pupil", notices, cardFor(session)));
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
  const [id, first, detail] = context.path;
  /** @type {string | undefined} What the address asks for, until the lesson calls the pupil away from it. */
  let part = first;
  /** @type {string | null} The token whose arrival the server has been told of. */
  let arrived = null;
  let isArriving = false;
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

  /** Tells the server what the pupil has come for. Nothing is drawn meanwhile, or the wrong scene would flash. */
  async function arrive() {
    arrived = session.token;
    isArriving = true;
    keepPupil(id, session.token);
    const isForHomework =
      part === "homework" && (detail || ("activity" in session.view && session.view.activity));
    const to = isForHomework ? "homework" : part === "lesson" ? part : null;
    while (!context.signal.aborted) {
      const error = await session.act("go", { to }).catch((refusal) => refusal);
      if (!error || (error.status >= 400 && error.status < 500)) break;
      await new Promise((resume) => setTimeout(resume, backOff(failures++)));
    }
    isArriving = false;
    if (!context.signal.aborted) update();
  }

  /** A pupil who was offline when the seats were drawn takes one on coming back. */
  function askForPlace() {
    const { view } = session;
    const activity = view.role === "pupil" && view.where === "lobby" && !view.claim ? view.activity : null;
    const needsPlace = activity?.kind === "games" && !activity.stop;
    if (needsPlace && askedFor !== activity.number) {
      session.act("go", { to: "lesson" }).catch(() => {
        askedFor = null;
      });
    }
    askedFor = needsPlace ? activity.number : null;
  }

  function update() {
    if (session.view.role === "pupil" && arrived !== session.token) arrive();
    if (isArriving) return;
    if (part === "homework" && isInLesson(session.view)) {
      if (showing.startsWith("homework")) toast(t("class.called"));
      part = undefined;
      history.replaceState(null, "", `#/class/${id}`);
    }
    askForPlace();
    const wanted = sceneFor(session.view, part === "homework" && detail ? Number(detail) : null);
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
 * The token that the address leads to: a card's, that of whoever played at a table, or else this tab's.
 * @param {string[]} path
 */
async function findToken([id, part, detail = ""]) {
  const { pupil, others } = keysOfClass(id);
  // An earlier release kept the last pupil apart from the others.
  if (pupil && !others.includes(pupil) && (await fetchClass(id, pupil)).view.role === "pupil")
    keepPupil(id, pupil);
  if (part === "card") {
    try {
      return await redeemCard(id, detail);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 403)) throw error;
      toast(explain(error), { kind: "error" });
    }
  }
  const player = part === "seat" && Object.values(keysOf(detail).tokens).at(0);
  return player && keysOfClass(id).others.includes(player) ? player : (pupilInTab(id) ?? newToken());
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  let { path } = context;
  const [id, part, table] = path;
  const token = await findToken(path);
  usePupil(id, token);
  const first = /** @type {ClassMessage<DeviceView>} */ (await fetchClass(id, token, context.signal));
  if (part === "seat") {
    const task =
      first.view.role === "pupil" && first.view.homework.find(({ table_id }) => table_id === table);
    path = task ? [id, "homework", String(task.number)] : [id, "lesson"];
    history.replaceState(null, "", `#/class/${path.join("/")}`);
  }
  const session = new ClassSession(token, first);
  const { update, relabel } = showPupil(host, session, { ...context, path });
  session.follow(update, context.signal);
  return { relabel };
}
