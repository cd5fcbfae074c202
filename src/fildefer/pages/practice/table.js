// Say it to play it: holds a move back at a live table until its sentence has been given.

import { loadStyles, offers } from "../lib/games.js";
import { keysOf } from "../lib/keyring.js";
import { sound } from "../lib/sound.js";
import { explain, t } from "../lib/text.js";
import { holdersAt } from "../table/holders.js";
/** @import {View} from "../lib/types.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Answer, Attempt} from "./attempts.js" */
/** @import {Exercise} from "./prompts.js" */
/** @import {PracticeStep} from "./steps.js" */
/** @import {Extras} from "./strip.js" */
import { toast } from "../ui/announce.js";
import { seatNames, shortNames } from "../ui/names.js";
import { refuse } from "../ui/refuse.js";
import { afterTry, allDue, begin, dueAfter } from "./attempts.js";
import { PromptDialog } from "./dialog.js";
import { mark, missedIfShown } from "./marking.js";
import { exerciseFor, hashOf, modelOf, usesWord } from "./prompts.js";
import { sendAnswers } from "./sending.js";
import { forgetGoneTables, keepLearner, keepPractice, learnerCalled, practiceAt } from "./stored.js";
import { showSpeech } from "./strip.js";
import { loadVocabulary, vocabularyOf } from "./vocabulary.js";

/**
 * @typedef {object} PracticeOptions
 * @property {(view: View, seat: number) => string} learner Names a player's missed words on this device.
 * @property {(view: View, seat: number) => PracticeStep | null} step Null asks nothing.
 * @property {(answers: Answer[]) => Promise<unknown>} [report] Called again until it succeeds or is refused.
 * @property {() => string[]} [hardWords] The ids of the words that a pupil has missed on other devices.
 * @property {AbortSignal} signal Aborted when the table is left.
 */
/** @typedef {{session: Session, seat: number, attempt: Attempt, exercise: Exercise, dialog: PromptDialog}} OpenPrompt */

const MOST_WORDS_FROM_ELSEWHERE = 5;

/**
 * A takeback and another move can lead to the same ply, so the scene counts too.
 * @param {View} view
 */
const positionOf = ({ ply, scene }) => `${ply} ${hashOf(JSON.stringify(scene))}`;

/**
 * @param {View} view
 * @param {string[]} moves
 */
function exerciseAt(view, moves) {
  const vocabulary = vocabularyOf(view.game);
  // A stand-in is addressed by its person's name.
  const names = seatNames(view.seats.map((seat) => ({ ...seat, is_stand_in: false })));
  return vocabulary ? exerciseFor(vocabulary, moves, view, names) : null;
}

export class Practice {
  /** @type {OpenPrompt | null} */
  #prompt = null;
  /** @type {Promise<boolean> | null} False if the sentences could not be fetched. */
  #loading = null;
  #options;

  /** @param {PracticeOptions} options */
  constructor(options) {
    this.#options = options;
    options.signal.addEventListener("abort", () => this.#hide());
    forgetGoneTables();
  }

  /**
   * A table's hook. A move that is held back is played from here once its sentence is given, so that it does not
   * matter whether the page was reloaded in between.
   * @param {Session} session
   * @param {string[]} moves
   * @returns {Promise<boolean>} True if there is nothing to ask, and the table should play the moves itself.
   */
  beforePlay = async (session, moves) => {
    const { view, id } = session;
    const seat = view.to_move;
    const step = seat !== null && session.canPlay && this.#options.step(view, seat);
    // The session ignores a second move while the first is on its way.
    if (!step || keysOf(id).unsent?.version === view.version || !(await this.#load(view.game))) return true;
    if (this.#prompt || positionOf(session.view) !== positionOf(view)) return false;
    const attempt = this.#attemptAt(session, seat, moves, step);
    if (!attempt) return true;
    keepPractice(id, { attempt });
    this.#follow(session);
    return false;
  };

  /**
   * Draws the strip beside the board, and opens or closes the prompt. Call it after every change.
   * @param {Session} session
   * @param {HTMLElement} aside
   * @param {Extras} [extras]
   */
  show(session, aside, extras) {
    const { view, activeSeats } = session;
    showSpeech(session, aside, extras);
    if (session.seats.length > 0) this.#send(view, session.seats[0]);
    if (this.#prompt) this.#follow(session);
    else if (activeSeats.some((seat) => this.#options.step(view, seat)))
      this.#load(view.game).then((isLoaded) => isLoaded && this.#follow(session));
  }

  /**
   * French never blocks a table: after a failure the move is played, and the next one tries again.
   * @param {string} game
   */
  #load(game) {
    if (!offers(game, "sentences")) return Promise.resolve(false);
    this.#loading ??= Promise.all([loadVocabulary(game), loadStyles(["practice/prompt.css"])]).then(
      () => true,
      () => {
        this.#loading = null;
        return false;
      },
    );
    return this.#loading;
  }

  /** @param {string} learner */
  #dueWords(learner) {
    const elsewhere = this.#options.hardWords?.() ?? [];
    return learnerCalled(learner).due ?? allDue(elsewhere.slice(0, MOST_WORDS_FROM_ELSEWHERE));
  }

  /**
   * @param {Session} session
   * @param {number} seat
   * @param {string[]} moves
   * @param {PracticeStep} step
   * @returns {Attempt | null} Null if the game does not ask for these moves.
   */
  #attemptAt({ id, view }, seat, moves, step) {
    const exercise = exerciseAt(view, moves);
    if (!exercise) return null;
    const learner = this.#options.learner(view, seat);
    const due = Object.keys(this.#dueWords(learner));
    const last = practiceAt(id).attempt;
    const position = positionOf(view);
    const hasDueWord = exercise.entries.some((entry) => due.includes(entry.id) && usesWord(exercise, entry));
    const isAsked =
      vocabularyOf(view.game)?.speech.practice?.isAsked?.(exercise.event, view, hasDueWord) ?? true;
    if (!isAsked && last?.position !== position) return null;
    const asked = { id: `${id}.${view.ply}.${seat}`, learner, position, moves, step, due };
    return begin({ ...asked, sentence: modelOf(exercise), knowsOfTakeback: Boolean(view.takeback) }, last);
  }

  /**
   * Shows the stored prompt for as long as its move can be played. It waits out a pause, or a request to take
   * a move back, and is dropped once the game has moved on.
   * @param {Session} session
   */
  #follow(session) {
    const { view, id } = session;
    const { learner, step: stepOf, signal } = this.#options;
    const kept = practiceAt(id).attempt;
    if (!kept?.isOpen || signal.aborted) return this.#hide();
    const seat = view.to_move;
    const step = seat !== null && kept.position === positionOf(view) && stepOf(view, seat);
    if (!step || kept.learner !== learner(view, seat)) {
      // A tab that has not shown it may only be behind the one that has.
      if (this.#prompt) keepPractice(id, { attempt: null });
      return this.#hide();
    }
    const isWaitedFor = view.takeback?.waiting.includes(seat) && !kept.knowsOfTakeback;
    // The step may have been changed, or a player renamed.
    const attempt = this.#attemptAt(session, seat, kept.moves, step);
    const exercise = exerciseAt(view, kept.moves);
    if (!session.canPlay || isWaitedFor || !attempt || !exercise) return this.#hide();
    const dialog = this.#prompt?.dialog ?? this.#openDialog();
    this.#prompt = { session, seat, attempt, exercise, dialog };
    this.#change(this.#prompt, { knowsOfTakeback: kept.knowsOfTakeback });
  }

  #openDialog() {
    /** @type {(work: (prompt: OpenPrompt, detail: any) => void) => (detail?: any) => void} */
    const whileOpen = (work) => (detail) => this.#prompt && work(this.#prompt, detail);
    return new PromptDialog({
      edit: whileOpen((prompt, change) => this.#change(prompt, change)),
      give: whileOpen((prompt, text) => this.#mark(prompt, text)),
      giveUp: whileOpen((prompt) => {
        this.#count(prompt, false, missedIfShown(prompt.exercise));
        this.#change(prompt, { phase: "shown", reason: null });
      }),
      play: whileOpen((prompt) => {
        if (prompt.attempt.step === "read") this.#count(prompt, null, []);
        this.#play(prompt);
      }),
      back: whileOpen(({ session, attempt }) => {
        keepPractice(session.id, { attempt: { ...attempt, isOpen: false } });
        this.#hide();
      }),
    });
  }

  #hide() {
    this.#prompt?.dialog.close();
    this.#prompt = null;
  }

  /**
   * @param {OpenPrompt} prompt
   * @param {Partial<Attempt>} change
   */
  #change(prompt, change) {
    const { session, seat, exercise, dialog } = prompt;
    const { view } = session;
    prompt.attempt = { ...prompt.attempt, ...change };
    keepPractice(session.id, { attempt: prompt.attempt });
    dialog.draw({
      attempt: prompt.attempt,
      exercise,
      seat,
      title:
        session.you === null
          ? t("practice.title.named", { name: shortNames(view.seats)[seat] })
          : t("practice.title"),
      picture: vocabularyOf(view.game)?.speech.practice?.picture(exercise.event, view),
    });
  }

  /**
   * @param {OpenPrompt} prompt
   * @param {string} text
   */
  #mark(prompt, text) {
    const { exercise, attempt } = prompt;
    // A choice is a slip from the model, so its reason must not be drawn from another wording.
    const modelOnly = { ...exercise, wordings: exercise.wordings.slice(0, 1) };
    const marking = mark(attempt.step === "choose" ? modelOnly : exercise, text);
    if (marking.verdict === "wrong") this.#count(prompt, false, marking.missed);
    if (marking.verdict === "right") this.#count(prompt, true, []);
    sound(marking.verdict === "right" ? "count" : "release");
    if (marking.verdict === "right" && marking.accents.length === 0) {
      this.#play(prompt);
      toast(t("practice.right"));
      return;
    }
    this.#change(prompt, afterTry(attempt, text, marking));
    prompt.dialog.pointAtFeedback(prompt.attempt);
  }

  /**
   * Only the first try at a ply counts, whatever move it was for and even if that is taken back.
   * @param {OpenPrompt} prompt
   * @param {boolean | null} isRight
   * @param {string[]} missed
   */
  #count({ session, seat, attempt, exercise }, isRight, missed) {
    const { id, step, learner, sentence } = attempt;
    const { view } = session;
    const { answers } = practiceAt(session.id);
    if (answers.some((kept) => kept.id === id && kept.learner === learner)) return;
    const answer = { id, step, is_right: isRight, missed };
    const holder = holdersAt(view, view.ply + 1)[seat].id;
    keepPractice(session.id, {
      answers: [...answers, { ...answer, learner, holder, sentence, at: Date.now() }],
    });
    const used = exercise.entries.filter((entry) => usesWord(exercise, entry)).map((entry) => entry.id);
    const unsent = this.#options.report ? [...learnerCalled(learner).unsent, answer] : [];
    keepLearner(learner, { due: dueAfter(this.#dueWords(learner), answer, used), unsent });
    this.#send(view, seat);
  }

  /**
   * @param {View} view
   * @param {number} seat
   */
  #send(view, seat) {
    const { learner, report } = this.#options;
    if (report) sendAnswers(() => learner(view, seat), report);
  }

  /** @param {OpenPrompt} prompt */
  #play({ session, attempt }) {
    keepPractice(session.id, { attempt: null });
    this.#hide();
    session.play(attempt.moves).catch((error) => refuse(explain(error)));
  }
}
