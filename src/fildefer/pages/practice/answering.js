// The controls with which an answer is given: choices, tiles, a field with a row of accents, or a voice to hear.

/** @import {Child} from "../lib/dom.js" */
/** @import {Attempt, PromptListener, Setting} from "./dialog.js" */
import { html } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/text.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { judgeVoice, speak, trustVoice } from "./voice.js";

/** `lang` is the answer's. @typedef {PromptListener & Pick<Setting, "drawMove"> & {attempt: Attempt, lang: string}} Answering */
/** `given` is what the Check button sends, if the step has one. @typedef {{controls: Child, given?: () => string}} Controls */

/** Those of the sentences that we teach, and the apostrophe, which a phone hides. */
const ACCENTS = [..."éèàçû’"];
const WORD_ACCENTS = [..."éèêàâçîôœùû’"];
/** In characters, as in `french/marking.py`. */
const LONGEST_ANSWER = 300;
/** The key code of a key that an input method has taken. */
const COMPOSING = 229;
const VOICE_SAMPLE = "Bonjour ! Un, deux, trois, quatre, cinq.";

/**
 * « Prend » and « prends » sound alike, so a screen reader is given their letters too.
 * @param {string} word
 */
const spelling = (word) => t("practice.spelt", { word, letters: [...word].join(" ") });

/**
 * @param {Answering} answering
 * @returns {Controls}
 */
function choose({ attempt, lang, give, drawMove }) {
  const { choices, spoken } = attempt.prompt.question;
  const buttons = choices.map(({ text, parts, picture }, index) => {
    const id = `practice-spelling-${index}`;
    const words = parts.map((part) => (part.varies ? html("b", part.text) : part.text));
    const choice = html(
      "button.practice-choice",
      {
        lang: spoken ? null : lang,
        "aria-disabled": attempt.misses.includes(text) || null,
        "aria-describedby": id,
        onclick: () => give(text),
      },
      picture && html("span.practice-picture", { "aria-hidden": true }, drawMove(picture)),
      html("span", { class: picture ? "visually-hidden" : null }, words),
    );
    const spelt = parts.filter((part) => part.varies).map((part) => spelling(part.text));
    return [choice, html("span", { id, hidden: true }, spelt.join(" "))];
  });
  return { controls: html("div.practice-choices", buttons) };
}

/** Whether this player has said that nobody is there to read aloud. */
let readsAlone = false;

/**
 * With no French voice, a partner is shown the words and reads them out, before the choices come. A player
 * with no partner either reads them, so that homework can always be done.
 * @param {Answering} answering
 * @returns {Controls}
 */
function listen(answering) {
  const { attempt, edit } = answering;
  const { spoken } = attempt.prompt.question;
  const voice = judgeVoice();
  const toPartner = () => edit({ partner: "reading" });
  /** @param {Child[]} content */
  const panel = (...content) => html("div.practice-choices", content);
  const words = html("p.practice-model.centred", { lang: "fr" }, spoken);
  if (attempt.partner === "reading") {
    const done = button(t("practice.partner.done"), () => edit({ partner: "read" }), { look: "primary" });
    return { controls: panel(html("p", t("practice.partner.read")), words, done) };
  }
  if (voice === "french" || attempt.partner) {
    const again = voice === "french" ? () => speak(spoken) : toPartner;
    const hear = button(t("practice.hear"), again, { icon: "sound", "data-repeats": true });
    return { controls: [hear, choose(answering).controls] };
  }
  if (readsAlone) return { controls: [words, choose(answering).controls] };
  const readAlone = () => {
    readsAlone = true;
    edit({});
  };
  const trust = () => {
    trustVoice(true);
    speak(spoken);
    edit({});
  };
  return {
    controls: panel(
      html("p", t(`practice.voice.${voice}`)),
      voice === "doubtful" && [
        button(t("practice.voice.try"), () => speak(VOICE_SAMPLE), { icon: "sound" }),
        button(t("practice.voice.trust"), trust),
      ],
      button(t("practice.partner"), toPartner, { icon: "person" }),
      button(t("practice.alone"), readAlone, { look: "quiet", "data-key": "alone" }),
    ),
  };
}

/**
 * A tile stays in its place when it is taken, so that nothing moves under a finger.
 * @param {Answering} answering
 * @returns {Controls}
 */
function build({ attempt, lang, edit }) {
  const { laid, prompt } = attempt;
  const { tiles } = prompt.question;
  /** @param {number[]} indexes */
  const sentenceOf = (indexes) => indexes.map((index) => tiles[index]).join(prompt.gap);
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
      class: "practice-tile",
      lang,
      "aria-pressed": isLaid,
      "aria-describedby": id,
      onclick: () => lay(isLaid ? laid.filter((other) => other !== index) : [...laid, index]),
    };
    return [html("button", attributes, tile), html("span", { id, hidden: true }, spelling(tile))];
  });
  const line = html(
    "div",
    // The style sheet reserves the room that all the tiles would take.
    { class: "practice-line", "data-room": tiles.join(prompt.gap) },
    laid.length > 0 ? html("p", { lang }, sentenceOf(laid)) : html("p.muted", t("practice.built.empty")),
  );
  const undo = button(t("practice.undo"), () => lay(laid.slice(0, -1)), {
    icon: "undo",
    look: "quiet icon-only",
    "aria-disabled": laid.length === 0,
    "data-repeats": true,
  });
  return {
    controls: [
      html("div.practice-bubble", line, undo),
      html("div.practice-tiles", { role: "group", "aria-label": t("practice.tiles") }, buttons),
    ],
    given: () => sentenceOf(laid),
  };
}

/**
 * @param {Answering} answering
 * @returns {Controls}
 */
function type({ attempt, lang, edit, give }) {
  const { key, question } = attempt.prompt;
  const field = () => /** @type {HTMLTextAreaElement} */ (document.querySelector(".practice-field"));
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    // Safari ends a composition before it sends the Enter that confirmed it.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === COMPOSING) return;
    event.preventDefault();
    if (!event.repeat && field().value.trim()) give(field().value.trim());
  };
  /** @param {string} letter */
  const insert = (letter) => {
    const { selectionStart, selectionEnd } = field();
    field().setRangeText(letter, selectionStart, selectionEnd, "end");
    field().focus();
    edit({ typed: field().value });
  };
  const isWord = key.topic.endsWith("_french");
  const accents = (isWord ? WORD_ACCENTS : ACCENTS).map((letter) =>
    html(
      "button.practice-tile",
      {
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
    "textarea.practice-field",
    {
      "data-key": `field ${key.number} ${key.seed}`,
      lang,
      rows: isWord ? 1 : question.meaning.length > 60 ? 3 : 2,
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
      html("div.practice-bubble", textarea),
      lang === "fr" &&
        html("div.practice-accents", { role: "group", "aria-label": t("practice.accents") }, accents),
    ],
    given: () => field().value,
  };
}

export const CONTROLS = { choose, build, type, listen };
