// The card that asks a question, over the board.

/** @import {Prompt, Reply} from "fildefer/tables" */
/** @import {Child} from "../lib/dom.js" */
import { html, render } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { announce, toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { emblem } from "../ui/seats.js";
import { CONTROLS } from "./answering.js";
import { drawPair, gloss, listenButton } from "./glossary.js";
import { canSpeak, onVoicesChange, speak } from "./voice.js";

/**
 * How far a player has got with a prompt: all that is needed to show it again after a reload or a pause.
 * @typedef {object} Attempt
 * @property {Prompt} prompt
 * @property {number} seat
 * @property {number} given How many answers the player has given in this game.
 * @property {string} terms The step, names and language that it was asked with.
 * @property {string} moves Those that led to its position.
 * @property {boolean} isOpen False once the player has gone back to the board.
 * @property {boolean} isWanted The player asked for it, while waiting.
 * @property {boolean} knowsOfTakeback One had been asked for before the move was chosen.
 * @property {"asking" | "shown" | "right"} phase
 * @property {string[]} misses What was given wrongly.
 * @property {string} typed
 * @property {number[]} laid The tiles taken, in order.
 * @property {Reply | null} reply To the last try.
 * @property {boolean} [hasFailed] The last try could not be marked.
 * @property {"reading" | "read"} [partner] Where no voice speaks French, how far a partner has got.
 */
/**
 * @typedef {object} Setting
 * @property {string | null} name On a shared screen, who is asked.
 * @property {string[]} names By seat.
 * @property {number} goal
 * @property {boolean} isOver
 * @property {boolean} isCalled The player's turn has come while they were answering.
 * @property {(picture: object) => Child} drawMove
 */
/**
 * @typedef {object} PromptListener
 * @property {(change: Partial<Attempt>) => void} edit
 * @property {(given: string | null) => unknown} give Null for a sentence read aloud, or to be shown the answer.
 * @property {() => unknown} goOn
 * @property {() => void} back
 */

/** In pixels. With less, as above a phone's keyboard, the picture and the reminder make way. */
const ROOMY_HEIGHT = 500;
/** In characters. On a small phone, a longer question's choices or tiles leave no room for the picture. */
const LONG_MEANING = 60;
/** How long after a finger lifts its click may come. */
const LATEST_CLICK_MS = 500;

/**
 * What is said about the last try.
 * @param {Attempt} attempt
 */
function describeTry({ phase, reply, hasFailed }) {
  if (hasFailed) return t("practice.failed");
  if (!reply) return "";
  if (phase === "right") return `${t("practice.right")} ${reply.remark}`;
  if (reply.verdict === "unsure") return t("practice.unsure");
  return phase === "shown"
    ? `${reply.remark} ${t("practice.shown")}`
    : t("practice.again", { reason: reply.remark });
}

/**
 * What is asked, with the move or the figures that it is about.
 * @param {Attempt} attempt
 * @param {Setting} setting
 */
function drawQuestion({ prompt, seat, reply, phase }, { drawMove, names }) {
  const { instruction, cue, meaning, facts, picture } = prompt.question;
  const figures = facts.map(({ label, value, seat: whose }) =>
    html("li", whose !== null && [emblem(whose), ` ${names[whose]} ·`], ` ${label} `, html("b", value)),
  );
  const english = meaning || (phase !== "asking" && reply?.meaning);
  return html(
    "div",
    {
      class: ["practice-move", `seat-${seat}`, prompt.key.topic.endsWith("_french") && "is-word"],
      tabindex: -1,
    },
    picture && html("div.practice-picture", { "aria-hidden": true }, drawMove(picture)),
    html(
      "div",
      html("p.practice-ask", { id: "practice-ask" }, instruction),
      html(
        "div",
        { id: "practice-meaning" },
        cue && html("p.practice-cue", { lang: "fr" }, cue),
        figures.length > 0 && html("ul.practice-facts", figures),
        english && html("p.practice-meaning", { lang: "en" }, english),
      ),
    ),
  );
}

/**
 * @param {Reply["model"]} parts
 * @param {string} lang
 */
function drawModel(parts, lang) {
  const sentence = gloss(parts);
  sentence.lang = lang;
  // The meaning is given above, so a keyboard need not stop at each word on its way to the button.
  for (const word of sentence.querySelectorAll("button")) word.tabIndex = -1;
  return html(
    "div.practice-bubble",
    { "data-key": "model" },
    html("p.practice-model", { tabindex: -1 }, sentence),
    lang === "fr" && listenButton(sentence.textContent ?? ""),
  );
}

/** @param {Attempt} attempt */
function drawNote({ prompt: { reminder, key } }) {
  if (key.step === "type" && !key.topic.endsWith("_french"))
    return html("span.practice-reminder", t("practice.kept"));
  if (!reminder) return null;
  return html("span.practice-reminder", `${t("practice.reminder")} `, drawPair(reminder));
}

export class PromptDialog {
  #content = html("div.practice-card");
  /** Below the part that scrolls, so always in sight. */
  #actions = html("div.practice-actions");
  #closing = new AbortController();
  /** What the focus was last placed for. */
  #stage = "";
  #dialog;
  #listener;

  /** @param {PromptListener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#dialog = openDialog({ title: t("practice.title"), body: this.#content, look: "practice" });
    this.#content.parentElement?.after(this.#actions);
    const { signal } = this.#closing;
    this.#dialog.addEventListener("close", listener.back, { signal });
    for (const type of ["resize", "scroll"])
      visualViewport?.addEventListener(type, () => this.#fit(), { signal });
    onVoicesChange(() => listener.edit({}), signal);
    this.#fit();
    this.#ignoreOpeningTap();
  }

  /** A board acts as the finger lifts. That tap's click comes afterwards, and would land on whatever is here. */
  #ignoreOpeningTap() {
    const ending = new AbortController();
    const options = { capture: true, signal: ending.signal };
    /** @param {Event} event */
    const drop = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of ["mousedown", "click"]) this.#dialog.addEventListener(type, drop, options);
    for (const type of ["pointerdown", "keydown"])
      this.#dialog.addEventListener(type, () => ending.abort(), options);
    // A screen reader clicks with neither.
    setTimeout(() => ending.abort(), LATEST_CLICK_MS);
  }

  /** A phone's keyboard covers part of the window without making it smaller. */
  #fit() {
    if (visualViewport?.scale !== 1) return;
    const { height, offsetTop } = visualViewport;
    this.#dialog.style.setProperty("--seen-height", `${height}px`);
    this.#dialog.style.setProperty("--seen-top", `${offsetTop}px`);
    this.#dialog.classList.toggle("is-short", height < ROOMY_HEIGHT);
  }

  /** Closes it without telling the listener. */
  close() {
    this.#closing.abort();
    this.#dialog.close();
  }

  /**
   * @param {Attempt} attempt
   * @param {Setting} setting
   */
  draw(attempt, setting) {
    const { prompt, phase, reply, hasFailed } = attempt;
    const { key, question } = prompt;
    const { name, goal, isCalled } = setting;
    const listener = this.#listener;
    const lang = key.topic === "from_french" && key.step !== "listen" ? "en" : "fr";
    const { controls, given } =
      phase === "asking" && key.step !== "read"
        ? CONTROLS[key.step]({ attempt, lang, drawMove: setting.drawMove, ...listener })
        : { controls: drawModel(reply?.model ?? question.sentence, lang), given: undefined };
    const isWaiting = key.turn.length === 0;
    const waiting = isCalled ? "called" : setting.isOver ? "after" : "waiting";
    const title = t(`practice.title.${isWaiting ? waiting : key.topic === "move" ? "move" : "before"}`);
    const count = goal > 0 && `${Math.min(attempt.given, goal)}/${goal}`;
    this.#dialog.relabel(
      [name && !isWaiting ? t("practice.title.named", { name }) : title, count].filter(Boolean).join(" · "),
    );
    this.#dialog.classList.toggle(
      "has-long-sentence",
      (question.cue + question.meaning).length > LONG_MEANING,
    );
    this.#dialog.classList.toggle("is-called", isCalled);
    Object.assign(this.#dialog.dataset, { step: key.step, phase, seed: key.seed });
    const feedback = describeTry(attempt) || drawNote(attempt);
    render(
      this.#content,
      drawQuestion(attempt, setting),
      controls,
      html("p.practice-feedback", { id: "practice-feedback" }, feedback),
    );
    const forward = { look: "primary", icon: "check", "data-key": "play" };
    const check = () => {
      const answer = given?.().trim();
      return answer ? listener.give(answer) : toast(t("practice.empty"));
    };
    const back = t(isCalled ? "practice.to_move" : isWaiting ? "practice.to_game" : "practice.back");
    render(
      this.#actions,
      button(back, listener.back, { look: "quiet", "data-key": "back" }),
      given &&
        !hasFailed &&
        button(t("practice.show"), () => listener.give(null), { look: "quiet", "data-key": "show" }),
      given && button(t("practice.check"), check, { look: hasFailed ? "" : "primary", "data-key": "check" }),
      phase !== "asking" || hasFailed
        ? button(
            t(prompt.is_last || (hasFailed && !isWaiting) ? "practice.play" : "practice.next"),
            listener.goOn,
            forward,
          )
        : key.step === "read" && button(t("practice.said"), () => listener.give(null), forward),
    );
    const stage = `${key.number} ${key.seed} ${key.step} ${phase}`;
    if (stage === this.#stage) return;
    this.#stage = stage;
    this.#placeFocus();
    if (phase === "asking" && question.spoken && canSpeak()) speak(question.spoken);
  }

  /** Not on a button, which the Enter that led here could press too. */
  #placeFocus() {
    const field = this.#content.querySelector("textarea");
    field?.setSelectionRange(field.value.length, field.value.length);
    const target = field ?? this.#content.querySelector(".practice-model") ?? this.#content.firstElementChild;
    if (target instanceof HTMLElement) target.focus();
  }

  /** Tells a screen reader how a try went, and brings that into sight. */
  pointAtFeedback() {
    const feedback = this.#content.querySelector(".practice-feedback");
    announce(feedback?.textContent ?? "");
    feedback?.scrollIntoView({ block: "nearest" });
  }
}
