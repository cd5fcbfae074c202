// What a pupil sees away from a board: the door, their alias, and the table to go to.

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
 * @param {ClassSession} line
 * @param {boolean} asksName
 * @param {HTMLElement} submit
 */
function joinForm(line, asksName, submit) {
  const name = nameInput("", { placeholder: t("common.optional"), "data-key": "name" });
  return html(
    "form",
    { class: "stack", onsubmit: guarded(() => line.act("join", { name: name.value })) },
    asksName && field(t("class.door.name"), name, t("class.door.name.help")),
    submit,
  );
}

/** @param {ClassSession} line */
function door(line) {
  const { id, code, settings } = line.view;
  const join = html("button", { type: "submit", class: "button primary large" }, t("class.door.join"));
  return card(
    heading(t("class.named", { code: spacedCode(code) }), t("class.door")),
    !settings.allows_names && !settings.is_locked && html("p", null, t("class.door.text")),
    settings.is_locked
      ? html("p", null, t("error.class_locked"))
      : joinForm(line, settings.allows_names, join),
    button(t("class.door.again"), () => line.act("knock"), { look: "quiet class-link" }),
    keysOfClass(id).teacher &&
      button(t("class.projector.leave"), `#/class/${id}/teacher`, { icon: "school" }),
  );
}

/** @param {string | undefined} game */
function reading(game) {
  const openWords = async () => (await import("../speech/glossary.js")).openGlossary(game);
  const openRules = async () => game && (await import("../../screens/rules.js")).openRulesDialog(game);
  return html(
    "div",
    { class: "row centred" },
    game && button(t("common.rules"), openRules, { icon: "book" }),
    button(t("speech.glossary"), openWords, { icon: "log" }),
  );
}

/** @param {ClassSession} line */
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
    reading(activity.game),
  );
}

/** @param {ClassSession} line */
export function cardFor(line) {
  const { role, knock, you, activity, paused_at, code } = line.view;
  if (role === "removed") {
    const above = t("class.named", { code: spacedCode(code) });
    return card(heading(above, t("class.out")), html("p", null, t("class.out.text")));
  }
  if (role !== "pupil" && !knock) return door(line);
  if (role !== "pupil") {
    return card(
      badge(t("class.knock.yours"), String(knock), "is-number"),
      html("p", null, t("class.knock.tell")),
      waiting("class.wait.teacher"),
      button(t("common.cancel"), () => line.act("knock", undefined, "DELETE"), { look: "quiet" }),
    );
  }
  if (activity?.place) return tableToFind(line);
  if (activity?.kind === "race" && paused_at) {
    return card(heading(t("class.race"), t("class.paused")), waiting("class.wait.teacher"));
  }
  const rename = html("button", { type: "submit", class: "button" }, t("class.door.use_name"));
  return card(
    badge(t("class.your_name"), you.name),
    waiting(activity?.kind === "games" ? "class.wait.next" : "class.wait.game"),
    you.may_type_name && joinForm(line, true, rename),
    reading(undefined),
  );
}
