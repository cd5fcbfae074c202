// A game's story and rules, with our rulings told apart from the published ones.

/** @import {Rules, RulesBlock} from "../lib/types.js" */
import { html } from "../lib/dom.js";
import { gameTitle, loadGame } from "../lib/games.js";
import { t } from "../lib/text.js";
import { openDialog } from "./dialog.js";

/** @param {string} text */
function ruling(text) {
  return html("p.ruling", html("b.caps", t("rules.ruling")), " ", text);
}

/** @param {RulesBlock} content */
function block(content) {
  if (typeof content === "string") return html("p", content);
  if ("ruling" in content) return ruling(content.ruling);
  if ("node" in content) return content.node;
  return html(
    "ul",
    content.list.map((item) => html("li", item)),
  );
}

/**
 * @param {Rules} rules
 * @param {"h2" | "h3"} heading
 */
export function rulebook({ story, sections, credits }, heading) {
  return html(
    "div.rulebook",
    html("div.story", story.map(block)),
    ruling(t("rules.ruling.meaning")),
    sections.map(({ title, blocks }) =>
      html("section.chapter", html(heading, null, title), blocks.map(block)),
    ),
    html(
      "section.credits.help",
      html(heading, { class: "caps ruled" }, t("rules.credits")),
      credits.map(block),
    ),
  );
}

/**
 * The rules over a table, which stays as it is.
 * @param {string} name
 */
export async function openRulesDialog(name) {
  const rules = await (await loadGame(name)).rules();
  openDialog({ title: gameTitle(name), body: rulebook(rules, "h3"), look: "wide" });
}
