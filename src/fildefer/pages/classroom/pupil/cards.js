// What a pupil sees away from a board: joining, their alias, the table to go to and their homework.

import { request } from "../../lib/api.js";
import { keysOfClass, remember } from "../../lib/class-keys.js";
import { html } from "../../lib/dom.js";
import { gameTitle, offers } from "../../lib/games.js";
import { keysOf, knownTables, newToken, release } from "../../lib/keyring.js";
import { loadDraft, saveDraft } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { withdrawRefusal } from "../../ui/announce.js";
import { button, field, fold } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { emblem, nameInput } from "../../ui/seats.js";
import { serverTime } from "../clock.js";
import { classTitle, dueSentence, heading, homeworkItem, stackedForm } from "../parts.js";
import { fetchClass, PATIENCE_MS } from "../session.js";

/** @import {Place, PupilsHomework} from "fildefer/classrooms" */
/** @import {DeviceView, PupilSession} from "../session.js" */

/** A name of more letters than this is set smaller. */
const LONG_BADGE = 22;

/** @param {string} key */
const waiting = (key) => html("p.working", t(key));

/**
 * @param {string} above
 * @param {string} text
 * @param {string} [look]
 */
function badge(above, text, look) {
  const title = html("h1", { class: ["class-badge", look, text.length > LONG_BADGE && "is-long"] }, text);
  return html("div.heading", html("p.caps", above), title);
}

/**
 * A token that has lost its place is not used again.
 * @param {PupilSession} session
 */
async function asNewDevice(session) {
  if ("loss" in session.view && session.view.loss) await become(session, newToken());
  return session;
}

/**
 * @param {PupilSession} session
 * @param {string} action
 * @param {string} look Of its button.
 */
function joinForm(session, action, look) {
  const input = nameInput("", { name: "pupil", placeholder: t("common.optional"), "data-key": "name" });
  const name =
    session.view.settings.allows_names && field(t("class.join.name"), input, t("class.join.name.help"));
  const join = async (/** @type {FormData} */ values) =>
    (await asNewDevice(session)).act("join", { name: String(values.get("pupil") ?? "") });
  return stackedForm(name, action, join, look);
}

/** @param {PupilSession} session */
function joinCard(session) {
  const { id, settings, has_cards } = session.view;
  const join = joinForm(session, t("class.join.go"), has_cards ? "" : "primary large");
  const claim = async () => (await asNewDevice(session)).act("claim");
  const loss = "loss" in session.view && session.view.loss;
  const joining = [
    !settings.allows_names && !settings.is_locked && html("p", t("class.join.text")),
    settings.is_locked ? html("p", t("error.class_locked")) : join,
    button(t(settings.is_locked ? "class.who.ask" : "class.join.again"), claim, {
      look: settings.is_locked ? "" : "quiet class-link",
    }),
  ];
  return [
    heading(classTitle(session.view), t("class.join")),
    loss && html("p.aside-note", t(`class.loss.${loss}`)),
    has_cards && cardForm(session, "primary large"),
    // Folded away, or a pupil who is on the teacher's list would join a second time.
    has_cards ? fold(t("class.card.none"), html("div.stack", joining)) : joining,
    keysOfClass(id).others.some((token) => token !== session.token) &&
      button(t("class.join.here"), () => openIdentity(session), { look: "quiet class-link" }),
  ];
}

/** @param {string | undefined} game */
function helpButtons(game) {
  const openWords = async () => (await import("../../practice/glossary.js")).openGlossary(game);
  const openRules = async () => game && (await import("../../ui/rulebook.js")).openRulesDialog(game);
  return html(
    "div.row.centred",
    game && button(t("common.rules"), openRules, { icon: "book" }),
    (!game || offers(game, "sentences")) && button(t("speech.glossary"), openWords, { icon: "log" }),
  );
}

/**
 * @param {string} game
 * @param {Place} place
 */
function tableToFind(game, { number, names, seat: own }) {
  const seats = names.map((name, seat) =>
    html(
      "li",
      emblem(seat),
      html("span", html(seat === own ? "b" : "span", null, name ?? t("class.a_bot"))),
      seat === own && html("small.caps", t("class.you")),
    ),
  );
  return [
    badge(gameTitle(game), t("class.table", { number })),
    html("p", t("class.find_table")),
    html("ol.roster", seats),
    waiting("class.wait.start"),
    helpButtons(game),
  ];
}

/** @param {PupilSession} session */
function contentOf(session) {
  const { view } = session;
  const above = classTitle(view);
  if (view.role === "closed") return [heading(above, t("class.closed")), html("p", t("class.closed.text"))];
  if (view.claim) {
    return [
      badge(t("class.claim.yours"), String(view.claim), "is-number"),
      html("p", t("class.claim.tell")),
      waiting("class.wait.teacher"),
      button(t("common.cancel"), () => session.act("claim/withdraw"), { look: "quiet" }),
    ];
  }
  if (view.role === "removed") {
    return [heading(above, t("class.out")), html("p", t("class.out.text")), notMeButton(session)];
  }
  if (view.role !== "pupil") return joinCard(session);
  const { activity, you } = view;
  const homework = homeworkList(view.id, view.homework);
  if (activity && view.where === "homework") {
    const lesson = button(t("class.to_lesson"), () => session.act("go", { to: "lesson" }), {
      icon: "school",
    });
    return [badge(t("class.your_name"), you.name), homework, lesson, notMeButton(session)];
  }
  if (activity?.kind === "games" && activity.place) {
    return [tableToFind(activity.game, activity.place), homeworkLink(view), notMeButton(session)];
  }
  if (activity?.kind === "race" && view.paused_at) {
    return [heading(t("class.race"), t("class.paused")), waiting("class.wait.teacher")];
  }
  return [
    badge(t("class.your_name"), you.name),
    homework || waiting(activity?.kind === "games" ? "class.wait.next" : "class.wait.game"),
    you.may_type_name && joinForm(session, t("class.join.use_name"), ""),
    helpButtons(undefined),
    notMeButton(session),
  ];
}

/** @param {PupilSession} session */
export function cardFor(session) {
  const { id, role } = session.view;
  const teach = button(t("class.projector.leave"), `#/class/${id}/teacher`, { icon: "school" });
  // Keyed, so that a name typed by one pupil is not left in the next one's form.
  return html("div.card.stack", { "data-key": role }, contentOf(session), keysOfClass(id).teacher && teach);
}

// The list of homework

/** @param {PupilsHomework} task */
function stateOf(task) {
  if (task.done_at !== null)
    return html("small.help.is-done", icon("check"), " ", t("class.homework.is_done"));
  const isLate = serverTime() > task.due_at;
  return html(
    "small",
    { class: ["help", isLate && "is-late"] },
    dueSentence(task),
    isLate && ` · ${t("class.homework.is_late")}`,
  );
}

/**
 * What is left to do comes first, by its due date.
 * @param {string} id The class's.
 * @param {PupilsHomework[]} homework
 */
function homeworkList(id, homework) {
  const sorted = homework.toSorted(
    (one, other) => +!!one.done_at - +!!other.done_at || one.due_at - other.due_at,
  );
  const tasks = sorted.map((task) => {
    const hasBegun = task.table_id !== null || task.scores.some((score) => score !== null);
    const action = task.done_at ? "see" : hasBegun ? "resume" : "begin";
    const [address, look] = [`#/class/${id}/homework/${task.number}`, task.done_at ? "" : "primary"];
    return homeworkItem(task, stateOf(task), button(t(`class.homework.${action}`), address, { look }));
  });
  return (
    tasks.length > 0 && [html("h2.caps.ruled", t("class.homework")), html("ul.roster.class-homework", tasks)]
  );
}

// "This isn't me": for a device that pupils share, and for a pupil who joined a second time by mistake.

/**
 * The token of this tab's pupil. Two pupils can each have a tab; a new one starts as the last who was here.
 * @param {string} id
 * @returns {string | null}
 */
export function pupilInTab(id) {
  const { token } = loadDraft(`pupil.${id}`);
  return typeof token === "string" ? token : keysOfClass(id).pupil;
}

/**
 * @param {string} id
 * @param {string} token
 */
export function usePupil(id, token) {
  saveDraft(`pupil.${id}`, { token });
  remember(id, { pupil: token });
}

/**
 * The other pupils who have used this browser, and are still in the class.
 * @param {DeviceView} own
 */
async function otherPupils(own) {
  const found = await Promise.all(
    keysOfClass(own.id).others.map(async (token) => ({
      token,
      view: (await fetchClass(own.id, token)).view,
    })),
  );
  const pupils = found.flatMap(({ token, view }) => (view.role === "pupil" ? { token, ...view.you } : []));
  const isOwn = (/** @type {number} */ id) => own.role === "pupil" && own.you.id === id;
  return pupils.filter(({ id }, index) => !isOwn(id) && pupils.findIndex((each) => each.id === id) === index);
}

/**
 * The token that a card's code stands for.
 * @param {string} id The class's.
 * @param {string} code
 */
export async function redeemCard(id, code) {
  const given = { class_id: id, code };
  return (await request("POST ui/classes/{class_id}/card", given, { timeout: PATIENCE_MS })).token;
}

/**
 * Makes this tab another pupil's.
 * @param {PupilSession} session
 * @param {string} token
 */
async function become(session, token) {
  await session.switchTo(token);
  usePupil(session.view.id, token);
}

/**
 * Leaves nothing of the pupil in a browser that strangers use.
 * @param {PupilSession} session
 */
async function leave(session) {
  const { token, view } = session;
  await become(session, newToken());
  remember(view.id, { others: keysOfClass(view.id).others.filter((other) => other !== token) });
  for (const table of knownTables()) if (keysOf(table).reader === token) release(table);
}

/**
 * @param {PupilSession} session
 * @param {string} look Of its button.
 */
function cardForm(session, look) {
  /** @param {FormData} values @param {HTMLFormElement} form */
  const enter = async (values, form) => {
    await become(session, await redeemCard(session.view.id, String(values.get("card"))));
    withdrawRefusal();
    form.closest("dialog")?.close();
  };
  const code = html("input.class-card-code", {
    name: "card",
    required: true,
    maxlength: 40,
    placeholder: "XXXX-XXXX-XXXX",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  return stackedForm(field(t("class.card.type"), code), t("class.card.enter"), enter, look);
}

/**
 * Asks who is holding the device.
 * @param {PupilSession} session
 */
async function openIdentity(session) {
  const others = await otherPupils(session.view);
  const { view } = session;
  /** @param {string} label @param {() => Promise<unknown>} act */
  const way = (label, act) => button(label, () => act().then(() => dialog.close()));
  const body = [
    view.role === "pupil" && html("p", t("class.who.text", { name: view.you.name })),
    others.map(({ token, name }) => way(t("class.who.earlier", { name }), () => become(session, token))),
    view.role === "pupil" && way(t("class.who.other"), () => become(session, newToken())),
    // A removed pupil's device gets back in only through the teacher.
    !view.is_by_card &&
      view.role !== "stranger" &&
      way(t(view.role === "pupil" ? "class.who.twice" : "class.who.ask"), () => session.act("claim")),
    view.is_by_card && way(t("class.who.forget"), () => leave(session)),
    view.has_cards && cardForm(session, ""),
  ];
  const dialog = openDialog({ title: t("class.who"), body });
}

/** @param {PupilSession} session */
export function notMeButton(session) {
  return button(t("class.not_me"), () => openIdentity(session), { look: "quiet class-link class-not-me" });
}

/**
 * A small link from a table or a race, for a pupil who has homework.
 * @param {DeviceView} view
 */
export function homeworkLink(view) {
  const hasHomework = view.role === "pupil" && view.homework.length > 0;
  const look = "quiet class-link class-not-me";
  return hasHomework && button(t("class.homework"), `#/class/${view.id}/homework`, { look });
}
