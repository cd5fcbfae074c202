// The strip beside a board: the sentence to say for the last move, and the way to the glossary.

import { html, render } from "../lib/dom.js";
import { offers } from "../lib/games.js";
import { t } from "../lib/text.js";
import { holdersAt } from "../table/holders.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Language, Turn} from "./sentences.js" */
/** @import {Vocabulary} from "./vocabulary.js" */
import { announce } from "../ui/announce.js";
import { button, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatName, seatNames } from "../ui/names.js";
import { emblem } from "../ui/seats.js";
import { glossMarked, listenButton, wordList } from "./glossary.js";
import { languageOf, markable, turnsOf, unmarked } from "./sentences.js";
import { loadVocabulary, vocabularyOf } from "./vocabulary.js";
import { onVoicesChange } from "./voice.js";

/**
 * @typedef {object} Extras
 * @property {Child} [lead] Shown first, such as a table's number.
 * @property {Child} [end] Shown at the end of that line.
 * @property {Child} [action] A further button.
 * @property {boolean} [hasSentences]
 * @property {string | null} [remark] Shown in the sentence's place.
 */

const MOST_LISTED_TURNS = 30;

let redraw = () => {};
onVoicesChange(() => redraw());

/**
 * @param {Session} session
 * @param {Vocabulary} vocabulary
 */
function spokenTurns({ view, steps }, { speech, french }) {
  /** @param {Pick<Turn, "holders" | "events">} turn @param {Language} language */
  const words = ({ holders, events }, language) => {
    // A stand-in is addressed by its person's name.
    const addressed = holders.map((holder) => ({ ...holder, is_stand_in: false }));
    const names = seatNames(addressed).map(markable);
    return events.map((event) => speech.say(event, language, view, names)).join(" ");
  };
  const turns = turnsOf(
    steps,
    (ply) => holdersAt(view, ply),
    (event) => speech.say(event, languageOf(french), view, []) !== null,
  );
  return { turns, words };
}

/**
 * A player keeps their own last sentence, however fast the others play. Onlookers get the last person's.
 * @param {Session} session
 * @param {Vocabulary} vocabulary
 * @returns {{label: string, sentence: string}}
 */
function sentenceToSay(session, vocabulary) {
  const { view, seats } = session;
  const { turns, words } = spokenTurns(session, vocabulary);
  const label = t("speech.say");
  if (view.is_over && seats.length === 1) {
    const key = view.winners.includes(seats[0]) ? "speech.won" : "speech.lost";
    return { label, sentence: vocabulary.french.t(key) };
  }
  const own = seats.map((seat) => view.holders.findLast((holder) => holder.seat === seat)?.id);
  const turn = turns.findLast(
    ({ speaker }) => speaker && !speaker.bot && (seats.length === 0 || own.includes(speaker.id)),
  );
  const main = turn?.events.filter((event) => !vocabulary.speech.details.includes(event.type)) ?? [];
  if (!turn?.speaker) {
    return { label, sentence: vocabulary.french.t(session.canPlay ? "speech.my_turn" : "speech.whose_turn") };
  }
  return {
    label: seats.length === 1 ? label : t("speech.says", { name: seatName(turn.speaker, turn.speaker.seat) }),
    sentence: words(
      { ...turn, events: main.length > 0 ? main : turn.events.slice(-1) },
      languageOf(vocabulary.french),
    ),
  };
}

/**
 * @param {Session} session
 * @param {Vocabulary} vocabulary
 */
function sentenceList(session, vocabulary) {
  const { turns, words } = spokenTurns(session, vocabulary);
  const latest = turns.slice(-MOST_LISTED_TURNS).reverse();
  const rows = latest.map((turn) => {
    const { speaker } = turn;
    const who = speaker ? [emblem(speaker.seat), " ", seatName(speaker, speaker.seat)] : t("speech.everyone");
    const sentence = words(turn, languageOf(vocabulary.french));
    return html(
      "li",
      null,
      html(
        "div",
        null,
        html("p", { class: "caps" }, who),
        html("p", { class: "speech-sentence" }, glossMarked(sentence, vocabulary.entries)),
        html("p", { class: "help", lang: "en" }, words(turn, languageOf(vocabulary.english))),
      ),
      listenButton(sentence),
    );
  });
  return rows.length > 0 ? html("ul", { class: "speech-list" }, rows) : html("p", null, t("speech.none"));
}

/**
 * @param {Session} session
 * @param {Vocabulary} vocabulary
 * @param {boolean} hasSentences
 */
function openSentences(session, vocabulary, hasSentences) {
  const page = html("div");
  /** @param {string} part */
  const turnTo = (part) =>
    render(page, part === "glossary" ? wordList(vocabulary.entries) : sentenceList(session, vocabulary));
  const parts = ["sentences", "glossary"].map((value) => ({ value, label: t(`speech.${value}`) }));
  turnTo(hasSentences ? "sentences" : "glossary");
  const tabs = hasSentences && segmented(t("speech.show"), parts, "sentences", turnTo);
  openDialog({ title: t(hasSentences ? "speech.book" : "speech.glossary"), body: [tabs, page] });
}

/**
 * @param {Session} session
 * @param {HTMLElement} aside
 * @param {Extras} [extras]
 */
export function showSpeech(session, aside, extras = {}) {
  const { lead, end, hasSentences = true, remark } = extras;
  const { game } = session.view;
  const isOffered = offers(game, "sentences");
  const vocabulary = vocabularyOf(game);
  redraw = () => aside.childElementCount > 0 && showSpeech(session, aside, extras);
  if (isOffered && !vocabulary) {
    // If loading fails, the next move tries again.
    loadVocabulary(game).then(
      () => redraw(),
      () => {},
    );
  }
  const { label, sentence } =
    vocabulary && hasSentences && !remark ? sentenceToSay(session, vocabulary) : { label: "", sentence: "" };
  const words = remark ?? (vocabulary && sentence && glossMarked(sentence, vocabulary.entries));
  const title = t(hasSentences ? "speech.book" : "speech.glossary");
  const before = aside.querySelector(".speech-sentence")?.textContent;
  const strip = html(
    "div",
    { class: ["speech-strip", (remark || (isOffered && hasSentences)) && "has-sentence"] },
    html("p", { class: "speech-lead" }, lead, label && html("span", { class: "speech-label" }, label), end),
    words && html("p", { class: "speech-sentence", tabindex: 0, "data-key": sentence }, words),
    vocabulary &&
      html(
        "div",
        { class: "speech-buttons" },
        extras.action,
        sentence && listenButton(sentence),
        button(title, () => openSentences(session, vocabulary, hasSentences), {
          icon: "book",
          look: "quiet icon-only",
        }),
      ),
  );
  render(aside, (isOffered || lead) && strip);
  const isNews = before !== undefined && before !== unmarked(sentence);
  if (sentence && isNews && session.seats.length > 0) announce(`${label} ${unmarked(sentence)}`);
}
