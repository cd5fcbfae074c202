// The card that asks for a move's sentence, over the board.

import { html, render } from "../lib/dom.js";
import { list, t } from "../lib/text.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Attempt} from "./attempts.js" */
/** @import {Exercise} from "./prompts.js" */
import { announce } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { CONTROLS } from "./answering.js";
import { seedOf } from "./attempts.js";
import { glossed, listenButton } from "./glossary.js";
import { reminderFor } from "./prompts.js";

/**
 * @typedef {object} Asking
 * @property {Attempt} attempt
 * @property {Exercise} exercise
 * @property {string} title
 * @property {number} seat
 * @property {Child} picture
 */
/**
 * @typedef {object} PromptListener
 * @property {(change: Partial<Attempt>) => void} edit
 * @property {(text: string) => void} give
 * @property {() => void} giveUp The player asks to be shown the sentence.
 * @property {() => void} play
 * @property {() => void} back
 */

/** In pixels. With less, as above a phone's keyboard, the picture and the reminder make way. */
const ROOMY_HEIGHT = 500;
/** In characters. On a small phone, three of these or their tiles leave no room for the picture. */
const LONG_SENTENCE = 85;
/** How long after a finger lifts its click may come. */
const LATEST_CLICK_MS = 500;

/**
 * What is said about the last try.
 * @param {Attempt} attempt
 */
function feedbackOn({ phase, reason, accents, misses }) {
  if (phase === "right") {
    const words = list(accents.map((word) => word.replace("'", "’")));
    return t("practice.right.accents", { count: accents.length, words });
  }
  const why = reason ? t(`practice.reason.${reason.kind}`, reason.params) : "";
  if (phase === "shown") return `${why} ${t("practice.shown")}`.trim();
  return why && misses.length > 0 ? t("practice.again", { reason: why }) : why;
}

export class PromptDialog {
  #content = html("div", { class: "practice-card" });
  /** Below the part that scrolls, so always in sight. */
  #actions = html("div", { class: "practice-actions" });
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

  /** @param {Asking} asking */
  draw({ attempt, exercise, title, seat, picture }) {
    const { step, phase } = attempt;
    const listener = this.#listener;
    const isAsking = phase === "asking" && step !== "read";
    const { controls, given } = isAsking
      ? CONTROLS[step]({ attempt, exercise, ...listener })
      : { controls: modelBubble(exercise), given: undefined };
    const reminder = reminderFor(exercise, seedOf(attempt), attempt.due);
    const forward = isAsking
      ? given &&
        button(t("practice.check"), () => listener.give(given()), { look: "primary", "data-key": "check" })
      : button(t(step === "read" ? "practice.said" : "practice.play"), listener.play, {
          look: "primary",
          icon: "check",
          "data-key": "play",
        });
    this.#dialog.relabel(title);
    this.#dialog.classList.toggle("has-long-sentence", attempt.sentence.length > LONG_SENTENCE);
    Object.assign(this.#dialog.dataset, { step, phase });
    render(
      this.#content,
      html(
        "div",
        { class: ["practice-move", `seat-${seat}`], tabindex: -1 },
        html("div", { class: "practice-picture", "aria-hidden": true }, picture),
        html(
          "div",
          null,
          html("p", { class: "caps", id: "practice-ask" }, t(`practice.ask.${isAsking ? step : "read"}`)),
          html("p", { class: "practice-meaning", id: "practice-meaning", lang: "en" }, exercise.meaning),
        ),
      ),
      controls,
      html(
        "p",
        { class: "practice-feedback", id: "practice-feedback" },
        feedbackOn(attempt) ||
          (reminder &&
            html(
              "span",
              { class: "practice-reminder" },
              `${t("practice.reminder")} `,
              html("b", { lang: "fr" }, reminder.french),
              " = ",
              html("span", { lang: "en" }, reminder.english),
            )),
      ),
    );
    render(
      this.#actions,
      button(t("practice.back"), listener.back, { look: "quiet", "data-key": "back" }),
      given && button(t("practice.show"), listener.giveUp, { look: "quiet", "data-key": "show" }),
      forward,
    );
    this.#placeFocus(`${step} ${phase}`);
  }

  /**
   * Not on a button, which the Enter that led here could press too.
   * @param {string} stage
   */
  #placeFocus(stage) {
    if (stage === this.#stage) return;
    this.#stage = stage;
    const field = this.#content.querySelector("textarea");
    field?.setSelectionRange(field.value.length, field.value.length);
    const target = field ?? this.#content.querySelector(".practice-model") ?? this.#content.firstElementChild;
    if (target instanceof HTMLElement) target.focus();
  }

  /**
   * Tells a screen reader how a try went, and brings that into sight.
   * @param {Attempt} attempt
   */
  pointAtFeedback(attempt) {
    announce(feedbackOn(attempt));
    this.#content.querySelector(".practice-feedback")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Exercise} exercise */
function modelBubble({ wordings: [model], entries }) {
  const sentence = glossed(model, entries);
  // The meaning is given above, so a keyboard need not stop at each word on its way to the button.
  for (const word of sentence.querySelectorAll("button")) word.tabIndex = -1;
  return html(
    "div",
    { class: "practice-bubble", "data-key": "model" },
    html("p", { class: "practice-model", tabindex: -1 }, sentence),
    listenButton(model),
  );
}
