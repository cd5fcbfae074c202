// Opening a class, and the way back to those that this browser knows.

import { request } from "../lib/api.js";
import { remember } from "../lib/class-keys.js";
import { html, render } from "../lib/dom.js";
import { askToKeepStorage } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { frenchForm } from "../practice/form.js";
import { NO_FRENCH } from "../practice/stored.js";
/** @import {FrenchData} from "fildefer/french" */
/** @import {PageContext} from "../lib/types.js" */
/** @import {Switch} from "./types.js" */
import { myClasses } from "../screens/my-classes.js";
import { toast } from "../ui/announce.js";
import { button, checkbox, guard, segmented } from "../ui/controls.js";
import { expirySentence, heading } from "./parts.js";
import { PATIENCE_MS } from "./session.js";

const DAY_SECONDS = 86_400;
const LIFETIMES = [1, 7, 30, 365];

/** @type {Switch[]} */
const FIRST_SETTINGS = ["is_french", "allows_names"];

/** The lifetimes that are longer than a class has left, by enough to be worth a press. */
export function lifetimes(secondsLeft = 0) {
  const longer = LIFETIMES.filter((count) => (count - 0.5) * DAY_SECONDS > secondsLeft);
  return longer.map((count) => ({ value: count, label: t("class.days", { count }) }));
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
export async function open(host, { setTitle, signal }) {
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
    const form = html(
      "form.card.stack",
      { onsubmit: guard(openClass) },
      french.element,
      settingBoxes(choices, (name, isOn) => choose({ [name]: isOn })),
      lifetime,
      html("button", { type: "submit", class: "button primary large" }, t("class.open.go")),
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
        html("ol.class-steps", steps),
        form,
        ways,
      ),
    );
  }

  draw();
  return { relabel: draw };
}
