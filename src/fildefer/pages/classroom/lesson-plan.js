// The one-page plan for a lesson on screens: with a server, or on shared devices, which needs none.

/** @import {PageContext} from "../lib/types.js" */
import { config } from "../lib/config.js";
import { html, render } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button, segmented } from "../ui/controls.js";
import { heading, numberedTexts, withBold } from "./parts.js";

const VERSIONS = ["server", "shared"];
/** Each stage and its minutes. */
const STAGES = Object.entries({ warm_up: 6, set_up: 6, play: 25, words: 8, wrap_up: 5 });

/**
 * @param {string} key
 * @param {string} version
 */
function points(key, version) {
  const texts = [...numberedTexts(`lesson.${key}.${version}`), ...numberedTexts(`lesson.${key}.both`)];
  return texts.map((text) => html("li", withBold(text)));
}

/** @param {string} version */
function plan(version) {
  const stages = STAGES.map(([stage, count]) =>
    html(
      "tr",
      html("th", { scope: "row" }, t(`lesson.${stage}`), html("small", t("class.minutes", { count }))),
      html("td", html("ul", points(stage, version))),
    ),
  );
  /** @param {string} key */
  const section = (key) =>
    html("section", html("h2.caps.ruled", t(`lesson.${key}`)), html("ul", points(key, version)));
  return html(
    "article.card.stack.lesson-plan",
    heading(t(`lesson.kicker.${version}`), t("lesson.title")),
    html("p.lesson-level", t("lesson.level")),
    html("div.lesson-pair", section("goals"), section("before")),
    html("table", html("tbody", stages)),
    html("div.lesson-pair", section("adapt"), section("after")),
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
      "div.class-inline.lesson-tools",
      segmented(t("lesson.version"), choices, version, choose),
      button(t("lesson.print"), () => print(), { icon: "print", look: "primary" }),
    );
    render(host, html("div.page.lesson-page", tools, plan(version)));
  }

  setTitle(t("lesson.link"));
  draw(VERSIONS.includes(asked) ? asked : config.on_device ? "shared" : "server");
}
