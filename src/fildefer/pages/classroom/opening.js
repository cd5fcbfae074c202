// Before a class: the form that opens one, the way back to those that this browser knows, and the guide.

import { request } from "../lib/api.js";
import { remember } from "../lib/class-keys.js";
import { html, render } from "../lib/dom.js";
import { config, gameTitle, offers } from "../lib/games.js";
import { askToKeepStorage } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { frenchForm } from "../practice/form.js";
import { NO_FRENCH } from "../practice/stored.js";
import { toast } from "../ui/announce.js";
import { button, checkbox, segmented } from "../ui/controls.js";
import { myClasses } from "./my-classes.js";
import { expirySentence, heading, named, numberedTexts, stackedForm, withBold } from "./parts.js";
import { PATIENCE_MS } from "./session.js";

/** @import {FrenchData} from "fildefer/french" */
/** @import {Switch} from "./session.js" */
/** @import {PageContext} from "../lib/types.js" */

const DAY_SECONDS = 86_400;
const LIFETIMES = [1, 7, 30, 365];

/** @type {Switch[]} */
const FIRST_SETTINGS = ["is_french", "allows_names"];

/** The lifetimes that are longer than a class has left, by enough to be worth a press. */
export function lifetimes(secondsLeft = 0) {
  const longer = LIFETIMES.filter((count) => (count - 0.5) * DAY_SECONDS > secondsLeft);
  return named(longer, (count) => t("class.days", { count }));
}

/**
 * @param {Partial<Record<Switch, boolean>>} settings
 * @param {(name: Switch, isOn: boolean) => unknown} change
 * @param {Switch[]} [more]
 */
export function settingBoxes(settings, change, more = []) {
  return [...FIRST_SETTINGS, ...more].map((name) =>
    checkbox(
      t(`class.setting.${name}`),
      Boolean(settings[name]),
      (isOn) => change(name, isOn),
      t(`class.setting.${name}.help`),
    ),
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const { setTitle, signal, path } = context;
  if (path[0] === "guide") return openGuide(host, context);
  const { grace_days } = await request("GET ui/classes", {}, { signal });
  const known = myClasses(signal, Infinity);
  const choices = {
    practice: /** @type {FrenchData} */ ({ ...NO_FRENCH, step: "choose" }),
    is_french: true,
    allows_names: false,
    days: 7,
  };

  const french = frenchForm(choices.practice, (practice) => Object.assign(choices, { practice }));

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    Object.assign(choices, change);
    draw();
  }

  async function openClass() {
    const { id, token, code, expires_at } = await request("POST ui/classes", choices, {
      timeout: PATIENCE_MS,
    });
    if (!remember(id, { teacher: token, code, expires_at })) toast(t("class.no_storage"), { kind: "error" });
    askToKeepStorage();
    location.hash = `#/class/${id}/teacher`;
  }

  function draw() {
    setTitle(t("class.open"));
    french.update();
    const lifetime = segmented(t("class.lifetime"), lifetimes(), choices.days, (count) =>
      choose({ days: count }),
    );
    const expires_at = Date.now() / 1000 + choices.days * DAY_SECONDS;
    const expiry = expirySentence({ expires_at, erases_at: expires_at + grace_days * DAY_SECONDS });
    lifetime.append(html("p.help", { "aria-live": "polite" }, expiry));
    const steps = [1, 2, 3].map((step) => html("li", t(`class.step.${step}`)));
    const boxes = settingBoxes(choices, (name, isOn) => choose({ [name]: isOn }));
    const form = html(
      "div.card",
      stackedForm([french.element, boxes, lifetime], t("class.open.go"), openClass),
    );
    const ways = html(
      "div.row.centred",
      button(t("class.guide"), "#/class/guide", { icon: "book", look: "quiet" }),
      button(t("lesson.link"), "#/lesson", { icon: "print", look: "quiet" }),
      button(t("class.pupil_way"), "#/join", { icon: "person", look: "quiet" }),
    );
    render(
      host,
      html(
        "div.page.class-opening",
        heading(t("class.for_teachers"), t("class.open")),
        html("div.row", known),
        html("ol.columns.class-steps", steps),
        form,
        ways,
      ),
    );
  }

  draw();
  return { relabel: draw };
}

// The teacher's guide. Its chapters and their paragraphs are the catalogue's `class.guide.<chapter>.<n>`.

const CHAPTERS = ["start", "play", "french", "race", "homework", "mishaps", "data", "paper"];

export function guideText() {
  const chapters = CHAPTERS.map((chapter) => {
    const points = numberedTexts(`class.guide.${chapter}`).map((text) => html("li", withBold(text)));
    const title = html("h2", t(`class.guide.${chapter}`));
    return html("section.chapter", title, html(chapter === "start" ? "ol" : "ul", null, points));
  });
  const printable = config.games.filter(({ name }) => offers(name, "kit"));
  const kits = printable.map((offer) =>
    button(gameTitle(offer.name), async () => (await import("../setup/print.js")).openPrintDialog(offer), {
      icon: "print",
    }),
  );
  const plan = button(t("lesson.link"), "#/lesson", { icon: "book" });
  return html("div.rulebook.class-guide", chapters, html("p.row", plan, kits));
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
function openGuide(host, { setTitle }) {
  setTitle(t("class.guide"));
  render(
    host,
    html(
      "div.page.rules",
      html("article.card", heading(t("home.class.title"), t("class.guide")), guideText()),
      html("div.row.centred", button(t("class.open"), "#/class", { look: "primary large" })),
    ),
  );
}
