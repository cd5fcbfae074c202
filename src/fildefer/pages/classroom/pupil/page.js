// A pupil's one page, which follows the class from joining to the table, the race or their homework.

import { Refusal } from "../../lib/api.js";
import { keepPupil, keysOfClass } from "../../lib/class-keys.js";
import { html, render } from "../../lib/dom.js";
import { keysOf, newToken } from "../../lib/keyring.js";
import { backOff } from "../../lib/socket.js";
import { explain, isFailedLoad, t } from "../../lib/text.js";
import { announce, toast } from "../../ui/announce.js";
import { button } from "../../ui/controls.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { showFailure } from "../../ui/failure.js";
import { countdown } from "../clock.js";
import { loadPuzzleUi, offlineNote, raceRanking } from "../parts.js";
import { ClassSession, fetchClass } from "../session.js";
import { cardFor, homeworkLink, notMeButton, pupilInTab, redeemCard, usePupil } from "./cards.js";

/** @import {ClassMessage, PupilsHomework, PupilsRace, RaceOutcome} from "fildefer/classrooms" */
/** @import {DeviceView, PupilSession} from "../session.js" */
/** @import {PageContext} from "../../lib/types.js" */

/** Some browsers remember that a module failed to load, until the page is reloaded. */
const FAILURES_BEFORE_RELOAD = 3;

/**
 * @typedef {object} Scene
 * @property {() => void} update
 * @property {() => void} [relabel]
 * @typedef {(host: HTMLElement, session: PupilSession, context: PageContext) => Scene | Promise<Scene>} Opener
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
    return [`race ${activity.number} ${you.id}`, (...parts) => openRace(...parts, you.id, activity)];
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
 * @param {PupilSession} session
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
 * @param {PupilSession} session
 * @param {PageContext} context
 */
function showPupil(host, session, context) {
  const [id, first, detail] = context.path;
  /** @type {string | undefined} What the address asks for, until the lesson calls the pupil away from it. */
  let part = first;
  /** @type {string | null} The token whose arrival the server has been told of. */
  let arrived = null;
  let isArriving = false;
  let isCalledFromHomework = false;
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
      // A toast sits in the table's screen, so an earlier one would vanish with the homework.
      if (isCalledFromHomework) toast(t("class.called"));
      isCalledFromHomework = false;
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
      isCalledFromHomework = showing.startsWith("homework");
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

// A homework, and a race: solving its puzzle, then the ranking and the best answer.

/**
 * @param {DeviceView} view
 * @param {number} number
 */
function homeworkIn(view, number) {
  return view.role === "pupil" ? view.homework.find((task) => task.number === number) : undefined;
}

/**
 * @param {HTMLElement} host
 * @param {PupilSession} session
 * @param {PageContext} context
 * @param {PupilsHomework} task
 */
async function openHomework(host, session, context, task) {
  const { number, goals } = task;
  const { view } = session;
  const now = () => homeworkIn(session.view, number) ?? task;
  if (!task.game) {
    const { puzzles } = await session.get("homework/{number}/puzzles", { number }, context.signal);
    return (await import("./puzzles.js")).openPuzzles(host, context, {
      puzzles,
      goals,
      scores: () => now().scores,
      handIn: (puzzle, string) => session.act("homework/{number}/string", { number, puzzle, string }),
      list: `#/class/${view.id}/homework`,
      draft: `homework ${view.id} ${number} ${view.role === "pupil" && view.you.id}`,
      isOffline: () => session.isOffline,
    });
  }
  await session.act("homework/{number}/begin", { number });
  const { openSeat } = await import("./table.js");
  return openSeat(host, session, context, now().table_id ?? "", {
    seat: 0,
    title: () => t(now().done_at ? "class.homework.is_done" : "class.homework"),
    french: () => now().practice,
    isHomework: true,
  });
}

/** @param {RaceOutcome} outcome @param {number} you */
function standing(outcome, you) {
  const { ranking, best } = outcome;
  const rank = 1 + ranking.findIndex(({ pupil }) => pupil === you);
  const key = ["best", "you_win"][rank] ?? "your_rank";
  const open = () => openDialog({ title: t("class.race.ranking"), body: raceRanking(outcome, you) });
  return {
    headline: t(`class.race.${key}`, { count: best, rank, total: ranking.length }),
    buttons: [button(t("class.race.ranking"), open, { icon: "chart", look: "primary" })],
  };
}

/**
 * @param {HTMLElement} host
 * @param {PupilSession} session
 * @param {PageContext} context
 * @param {number} you The pupil's id.
 * @param {PupilsRace} race
 */
async function openRace(host, session, { setTitle, signal }, you, race) {
  const ui = await loadPuzzleUi();
  signal.throwIfAborted();
  document.body.className = "fills";
  let hasEnded = false;
  const board = ui.mount(host, race.puzzle, {
    draft: `race ${session.view.id} ${race.number} ${you}`,
    handIn: (string) => session.act("string", { number: race.number, string }),
    respond: (count) => ({
      headline: t(count >= (race.own?.score ?? 0) ? "class.race.received" : "class.race.not_better", {
        count,
      }),
      buttons: [button(t("class.race.again"), board.tryAgain, { look: "primary", "data-main-action": true })],
    }),
  });

  function update() {
    const { view } = session;
    if (view.role !== "pupil" || view.activity?.kind !== "race") return;
    race = view.activity;
    const { own, outcome } = race;
    const best = own ? ` · ${t("class.race.your_best", { count: own.score })}` : "";
    const who = html("span.class-name", session.isOffline ? t("notice.offline") : view.you.name + best);
    const line = html("p.class-race-name", who, homeworkLink(view), notMeButton(session));
    setTitle(t("class.race"));
    board.showHead(t("class.race"), line, null, countdown(view));
    if (outcome && !hasEnded) board.showBest(outcome, own, () => standing(outcome, you));
    hasEnded = outcome !== null;
  }

  signal.addEventListener("abort", board.destroy);
  return { update, relabel: () => [update(), board.relabel()] };
}
