// The one-page sequence of lessons on screens: with a server, or on shared devices, which needs none.

import { html, render } from "../lib/dom.js";
import { config } from "../lib/games.js";
import { t } from "../lib/text.js";
import { button, segmented } from "../ui/controls.js";
import { heading, numberedTexts, withBold } from "./parts.js";

/** @import {PageContext} from "../lib/types.js" */

const VERSIONS = ["server", "shared"];
const LESSONS = ["move", "numbers", "compare", "past", "own"];

/** @param {string[]} keys */
function points(...keys) {
  const texts = keys.flatMap((key) => numberedTexts(`lesson.${key}`));
  const items = texts.map((text) => html("li", withBold(text)));
  return html("ul", items);
}

/** @param {string} version */
function plan(version) {
  const lessons = LESSONS.map((lesson, index) =>
    html(
      "tr",
      html("th", { scope: "row" }, `${index + 1}. ${t(`lesson.${lesson}`)}`),
      html("td", points(lesson)),
    ),
  );
  /** @param {string} key */
  const section = (key) =>
    html("section", html("h2.caps.ruled", t(`lesson.${key}`)), points(`${key}.${version}`, `${key}.both`));
  return html(
    "article.card.stack.lesson-plan",
    heading(t(`lesson.kicker.${version}`), t("lesson.title")),
    html("p.lesson-level", t("lesson.level")),
    html("div.columns.lesson-pair", section("before"), section("routine")),
    html("table", html("tbody", lessons)),
    html("p.help", t("lesson.note")),
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export function open(host, { path: [asked], setTitle }) {
  /** @param {string} version */
  function draw(version) {
    const choose = (/** @type {string} */ chosen) => {
      history.replaceState(null, "", `#/lesson/${chosen}`);
      draw(chosen);
    };
    const choices = VERSIONS.map((value) => ({ value, label: t(`lesson.version.${value}`) }));
    const tools = html(
      "div.row.class-inline.lesson-tools",
      segmented(t("lesson.version"), choices, version, choose),
      button(t("lesson.print"), () => print(), { icon: "print", look: "primary" }),
    );
    render(host, html("div.page.lesson-page", tools, plan(version)));
  }

  setTitle(t("lesson.link"));
  draw(VERSIONS.includes(asked) ? asked : config.on_device ? "shared" : "server");
}
