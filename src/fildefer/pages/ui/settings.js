// Language, theme, the bots' pace and sound.

import {
  chooseLanguage,
  choosePace,
  chooseTheme,
  chosenPace,
  chosenTheme,
  isLanguageFixed,
  PACES,
} from "../lib/preferences.js";
import { isMuted, setMuted } from "../lib/sound.js";
import { LANGUAGES, language, t } from "../lib/text.js";
import { checkbox, segmented } from "./controls.js";
import { openLiveDialog } from "./dialog.js";

export const LANGUAGE_CHOICES = Object.entries(LANGUAGES).map(([value, label]) => ({
  value,
  label,
  lang: value,
}));

/** @param {() => void} relabel Redraws whatever holds these fields. */
function settingsFields(relabel) {
  const themes = ["auto", "light", "dark"].map((value) => ({ value, label: t(`settings.theme.${value}`) }));
  const paces = PACES.map((value) => ({ value, label: t(`settings.pace.${value}`) }));
  /** @param {string} code */
  const switchLanguage = async (code) => {
    await chooseLanguage(code);
    relabel();
  };
  return [
    !isLanguageFixed() && segmented(t("settings.language"), LANGUAGE_CHOICES, language(), switchLanguage),
    segmented(t("settings.theme"), themes, chosenTheme(), chooseTheme),
    segmented(t("settings.pace"), paces, chosenPace(), choosePace),
    checkbox(t("settings.sound"), !isMuted(), (isOn) => setMuted(!isOn)),
  ];
}

/**
 * A dialog that is written again when its own language switch is used.
 * @param {string} titleKey
 * @param {(close: () => void) => import("../lib/dom.js").Child} [entries] What comes before the settings.
 */
export function openSettings(titleKey, entries) {
  const dialog = openLiveDialog(() => ({
    title: t(titleKey),
    body: [entries?.(() => dialog.close()), settingsFields(() => dialog.redraw())],
  }));
}
