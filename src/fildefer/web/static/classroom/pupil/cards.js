// What a pupil sees away from a board: the join form, their alias, and the table to go to.

/** @import {Child} from "../../lib/dom.js" */
/** @import {ClassSession} from "../session.js" */
import { button, field, guarded } from "../../lib/controls.js";
import { html } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { nameInput } from "../../lib/names.js";
import { emblem } from "../../lib/seats.js";
import { t } from "../../lib/text.js";
import { keysOfClass } from "../keys.js";
import { heading, spacedCode } from "../parts.js";

/** @param {Child[]} content */
const card = (...content) => html("div", { class: "card stack" }, content);
/** @param {string} key */
const waiting = (key) => html("p", { class: "working" }, t(key));

/**
 * @param {string} above
 * @param {string} text
 * @param {string} [look]
 */
function badge(above, text, look) {
  const title = html("h1", { class: ["class-badge", look] }, text);
  return html("div", { class: "heading" }, html("p", { class: "caps" }, above), title);
}

/**
 * @param {ClassSession} session
 * @param {boolean} asksName
 * @param {HTMLElement} submit
 */
function joinForm(session, asksName, submit) {
  const name = nameInput("", { placeholder: t("common.optional"), "data-key": "name" });
  return html(
    "form",
    { class: "stack", onsubmit: guarded(() => session.act("join", { name: name.value })) },
    asksName && field(t("class.door.name"), name, t("class.door.name.help")),
    submit,
  );
}

/** @param {ClassSession} session */
function joinCard(session) {
  const { id, code, settings } = session.view;
  const join = html("button", { type: "submit", class: "button primary large" }, t("class.door.join"));
  return card(
    heading(t("class.named", { code: spacedCode(code) }), t("class.door")),
    !settings.allows_names && !settings.is_locked && html("p", null, t("class.door.text")),
    settings.is_locked
      ? html("p", null, t("error.class_locked"))
      : joinForm(session, settings.allows_names, join),
    button(t("class.door.again"), () => session.act("claim"), { look: "quiet class-link" }),
    keysOfClass(id).teacher &&
      button(t("class.projector.leave"), `#/class/${id}/teacher`, { icon: "school" }),
  );
}

/** @param {string | undefined} game */
function helpButtons(game) {
  const openWords = async () => (await import("../speech/glossary.js")).openGlossary(game);
  const openRules = async () => game && (await import("../../screens/rules.js")).openRulesDialog(game);
  return html(
    "div",
    { class: "row centred" },
    game && button(t("common.rules"), openRules, { icon: "book" }),
    button(t("speech.glossary"), openWords, { icon: "log" }),
  );
}

/** @param {ClassSession} session */
function tableToFind({ view: { activity } }) {
  const { number, names, seat: own } = activity.place;
  const seats = names.map((/** @type {string | null} */ name, /** @type {number} */ seat) =>
    html(
      "li",
      null,
      emblem(seat),
      html("span", null, html(seat === own ? "b" : "span", null, name ?? t("class.a_bot"))),
      seat === own && html("small", { class: "caps" }, t("class.you")),
    ),
  );
  return card(
    badge(gameTitle(activity.game), t("class.table", { number })),
    html("p", null, t("class.find_table")),
    html("ol", { class: "roster" }, seats),
    waiting("class.wait.start"),
    helpButtons(activity.game),
  );
}

/** @param {ClassSession} session */
export function cardFor(session) {
  const { role, claim, you, activity, paused_at, code } = session.view;
  if (role === "removed") {
    const above = t("class.named", { code: spacedCode(code) });
    return card(heading(above, t("class.out")), html("p", null, t("class.out.text")));
  }
  if (role !== "pupil" && !claim) return joinCard(session);
  if (role !== "pupil") {
    return card(
      badge(t("class.claim.yours"), String(claim), "is-number"),
      html("p", null, t("class.claim.tell")),
      waiting("class.wait.teacher"),
      button(t("common.cancel"), () => session.act("claim", undefined, "DELETE"), { look: "quiet" }),
    );
  }
  if (activity?.place) return tableToFind(session);
  if (activity?.kind === "race" && paused_at) {
    return card(heading(t("class.race"), t("class.paused")), waiting("class.wait.teacher"));
  }
  const rename = html("button", { type: "submit", class: "button" }, t("class.door.use_name"));
  return card(
    badge(t("class.your_name"), you.name),
    waiting(activity?.kind === "games" ? "class.wait.next" : "class.wait.game"),
    you.may_type_name && joinForm(session, true, rename),
    helpButtons(undefined),
  );
}
