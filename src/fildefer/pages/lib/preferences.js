// This browser's language, theme and pace for bots.

import { load, save } from "./storage.js";
import { LANGUAGES, language, phrasebook, useLanguage } from "./text.js";

export const PACES = ["slow", "usual", "quick"];

const darkRoom = matchMedia("(prefers-color-scheme: dark)");
const changes = new EventTarget();

/** @type {string | null} */
let fixedLanguage = null;

function wantedLanguage() {
  const wishes = [fixedLanguage, load("language", ""), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((code) => code && Object.hasOwn(LANGUAGES, code)) ?? "en";
}

async function applyLanguage() {
  if (wantedLanguage() === language()) return;
  const book = await phrasebook(wantedLanguage());
  // The wish may have changed again while the catalogue was on its way.
  if (book.code !== wantedLanguage() || book.code === language()) return;
  useLanguage(book);
  changes.dispatchEvent(new Event("language"));
}

/** @returns {string} "auto", "light" or "dark". */
export function chosenTheme() {
  return load("theme", "auto");
}

function applyTheme() {
  const isDark = chosenTheme() === "dark" || (chosenTheme() !== "light" && darkRoom.matches);
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

darkRoom.addEventListener("change", applyTheme);

export async function applyPreferences() {
  applyTheme();
  useLanguage(await phrasebook(wantedLanguage()));
}

/** @param {string} theme */
export function chooseTheme(theme) {
  save("theme", theme);
  applyTheme();
}

/** @param {string} code */
export async function chooseLanguage(code) {
  save("language", code);
  await applyLanguage();
}

/**
 * Imposes a language, as a teacher may, without forgetting the person's own. Null lifts it.
 * @param {string | null} code
 */
export async function fixLanguage(code) {
  if (code === fixedLanguage) return;
  fixedLanguage = code;
  changes.dispatchEvent(new Event("fixing"));
  await applyLanguage();
}

export function isLanguageFixed() {
  return fixedLanguage !== null;
}

export function chosenPace() {
  return PACES.find((pace) => pace === load("pace", "")) ?? "usual";
}

/** @param {string} pace */
export function choosePace(pace) {
  save("pace", pace);
  changes.dispatchEvent(new Event("pace"));
}

/**
 * @param {"language" | "fixing" | "pace"} choice "fixing" is a language being imposed, or lifted.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onChange(choice, listener, signal) {
  changes.addEventListener(choice, listener, { signal });
}
