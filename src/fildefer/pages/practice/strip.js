// The strip beside a board: the sentence to say for the last move, and the way to the glossary.

import { request, TIMEOUT_MS } from "../lib/api.js";
import { html, render } from "../lib/dom.js";
import { loadStyles, offers } from "../lib/games.js";
import { readerOf } from "../lib/keyring.js";
import { phrasebook, t } from "../lib/text.js";
import { holdersAt } from "../table/holders.js";
import { announce } from "../ui/announce.js";
import { button, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { emblem, seatName } from "../ui/seats.js";
import { drawGlossary, gloss, joinParts, listenButton } from "./glossary.js";
import { onVoicesChange } from "./voice.js";

/** @import {Part} from "fildefer/french" */
/** @import {SpokenTurn} from "fildefer/tables" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Session} from "../table/session.js" */

/**
 * @typedef {object} Extras
 * @property {Child} [lead] Shown first, such as a table's number.
 * @property {Child} [end] Shown at the end of that line.
 * @property {Child} [action] A further button.
 * @property {boolean} [hasSentences]
 * @property {string | null} [remark] Shown in the sentence's place.
 */
/** With no `name`, it is the player's own. @typedef {{name?: string, parts: Part[]}} Saying */

/** @type {WeakMap<Session, {about: string, saying?: Saying}>} A sentence stays until the next has come. */
const sayings = new WeakMap();
let redraw = () => {};
onVoicesChange(() => redraw());

/**
 * @param {Session} session
 * @param {number} first
 * @param {number} last
 */
async function fetchTurns({ id }, first, last) {
  const [asked, options] = [
    { table_id: id, first, last },
    { token: readerOf(id), timeout: TIMEOUT_MS },
  ];
  return (await request("GET ui/tables/{table_id}/french/sentences", asked, options)).turns;
}

/**
 * A player keeps their own last sentence, however fast the others play. Onlookers get the last person's.
 * @param {Session} session
 * @returns {{about: string, load: () => Promise<Saying>}} `about` changes when the sentence may have.
 */
function findSaying(session) {
  const { view, seats, steps, canPlay } = session;
  /** @param {string} key */
  const fixed = (key) => ({
    about: key,
    load: async () => ({ parts: [{ text: (await phrasebook("fr")).t(key), word: null }] }),
  });
  if (view.is_over && seats.length === 1)
    return fixed(`speech.${view.winners.includes(seats[0]) ? "won" : "lost"}`);
  const own = seats.map((seat) => view.holders.findLast((holder) => holder.seat === seat)?.id);
  const step = steps.findLast(({ ply, seat }) => {
    const mover = seat !== null && holdersAt(view, ply)[seat];
    return mover && !mover.bot && (seats.length === 0 || own.includes(mover.id));
  });
  if (!step) return fixed(canPlay ? "speech.my_turn" : "speech.whose_turn");
  const mover = holdersAt(view, step.ply)[step.seat ?? 0];
  const first = 1 + (steps.findLast(({ ply, seat }) => ply < step.ply && seat !== step.seat)?.ply ?? 0);
  const load = async () => {
    const turn = (await fetchTurns(session, first, step.ply)).findLast(({ seat }) => seat === step.seat);
    return { name: seats.length === 1 ? undefined : seatName(mover, mover.seat), parts: turn?.main ?? [] };
  };
  return { about: String([step.ply, step.move, seats, view.seats.map(({ name }) => name)]), load };
}

/** @param {Session} session */
function getSaying(session) {
  const [{ about, load }, before] = [findSaying(session), sayings.get(session)];
  if (about === before?.about) return before.saying;
  const asked = { about, saying: before?.saying };
  sayings.set(session, asked);
  load().then(
    (saying) => {
      asked.saying = saying;
      redraw();
    },
    // The next change tries again.
    () => Object.assign(asked, { about: "" }),
  );
  return asked.saying;
}

/**
 * @param {Session} session
 * @param {SpokenTurn} turn
 */
function drawTurn({ view }, { ply, seat, sentence, meaning }) {
  const who =
    seat === null ? t("speech.everyone") : [emblem(seat), " ", seatName(holdersAt(view, ply)[seat], seat)];
  const words = html(
    "div",
    html("p.caps", who),
    html("p.speech-sentence", gloss(sentence)),
    html("p.help", { lang: "en" }, meaning),
  );
  return html("li", words, listenButton(joinParts(sentence)));
}

/**
 * @param {Session} session
 * @param {boolean} hasSentences
 */
async function openBook(session, hasSentences) {
  const { game, ply } = session.view;
  const [glossary, turns] = await Promise.all([
    drawGlossary(game),
    hasSentences && fetchTurns(session, 1, ply),
  ]);
  if (!turns) return openDialog({ title: t("speech.glossary"), body: glossary });
  const rows = turns.reverse().map((turn) => drawTurn(session, turn));
  const sentences = rows.length > 0 ? html("ul.speech-list", rows) : html("p", t("speech.none"));
  const [page, pages] = [html("div", sentences), { sentences, glossary }];
  const parts = /** @type {const} */ (["sentences", "glossary"]).map((value) => ({
    value,
    label: t(`speech.${value}`),
  }));
  const tabs = segmented(t("speech.show"), parts, "sentences", (part) => page.replaceChildren(pages[part]));
  return openDialog({ title: t("speech.book"), body: [tabs, page] });
}

/**
 * @param {Session} session
 * @param {HTMLElement} aside
 * @param {Extras} [extras]
 */
export function showSpeech(session, aside, extras = {}) {
  const { lead, end, action, hasSentences = true, remark } = extras;
  const isOffered = offers(session.view.game, "sentences");
  redraw = () => aside.childElementCount > 0 && showSpeech(session, aside, extras);
  loadStyles(["practice/strip.css"]).catch(() => {});
  const { name, parts = [] } = (isOffered && hasSentences && !remark && getSaying(session)) || {};
  const sentence = joinParts(parts);
  const label = sentence && (name ? t("speech.says", { name }) : t("speech.say"));
  const words = remark ?? (sentence && gloss(parts));
  const before = aside.querySelector(".speech-sentence")?.textContent;
  const book = button(
    t(hasSentences ? "speech.book" : "speech.glossary"),
    () => openBook(session, hasSentences),
    {
      icon: "book",
      look: "quiet icon-only",
    },
  );
  const strip = html(
    "div",
    { class: ["speech-strip", (remark || (isOffered && hasSentences)) && "has-sentence"] },
    html("p.speech-lead", lead, label && html("span.speech-label", label), end),
    words && html("p.speech-sentence", { tabindex: 0, "data-key": sentence }, words),
    isOffered && html("div.speech-buttons", action, sentence && listenButton(sentence), book),
  );
  render(aside, (isOffered || lead) && strip);
  if (sentence && before && before !== sentence && session.seats.length > 0) announce(`${label} ${sentence}`);
}
