// A game's story and rules, with our rulings told apart from the published ones.

/** @import {PageContext, Rules, RulesBlock} from "../lib/types.js" */
import { button } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { html, render } from "../lib/dom.js";
import { gameTitle, loadGame, offerOf, offers } from "../lib/games.js";
import { t } from "../lib/text.js";
import { openPrintDialog } from "./print.js";

/** @param {string} text */
function ruling(text) {
  return html("p", { class: "ruling" }, html("b", { class: "caps" }, t("rules.ruling")), " ", text);
}

/** @param {RulesBlock} content */
function block(content) {
  if (typeof content === "string") return html("p", null, content);
  if ("ruling" in content) return ruling(content.ruling);
  if ("node" in content) return content.node;
  return html(
    "ul",
    null,
    content.list.map((item) => html("li", null, item)),
  );
}

/**
 * @param {Rules} rules
 * @param {"h2" | "h3"} heading
 */
function rulebook({ story, sections, credits }, heading) {
  return html(
    "div",
    { class: "rulebook" },
    html("div", { class: "story" }, story.map(block)),
    ruling(t("rules.ruling.meaning")),
    sections.map(({ title, blocks }) =>
      html("section", { class: "chapter" }, html(heading, null, title), blocks.map(block)),
    ),
    html(
      "section",
      { class: "credits" },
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

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { path: [name], setTitle }) {
  const game = await loadGame(name);
  const rules = await game.rules();
  const cover = game.cover();
  cover.setAttribute("preserveAspectRatio", "xMidYMid slice");
  setTitle(`${t("common.rules")} · ${gameTitle(name)}`);
  const ways = () =>
    html(
      "div",
      { class: "row centred" },
      offers(name, "tutorial") && button(t("home.learn"), `#/learn/${name}`, { look: "primary" }),
      button(t("rules.play"), `#/new/${name}`),
      offers(name, "kit") && button(t("home.print"), () => openPrintDialog(offerOf(name)), { icon: "print" }),
    );
  const article = html(
    "article",
    { class: "card stack" },
    html("div", { class: "cover", "aria-hidden": true }, cover),
    html("p", { class: "caps ruled" }, t("rules.title")),
    html("h1", null, gameTitle(name)),
    ways(),
    rulebook(rules, "h2"),
  );
  render(host, html("div", { class: "page rules" }, article));
}
