// Sentences from the catalogues, with the language's own plurals, numbers and lists.

/** One language's catalogue, and its way with numbers. */
class Phrasebook {
  /** @type {Map<number, Intl.NumberFormat>} */
  #numberFormats = new Map();
  #plurals;
  #entries;

  /**
   * @param {string} code
   * @param {Record<string, string | Record<string, string>>} entries
   */
  constructor(code, entries) {
    this.code = code;
    this.keys = Object.keys(entries);
    this.#entries = entries;
    this.#plurals = new Intl.PluralRules(code);
  }

  /** @param {string} key */
  has = (key) => Object.hasOwn(this.#entries, key);

  /**
   * @param {number} value
   * @param {number} maximumFractionDigits
   */
  number(value, maximumFractionDigits) {
    const format =
      this.#numberFormats.get(maximumFractionDigits) ??
      new Intl.NumberFormat(this.code, { maximumFractionDigits });
    this.#numberFormats.set(maximumFractionDigits, format);
    return format.format(value);
  }

  /** @param {unknown} value */
  #inWords(value) {
    if (Array.isArray(value)) return value.join(", ");
    return typeof value === "number" ? this.number(value, 2) : String(value);
  }

  /**
   * @param {string} key
   * @param {Record<string, unknown>} [params] `count` chooses the plural.
   */
  t = (key, params = {}) => {
    if (!this.has(key)) {
      console.error(`The catalogue has no "${key}".`);
      return key;
    }
    const entry = this.#entries[key];
    const pattern =
      typeof entry === "string" ? entry : (entry[this.#plurals.select(Number(params.count))] ?? entry.other);
    return pattern.replace(/\{(\w+)\}/g, (whole, name) =>
      name in params ? this.#inWords(params[name]) : whole,
    );
  };
}

export const LANGUAGES = { en: "English", fr: "Français" };

/** @type {Map<string, Phrasebook>} */
const fetched = new Map();
let current = new Phrasebook("en", {});

/**
 * Any language's sentences, whichever the page is in.
 * @param {string} code
 */
export async function phrasebook(code) {
  let book = fetched.get(code);
  if (!book) {
    const response = await fetch(new URL(`../../../text/${code}.json`, import.meta.url));
    if (!response.ok) throw new TypeError(`The catalogue "${code}" did not load.`);
    book = new Phrasebook(code, await response.json());
    fetched.set(code, book);
  }
  return book;
}

export function language() {
  return current.code;
}

/** @param {Phrasebook} book */
export function useLanguage(book) {
  current = book;
  document.documentElement.lang = book.code;
}

/** @type {Phrasebook["has"]} */
export const has = (key) => current.has(key);

/** @type {Phrasebook["t"]} */
export const t = (key, params) => current.t(key, params);

/**
 * @param {number} value
 * @param {number} [maxDigits] After the decimal mark.
 */
export function number(value, maxDigits = 1) {
  return current.number(value, maxDigits);
}

/** Such as "+2" or "−1.5". @param {number} value */
export const signed = (value) => `${["−", "", "+"][Math.sign(value) + 1]}${number(Math.abs(value))}`;

/** @param {string[]} items */
export function list(items) {
  return new Intl.ListFormat(language() === "en" ? "en-GB" : language()).format(items);
}

/**
 * Why something failed, as a sentence.
 * @param {any} error A refusal, or anything else that was thrown.
 * @returns {string}
 */
export function explain(error) {
  if (error?.sentence) return error.sentence;
  if (has(`error.${error?.code}`)) return t(`error.${error.code}`, error.params);
  if (!isFailedLoad(error)) console.error(error);
  return t("common.failed");
}

/**
 * Whether a module or a catalogue could not be fetched. A browser may refuse that module until a reload.
 * @param {unknown} error
 */
export function isFailedLoad(error) {
  return error instanceof TypeError && /import|fetch|load/i.test(error.message);
}
