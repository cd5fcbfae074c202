// The controls with which a sentence is given: three to choose among, tiles, or a field with a row of accents.

import { html } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/text.js";
/** @import {Attempt} from "./attempts.js" */
/** @import {Exercise} from "./prompts.js" */
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { seedOf } from "./attempts.js";
import { choicesFor, tilesFor } from "./prompts.js";
import { textOf } from "./words.js";

/**
 * @typedef {object} Answering
 * @property {Attempt} attempt
 * @property {Exercise} exercise
 * @property {(change: Partial<Attempt>) => void} edit Keeps an answer that is under way.
 * @property {(text: string) => void} give
 */
/** `given` is what the Check button sends, if the step has one. @typedef {{controls: import("../lib/dom.js").Child, given?: () => string}} Controls */

/** Those of the sentences that we teach, and the apostrophe, which a phone hides. */
const ACCENTS = [..."éèàçû’"];
/** In characters: twice the longest wording. */
const LONGEST_ANSWER = 400;

/**
 * « Prend » and « prends » sound alike, so a screen reader is given their letters too.
 * @param {string} word
 */
const spelling = (word) => t("practice.spelt", { word, letters: [...word].join(" ") });

/**
 * @param {Answering} answering
 * @returns {Controls}
 */
function choose({ attempt, exercise, give }) {
  const choices = choicesFor(exercise, seedOf(attempt), attempt.due).map((terms, index) => {
    const text = textOf(terms);
    const isMissed = attempt.misses.includes(text);
    const id = `practice-spelling-${index}`;
    const choice = html(
      "button",
      {
        type: "button",
        class: "practice-choice",
        lang: "fr",
        "aria-disabled": isMissed || null,
        "aria-describedby": id,
        onclick: () => give(text),
      },
      terms.map((term) => [term.varies ? html("b", null, term.text) : term.text, term.after]),
    );
    const spelt = terms.filter((term) => term.varies).map((term) => spelling(term.text));
    return [choice, html("span", { id, hidden: true }, spelt.join(" "))];
  });
  return { controls: html("div", { class: "practice-choices" }, choices) };
}

/**
 * A tile stays in its place when it is taken, so that nothing moves under a finger.
 * @param {Answering} answering
 * @returns {Controls}
 */
function build({ attempt, exercise, edit }) {
  const { laid } = attempt;
  const tiles = tilesFor(exercise, seedOf(attempt), attempt.due);
  /** @param {number[]} indexes */
  const sentenceOf = (indexes) => indexes.map((index) => tiles[index]).join(" ");
  /** @param {number[]} next */
  const lay = (next) => {
    sound("tap");
    edit({ laid: next });
    announce(
      next.length > 0 ? t("practice.built", { sentence: sentenceOf(next) }) : t("practice.built.empty"),
    );
  };
  const buttons = tiles.map((tile, index) => {
    const isLaid = laid.includes(index);
    const id = `practice-spelling-${index}`;
    const attributes = {
      type: "button",
      class: "practice-tile",
      lang: "fr",
      "aria-pressed": isLaid,
      "aria-describedby": id,
      onclick: () => lay(isLaid ? laid.filter((other) => other !== index) : [...laid, index]),
    };
    return [html("button", attributes, tile), html("span", { id, hidden: true }, spelling(tile))];
  });
  const line = html(
    "div",
    // The style sheet reserves the room that all the tiles would take.
    { class: "practice-line", "data-room": tiles.join(" ") },
    laid.length > 0
      ? html("p", { lang: "fr" }, sentenceOf(laid))
      : html("p", { class: "muted" }, t("practice.built.empty")),
  );
  const undo = button(t("practice.undo"), () => lay(laid.slice(0, -1)), {
    icon: "undo",
    look: "quiet icon-only",
    "aria-disabled": laid.length === 0,
    "data-repeats": true,
  });
  return {
    controls: [
      html("div", { class: "practice-bubble" }, line, undo),
      html("div", { class: "practice-tiles", role: "group", "aria-label": t("practice.tiles") }, buttons),
    ],
    given: () => sentenceOf(laid),
  };
}

/**
 * @param {Answering} answering
 * @returns {Controls}
 */
function type({ attempt, edit, give }) {
  const field = () => /** @type {HTMLTextAreaElement} */ (document.querySelector(".practice-field"));
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (!event.repeat) give(field().value);
  };
  /** @param {string} letter */
  const insert = (letter) => {
    const { selectionStart, selectionEnd } = field();
    field().setRangeText(letter, selectionStart, selectionEnd, "end");
    field().focus();
    edit({ typed: field().value });
  };
  const accents = ACCENTS.map((letter) =>
    html(
      "button",
      {
        type: "button",
        class: "practice-tile",
        lang: "fr",
        "data-repeats": true,
        // The field keeps the focus, and a phone its keyboard.
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
        onclick: () => insert(letter),
      },
      letter,
    ),
  );
  const textarea = html(
    "textarea",
    {
      class: "practice-field",
      lang: "fr",
      rows: attempt.sentence.length > 70 ? 3 : 2,
      maxlength: LONGEST_ANSWER,
      "aria-labelledby": "practice-ask",
      "aria-describedby": "practice-meaning",
      autocomplete: "off",
      autocorrect: "off",
      spellcheck: "false",
      enterkeyhint: "done",
      oninput: () => edit({ typed: field().value }),
      onkeydown,
    },
    attempt.typed,
  );
  return {
    controls: [
      html("div", { class: "practice-bubble" }, textarea),
      html("div", { class: "practice-accents", role: "group", "aria-label": t("practice.accents") }, accents),
    ],
    given: () => field().value,
  };
}

export const CONTROLS = { choose, build, type };
