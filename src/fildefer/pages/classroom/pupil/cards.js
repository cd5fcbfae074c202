// What a pupil sees away from a board: the join form, their alias, and the table to go to.

import { keysOfClass, spacedCode } from "../../lib/class-keys.js";
import { html } from "../../lib/dom.js";
import { gameTitle, offers } from "../../lib/games.js";
import { newToken } from "../../lib/keyring.js";
import { t } from "../../lib/text.js";
/** @import {ClassSession} from "../session.js" */
/** @import {Place} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { button, field, fold, guard } from "../../ui/controls.js";
import { emblem, nameInput } from "../../ui/seats.js";
import { heading } from "../parts.js";
import { homeworkList } from "./homework.js";
import { become, cardForm, homeworkLink, notMeButton, openIdentity } from "./identity.js";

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
 * @param {ClassSession<DeviceView>} session
 */
async function asNewDevice(session) {
  if ("loss" in session.view && session.view.loss) await become(session, newToken());
  return session;
}

/**
 * @param {ClassSession<DeviceView>} session
 * @param {boolean} asksName
 * @param {HTMLElement} submit
 */
function joinForm(session, asksName, submit) {
  const input = nameInput("", { name: "pupil", placeholder: t("common.optional"), "data-key": "name" });
  /** @param {{currentTarget: HTMLFormElement}} event */
  const join = async ({ currentTarget }) => {
    const name = String(new FormData(currentTarget).get("pupil") ?? "");
    await (await asNewDevice(session)).act("join", { name });
  };
  return html(
    "form.stack",
    { onsubmit: guard(join) },
    asksName && field(t("class.join.name"), input, t("class.join.name.help")),
    submit,
  );
}

/** @param {ClassSession<DeviceView>} session */
function joinCard(session) {
  const { id, code, settings, has_cards } = session.view;
  const look = ["button", !has_cards && "primary large"];
  const join = html("button", { type: "submit", class: look }, t("class.join.go"));
  const claim = async () => (await asNewDevice(session)).act("claim");
  const loss = "loss" in session.view && session.view.loss;
  const joining = [
    !settings.allows_names && !settings.is_locked && html("p", t("class.join.text")),
    settings.is_locked ? html("p", t("error.class_locked")) : joinForm(session, settings.allows_names, join),
    button(t(settings.is_locked ? "class.who.ask" : "class.join.again"), claim, {
      look: settings.is_locked ? "" : "quiet class-link",
    }),
  ];
  return [
    heading(t("class.named", { code: spacedCode(code) }), t("class.join")),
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

/** @param {ClassSession<DeviceView>} session */
function contentOf(session) {
  const { view } = session;
  const above = t("class.named", { code: spacedCode(view.code) });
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
  const rename = html("button", { type: "submit", class: "button" }, t("class.join.use_name"));
  return [
    badge(t("class.your_name"), you.name),
    homework || waiting(activity?.kind === "games" ? "class.wait.next" : "class.wait.game"),
    you.may_type_name && joinForm(session, true, rename),
    helpButtons(undefined),
    notMeButton(session),
  ];
}

/** @param {ClassSession<DeviceView>} session */
export function cardFor(session) {
  const { id, role } = session.view;
  const teach = button(t("class.projector.leave"), `#/class/${id}/teacher`, { icon: "school" });
  // Keyed, so that a name typed by one pupil is not left in the next one's form.
  return html("div.card.stack", { "data-key": role }, contentOf(session), keysOfClass(id).teacher && teach);
}
