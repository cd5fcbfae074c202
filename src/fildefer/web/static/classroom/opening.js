// Opening a class, and the way back to those that this browser knows.

/** @import {PageContext} from "../lib/types.js" */
/** @import {NewClass, Settings} from "./types.js" */
import { toast } from "../lib/announce.js";
import { request } from "../lib/api.js";
import { button, checkbox, guarded, segmented } from "../lib/controls.js";
import { html, render } from "../lib/dom.js";
import { askToKeepStorage } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { dayAndHour } from "./clock.js";
import { knownClasses, remember, unlistClass } from "./keys.js";
import { expirySentence, heading, spacedCode } from "./parts.js";
import { fetchClass } from "./session.js";

const LIFETIMES = [1, 7, 30];
const DAY_SECONDS = 86_400;
/** As `GRACE_DAYS` in classrooms/classroom.py. */
const GRACE_DAYS = 10;

/** @type {(keyof Settings)[]} */
const FIRST_SETTINGS = ["speaks", "is_french", "allows_names"];

/**
 * @param {Partial<Settings>} settings
 * @param {(name: keyof Settings, isOn: boolean) => unknown} change
 * @param {(keyof Settings)[]} [more]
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

function ownClasses() {
  const entries = knownClasses().map(({ id, teacher, code, expires_at }) =>
    html(
      "li",
      { "data-key": id },
      html(
        "span",
        null,
        html("b", null, t("class.named", { code: spacedCode(code) })),
        html("small", { class: "help" }, t("class.open_until", { date: dayAndHour(expires_at) })),
      ),
      button(t("class.go_back"), teacher ? `#/class/${id}/teacher` : `#/class/${id}`),
    ),
  );
  return (
    entries.length > 0 &&
    html(
      "section",
      { class: "card stack" },
      html("h2", { class: "caps ruled" }, t("class.yours")),
      html("ul", { class: "roster" }, entries),
    )
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export function open(host, { setTitle, signal }) {
  const choices = { speaks: true, is_french: false, allows_names: false, days: 7 };

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    Object.assign(choices, change);
    draw();
  }

  async function openClass() {
    /** @type {NewClass} */
    const { id, token, code, expires_at } = await request("POST", "ui/classes", { body: choices });
    if (!remember(id, { teacher: token, code, expires_at })) toast(t("class.no_storage"), { kind: "error" });
    askToKeepStorage();
    location.hash = `#/class/${id}/teacher`;
  }

  function draw() {
    setTitle(t("class.open"));
    const days = LIFETIMES.map((count) => ({ value: count, label: t("class.days", { count }) }));
    const lifetime = segmented(t("class.lifetime"), days, choices.days, (count) => choose({ days: count }));
    const expires_at = Date.now() / 1000 + choices.days * DAY_SECONDS;
    const expiry = expirySentence({ expires_at, erases_at: expires_at + GRACE_DAYS * DAY_SECONDS });
    lifetime.append(html("p", { class: "help", "aria-live": "polite" }, expiry));
    const steps = [1, 2, 3].map((step) => html("li", null, t(`class.step.${step}`)));
    const form = html(
      "form",
      { class: "card stack", onsubmit: guarded(openClass) },
      settingBoxes(choices, (name, isOn) => choose({ [name]: isOn })),
      lifetime,
      html("button", { type: "submit", class: "button primary large" }, t("class.open.go")),
    );
    const ways = html(
      "div",
      { class: "row centred" },
      button(t("class.guide"), "#/class/guide", { icon: "book", look: "quiet" }),
      button(t("class.pupil_way"), "#/join", { icon: "person", look: "quiet" }),
    );
    render(
      host,
      html(
        "div",
        { class: "page class-opening" },
        heading(t("class.for_teachers"), t("class.open")),
        ownClasses(),
        html("ol", { class: "class-steps" }, steps),
        form,
        ways,
      ),
    );
  }

  draw();
  for (const { id } of knownClasses()) {
    fetchClass(id, null, signal).catch((error) => {
      if (error.code !== "no_such_class") return;
      unlistClass(id);
      draw();
    });
  }
  return { relabel: draw };
}
