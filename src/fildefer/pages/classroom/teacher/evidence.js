// The class's French on the teacher's page: the step, the hardest words and, on request, each pupil.

/** @import {Lookup} from "../../practice/glossary.js" */
/** @import {Operation, TeacherSession} from "../types.js" */
import { html, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { frenchForm } from "../../practice/form.js";
import { loadWords } from "../../practice/glossary.js";
import { drawUnsure } from "../../practice/report.js";
import { button, segmented } from "../../ui/controls.js";
import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { serverTime } from "../clock.js";
import { startOfDay } from "../due-dates.js";
import { classShelf, ownStepList } from "./steps.js";
import { ledger, shareRight, tallyCells, tallyHeads } from "./tallies.js";

/** Each period, and how many days ago it began. */
const PERIODS = { today: 0, week: 6, all: null };
const WORDS_ON_THE_PAGE = 6;
const WORDS_IN_THE_DIALOG = 12;
const LEAST_PAUSE_MS = 1500;

/** @typedef {Operation<"GET", "evidence">["gives"] & {lookUp: Lookup}} Loaded */

/** Keeps the evidence of one period up to date, with one request at a time. */
class EvidenceFeed {
  /** @type {Loaded | null} */
  evidence = null;
  #isStale = false;
  #isLoading = false;
  #load;
  #signal;

  /**
   * @param {TeacherSession} session
   * @param {keyof typeof PERIODS} period
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(session, period, changed, signal) {
    this.#signal = signal;
    this.#load = async () => {
      const since = PERIODS[period] === null ? 0 : startOfDay(serverTime(), PERIODS[period]);
      const [evidence, lookUp] = await Promise.all([session.get("evidence", { since }, signal), loadWords()]);
      this.evidence = { ...evidence, lookUp };
      changed();
    };
    session.events.addEventListener("answers", () => this.#refresh(), { signal });
    this.#refresh();
  }

  async #refresh() {
    this.#isStale = true;
    if (this.#isLoading) return;
    this.#isLoading = true;
    while (this.#isStale && !this.#signal.aborted) {
      this.#isStale = false;
      const started = performance.now();
      await this.#load().catch(() => {
        this.#isStale = true;
      });
      // A whole year takes the server longer to count, so it is asked for less often.
      const pause = Math.min(Math.max(LEAST_PAUSE_MS, 5 * (performance.now() - started)), 10_000);
      await new Promise((resume) => setTimeout(resume, pause));
    }
    this.#isLoading = false;
  }
}

/**
 * The totals and the hardest words. No pupil is named.
 * @param {Pick<Loaded, "words" | "lookUp"> & {pupils: import("fildefer/french").TallyData[]}} evidence
 * @param {number} most
 */
export function classSummary({ pupils, words, lookUp }, most) {
  /** @param {"sentences" | "marked" | "right"} name */
  const total = (name) => pupils.reduce((sum, tally) => sum + tally[name], 0);
  const [count, marked] = [total("sentences"), total("marked")];
  if (count === 0) return html("p.muted", t("class.practice.nothing"));
  const share = shareRight({ right: total("right"), marked });
  const hardest = words
    .slice(0, most)
    .map(({ word, pupils: missedBy }) =>
      html(
        "li",
        { "data-key": word },
        html("b", { lang: "fr" }, lookUp(word)[0]),
        html(
          "small",
          html("span", { lang: "en" }, lookUp(word)[1]),
          " · ",
          t("class.pupils", { count: missedBy }),
        ),
      ),
    );
  return [
    html("p.class-totals", t(marked ? "class.practice.totals" : "class.practice.read", { count, share })),
    hardest.length > 0 && [
      html("p.caps.muted", t("class.practice.hardest")),
      html("ol.class-words", hardest),
    ],
  ];
}

/**
 * @param {TeacherSession} session
 * @param {Loaded} evidence
 */
function pupilTable(session, { pupils, lookUp }) {
  const rows = session.members.map(({ id, name }) => {
    const tally = pupils.find(({ pupil }) => pupil === id) ?? {
      sentences: 0,
      marked: 0,
      right: 0,
      missed: [],
    };
    const step = ownStepList(session, id, t("class.practice.step_of", { name }));
    return html(
      "tr",
      { "data-key": id },
      html("th", { scope: "row" }, name),
      tallyCells(tally, lookUp),
      html("td", step),
    );
  });
  const [pupil, step] = ["class.csv.pupil", "class.practice.own"].map((key) =>
    html("th", { scope: "col" }, t(key)),
  );
  return ledger([pupil, ...tallyHeads(), step], rows);
}

/**
 * @param {TeacherSession} session
 * @param {Loaded} evidence
 */
function unsureList(session, { unsure }) {
  const title = t("practice.unsure.erase");
  const erase = async () =>
    (await confirmDialog({ title, text: t("practice.unsure.erase.text"), action: title })) &&
    session.post("french/typed/erase");
  const rows = unsure.map((answer) => html("li", answer.name, " · ", drawUnsure(answer)));
  return (
    rows.length > 0 &&
    html(
      "section.stack",
      html("h3.caps.ruled", t("practice.unsure.count", { count: rows.length })),
      html("ul.stack.class-unsure", rows),
      button(title, erase, { icon: "trash", look: "quiet" }),
    )
  );
}

/** @param {TeacherSession} session */
function openEvidence(session) {
  const [periods, summary, table] = [html("div"), html("div.stack"), html("div.stack")];
  let showing = new AbortController();

  /** @param {keyof typeof PERIODS} period */
  function show(period) {
    showing.abort();
    showing = new AbortController();
    const draw = () => {
      const { evidence } = feed;
      render(summary, evidence && classSummary(evidence, WORDS_IN_THE_DIALOG));
      render(table, evidence && [pupilTable(session, evidence), unsureList(session, evidence)]);
    };
    const feed = new EvidenceFeed(session, period, draw, showing.signal);
    session.events.addEventListener("view", () => feed.evidence && draw(), { signal: showing.signal });
    const names = /** @type {(keyof typeof PERIODS)[]} */ (Object.keys(PERIODS));
    const choices = names.map((value) => ({ value, label: t(`class.period.${value}`) }));
    render(periods, segmented(t("class.period"), choices, period, show));
  }

  show("today");
  const body = [periods, summary, table, html("p.help", t("class.practice.no_exam"))];
  const dialog = openDialog({ title: t("class.practice"), body, look: "wide class-results" });
  dialog.addEventListener("close", () => showing.abort());
}

/**
 * The page may be projected, so names come only with a press.
 * @param {TeacherSession} session
 * @param {AbortSignal} signal
 */
export function practicePanel(session, signal) {
  const element = html("section.card.class-practice");
  const feed = new EvidenceFeed(session, "today", update, signal);
  const form = frenchForm(
    session.view.settings.practice,
    (practice) => session.act("settings", { practice }),
    classShelf(session),
  );
  let shown = "";

  function update() {
    const { settings, played } = session.view;
    // Any other change of the class must not undo a choice that is on its way.
    if (JSON.stringify(settings.practice) === shown) form.update();
    else form.update(settings.practice);
    shown = JSON.stringify(settings.practice);
    const today = [
      html("h2.caps.ruled", t("class.practice.today")),
      feed.evidence && classSummary(feed.evidence, WORDS_ON_THE_PAGE),
      button(t("class.practice.each"), () => openEvidence(session), { icon: "eye" }),
    ];
    render(element, form.element, played > 0 && html("div.stack", today));
  }

  return { element, update };
}
