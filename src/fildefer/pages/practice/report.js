// Each player's report on the French of one game, to read, print or save.

import { html } from "../lib/dom.js";
import { gameTitle, loadStyles } from "../lib/games.js";
import { language, list, number, t } from "../lib/text.js";
/** @import {View} from "../lib/types.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Entry} from "./glossary.js" */
/** @import {KeptAnswer} from "./stored.js" */
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatName } from "../ui/names.js";
import { saveFile } from "../ui/share.js";
import { totalsOf } from "./attempts.js";
import { loadGlossary } from "./glossary.js";
import { practiceAt } from "./stored.js";

/** @typedef {{name: string, sheet: () => HTMLElement}} Report */

/** A saved file stands alone, without our style sheets. */
const FILE_STYLE = `body { max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.4 Georgia, serif }
section + section { margin-top: 3rem; break-before: page } h3 { border-bottom: 3px double; font-size: 1.6rem }
dl > div { display: flex; justify-content: space-between; border-bottom: 1px solid #ccc } dd { font-weight: bold }`;

/**
 * @param {string} title
 * @param {HTMLElement[]} items
 */
function titledList(title, items) {
  return items.length > 0 && [html("h4", { class: "caps" }, title), html("ul", null, items)];
}

/**
 * @param {View} view
 * @param {string} name
 * @param {KeptAnswer[]} answers
 * @param {Entry[]} entries
 */
function sheet({ game }, name, answers, entries) {
  const { sentences, marked, right, missed } = totalsOf(answers);
  const percent = Math.round((100 * right) / marked);
  const steps = [...new Set(answers.map(({ step }) => t(`practice.step.${step}`)))];
  const figures = {
    steps: list(steps),
    sentences: number(sentences),
    right:
      marked > 0 ? t("practice.report.share", { right, marked, percent }) : t("practice.report.unmarked"),
  };
  const words = missed.flatMap(([id, times]) => {
    const entry = entries.find((each) => each.id === id);
    if (!entry) return [];
    const [french, english] = [
      html("b", { lang: "fr" }, entry.french),
      html("span", { lang: "en" }, entry.english),
    ];
    return html("li", null, french, " = ", english, times > 1 && ` (×${times})`);
  });
  const toRevise = new Set(
    answers.filter((answer) => answer.is_right === false).map(({ sentence }) => sentence),
  );
  const day = new Date(answers[answers.length - 1].at).toLocaleDateString(language(), { dateStyle: "long" });
  return html(
    "section",
    { class: "practice-sheet" },
    html("h3", null, name),
    html("p", { class: "help" }, [t("practice.report"), gameTitle(game), day].join(" · ")),
    html(
      "dl",
      null,
      Object.entries(figures).map(([key, figure]) =>
        html("div", null, html("dt", null, t(`practice.report.${key}`)), html("dd", null, figure)),
      ),
    ),
    titledList(t("practice.report.missed"), words),
    titledList(
      t("practice.report.to_revise"),
      [...toRevise].map((sentence) => html("li", { lang: "fr" }, sentence)),
    ),
    html("p", { class: "help" }, t("practice.report.note")),
  );
}

/**
 * The style sheet prints only this element while it is on the page, and never shows it on the screen.
 * @param {Report[]} reports
 */
function printReports(reports) {
  document.querySelector(".practice-printout")?.remove();
  document.body.append(
    html(
      "div",
      { class: "practice-printout" },
      reports.map(({ sheet }) => sheet()),
    ),
  );
  print();
}

/** @param {Report[]} reports */
function saveReports(reports) {
  const names = reports.map(({ name }) => name);
  const title = html("title", null, `${t("practice.report")} · ${list(names)}`);
  const sheets = reports.map(({ sheet }) => sheet().outerHTML).join("\n");
  const page = `<!doctype html>\n<html lang="${language()}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">${title.outerHTML}<style>${FILE_STYLE}</style>\n${sheets}\n`;
  const whose = names.length === 1 ? names[0].match(/[\p{L}\p{M}\p{N}]+/gu) : null;
  const day = new Date().toLocaleDateString("sv");
  saveFile(new Blob([page], { type: "text/html" }), `${["fildefer", ...(whose ?? []), day].join("-")}.html`);
}

/** @param {Session} session */
export async function openReport({ id, view }) {
  const [{ entries }] = await Promise.all([loadGlossary(view.game), loadStyles(["practice/report.css"])]);
  const { answers } = practiceAt(id);
  const holders = new Map(view.holders.map((holder) => [holder.id, holder]));
  /** @type {Report[]} */
  const reports = [...holders.values()].flatMap((holder) => {
    const own = answers.filter((answer) => answer.holder === holder.id);
    const name = seatName({ ...holder, is_stand_in: false }, holder.seat);
    return own.length > 0 ? { name, sheet: () => sheet(view, name, own, entries) } : [];
  });
  /** @param {Report[]} some */
  const actions = (some) => {
    const all = some.length > 1 ? "_all" : "";
    return html(
      "div",
      { class: "row actions", role: "group", "aria-label": list(some.map(({ name }) => name)) },
      button(t(`practice.report.save${all}`), () => saveReports(some), { icon: "download" }),
      button(t(`practice.report.print${all}`), () => printReports(some), { icon: "print" }),
    );
  };
  const cards = reports.map((report) =>
    html("div", { class: "card stack" }, report.sheet(), actions([report])),
  );
  const body = [reports.length > 1 && actions(reports), cards];
  const dialog = openDialog({ title: t("practice.report"), body, look: "wide" });
  // A phone's browser is still printing when print() returns, so the printout stays until then.
  dialog.addEventListener("close", () => document.querySelector(".practice-printout")?.remove());
}
