// Sentences from the catalogues, with the language's own plurals, numbers and lists.

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let current = "en";
let plurals = new Intl.PluralRules(current);

/** @type {Map<string, Intl.NumberFormat>} */
const numberFormats = new Map();

/** @type {Map<string, typeof catalogue>} */
const fetched = new Map();

export const LANGUAGES = { en: "English", fr: "Français" };

export function language() {
  return current;
}

/** @param {string} code */
export async function loadLanguage(code) {
  if (!fetched.has(code)) {
    const response = await fetch(`text/${code}.json`);
    if (!response.ok) throw new Error(`The catalogue "${code}" did not load.`);
    fetched.set(code, await response.json());
  }
  catalogue = fetched.get(code) ?? {};
  current = code;
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

/** @param {string} key */
export function has(key) {
  return Object.hasOwn(catalogue, key);
}

/**
 * @param {number} value
 * @param {number} [maxDigits] After the decimal mark.
 */
export function number(value, maxDigits = 1) {
  const key = `${current} ${maxDigits}`;
  const format =
    numberFormats.get(key) ?? new Intl.NumberFormat(current, { maximumFractionDigits: maxDigits });
  numberFormats.set(key, format);
  return format.format(value);
}

/** @param {string[]} items */
export function list(items) {
  return new Intl.ListFormat(current === "en" ? "en-GB" : current).format(items);
}

/** @param {unknown} value */
function inWords(value) {
  if (Array.isArray(value)) return value.join(", ");
  return typeof value === "number" ? number(value, 2) : String(value);
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [params] `count` chooses the plural.
 */
export function t(key, params = {}) {
  if (!has(key)) {
    console.error(`The catalogue has no "${key}".`);
    return key;
  }
  const entry = catalogue[key];
  const pattern =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(params.count))] ?? entry.other);
  return pattern.replace(/\{(\w+)\}/g, (placeholder, name) =>
    name in params ? inWords(params[name]) : placeholder,
  );
}

/**
 * Why something failed, as a sentence.
 * @param {any} error A refusal, or anything else that was thrown.
 * @returns {string}
 */
export function explain(error) {
  if (error?.sentence) return error.sentence;
  if (has(`error.${error?.code}`)) return t(`error.${error.code}`, error.params);
  // A module that could not be fetched throws a TypeError.
  if (!(error instanceof TypeError && /import|fetch|load/i.test(error.message))) console.error(error);
  return t("common.failed");
}
