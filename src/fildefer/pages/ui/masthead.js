// The iron bar above every screen but the table, which has its own.

import { lettering } from "../art/lettering.js";
import { html, render } from "../lib/dom.js";
import { config } from "../lib/games.js";
import { chooseLanguage, isLanguageFixed, onChange } from "../lib/preferences.js";
import { language, t } from "../lib/text.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { LANGUAGE_CHOICES, openSettings } from "./settings.js";

const masthead = /** @type {HTMLElement} */ (document.querySelector(".masthead"));
let isAtHome = false;

/** @param {boolean} [isHome] */
export function drawMasthead(isHome = isAtHome) {
  isAtHome = isHome;
  const others = isLanguageFixed() ? [] : LANGUAGE_CHOICES.filter(({ value }) => value !== language());
  masthead.hidden = false;
  render(
    masthead,
    isHome
      ? html("p.caps.dateline", t("home.dateline"))
      : html("a.brand.inline.middle", { href: "#/", title: t("common.home") }, icon("back"), lettering()),
    isHome && !config.on_device && button(t("home.join.title"), "#/join", { look: "quiet" }),
    others.map(({ value, label, lang }) =>
      button(label, () => chooseLanguage(value), { look: "quiet", lang, "data-key": "language" }),
    ),
    button(t("settings.title"), () => openSettings("settings.title"), {
      icon: "sliders",
      "data-key": "settings",
      look: "quiet icon-only",
    }),
  );
}

onChange("fixing", () => drawMasthead());
