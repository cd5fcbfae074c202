// Opening a class, and the way back to those that this browser knows.

/** @import {PageContext} from "../lib/types.js" */
import { toast } from "../lib/announce.js";
import { request } from "../lib/api.js";
import { button, checkbox, guarded, segmented } from "../lib/controls.js";
import { fill, html } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { dayAndHour } from "./clock.js";
import { knownClasses, remember } from "./keys.js";
import { heading, spacedCode } from "./parts.js";

const LIFETIMES = [1, 7, 30];

/**
 * @param {Record<string, any>} settings
 * @param {(name: string, isOn: boolean) => unknown} change
 * @param {string[]} [more]
 */
export function settingBoxes(settings, change, more = []) {
  return ["speaks", "is_french", "allows_names", ...more].map((name) =>
    checkbox(
      t(`class.setting.${name}`),
      settings[name],
      (isOn) => change(name, isOn),
      t(`class.setting.${name}.help`),
    ),
  );
}

function ownClasses() {
  const entries = knownClasses().map(({ id, teacher, code, expires_at }) =>
    html(
      "li",
      null,
      html(
        "span",
        null,
        html("b", null, t("class.named", { code: spacedCode(code) })),
        html("small", { class: "help" }, t("class.kept_until", { date: dayAndHour(expires_at) })),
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
export function open(host, { setTitle }) {
  /** @type {Record<string, any>} */
  const choices = { speaks: true, is_french: false, allows_names: false, days: 7 };
  const expiry = html("p", { class: "help", "aria-live": "polite" });

  /** @param {string} name @param {unknown} value */
  function choose(name, value) {
    choices[name] = value;
    expiry.textContent = t("class.expiry", { date: dayAndHour(Date.now() / 1000 + choices.days * 86_400) });
  }

  async function openClass() {
    const { id, token, code, expires_at } = await request("POST", "ui/classes", { body: choices });
    if (!remember(id, { teacher: token, code, expires_at })) toast(t("class.no_storage"), { kind: "error" });
    location.hash = `#/class/${id}/teacher`;
  }

  function relabel() {
    setTitle(t("class.open"));
    choose("days", choices.days);
    const days = LIFETIMES.map((count) => ({ value: count, label: t("class.days", { count }) }));
    const lifetime = segmented(t("class.lifetime"), days, choices.days, (count) => choose("days", count));
    lifetime.append(expiry);
    const steps = [1, 2, 3].map((step) => html("li", null, t(`class.step.${step}`)));
    const form = html(
      "form",
      { class: "card stack", onsubmit: guarded(openClass) },
      settingBoxes(choices, choose),
      lifetime,
      html("button", { type: "submit", class: "button primary large" }, t("class.open.go")),
    );
    const ways = html(
      "div",
      { class: "row centred" },
      button(t("class.guide"), "#/class/guide", { icon: "book", look: "quiet" }),
      button(t("class.pupil_way"), "#/join", { icon: "person", look: "quiet" }),
    );
    fill(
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

  relabel();
  return { relabel };
}
