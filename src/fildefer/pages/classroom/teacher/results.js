// The results of a class's activities and its pupils' French, to read or to download.

import { send } from "../../lib/api.js";
import { html, render } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { number, t } from "../../lib/text.js";
import { loadWords } from "../../practice/glossary.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { saveFile } from "../../ui/share.js";
import { dayAndHour, minutesAndSeconds, shortDayAndHour } from "../clock.js";
import { homeworkTitle } from "../parts.js";

/** @import {LineView, ResultView} from "fildefer/classrooms" */
/** @import {HardWord, TallyData} from "fildefer/french" */
/** @import {TeacherSession} from "../session.js" */
/** @import {Room} from "./room.js" */
/** @import {Lookup} from "../../practice/glossary.js" */

const ACTIVITIES_AT_ONCE = 10;

/** @param {LineView} line */
function remarks({ status, by_bot, seconds, moves, bot_moves, seat_moves, done_at }) {
  return [
    status !== "finished" && t(`class.status.${status}`),
    done_at !== null && shortDayAndHour(done_at),
    moves !== seat_moves && t("class.results.share", { count: moves, total: seat_moves }),
    by_bot && t("class.results.bot", { count: bot_moves }),
    seconds !== null && minutesAndSeconds(seconds),
  ].filter(Boolean);
}

/**
 * @param {ResultView} result
 * @param {Lookup} [french] Left out on the projector, whose lines have none.
 */
export function resultTable({ game, lines, due_at }, french) {
  /** @type {("table" | "rank" | "score")[]} */
  const columns = due_at ? ["score"] : game ? ["table", "rank", "score"] : ["rank", "score"];
  const hasPractice = french && lines.some((line) => line.practice?.sentences > 0);
  const rows = lines.map((entry, index) =>
    html(
      "tr",
      {
        class: [
          entry.rank === 1 && !entry.by_bot && !due_at && "has-won",
          index > 0 && entry.table !== lines[index - 1].table && "is-apart",
        ],
        "data-status": entry.status,
      },
      html("th", { scope: "row" }, entry.name, " ", html("small.muted", remarks(entry).join(" · "))),
      columns.map((name) => html("td", entry[name] === null ? "–" : number(entry[name]))),
      hasPractice && tallyCells(/** @type {TallyData} */ (entry.practice), french),
    ),
  );
  return wideLedger(["pupil", ...columns, ...(hasPractice ? TALLY_COLUMNS : [])], rows);
}

/** @param {ResultView} result */
function titleOf(result) {
  if (result.due_at) return t("class.homework.named", { task: homeworkTitle(result) });
  return result.game ? gameTitle(result.game) : t("class.race");
}

/** @param {(kind: "csv" | "xlsx", zone: string) => unknown} save */
export function exportButtons(save) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  return html(
    "div.row",
    button(t("class.results.workbook"), () => save("xlsx", zone), { icon: "download", look: "primary" }),
    button(t("class.results.download"), () => save("csv", zone), { icon: "download" }),
  );
}

/** @param {TeacherSession} session */
export async function openResults(session) {
  const french = await loadWords();
  const list = html("div");
  /** @type {ResultView[]} The latest first. */
  const results = [];
  let unread = session.view.played;

  async function readMore() {
    const last = unread;
    const first = Math.max(1, last - ACTIVITIES_AT_ONCE + 1);
    results.push(...(await session.get("results", { first, last })).results.reverse());
    unread = first - 1;
    const sections = results.map((result, index) => {
      const date = result.due_at
        ? t("class.homework.due", { date: dayAndHour(result.due_at) })
        : dayAndHour(result.started_at);
      const title = html("b", `${result.number}. ${titleOf(result)}`);
      const summary = html("summary", title, " ", html("small.muted", date));
      return html("details", { open: index === 0 }, summary, resultTable(result, french));
    });
    render(list, sections, unread > 0 && button(t("class.results.earlier"), readMore, { look: "quiet" }));
  }

  const downloads = exportButtons(async (kind, zone) => {
    const { path, token, view } = session;
    const sheet = await send("GET", `${path}/results.${kind}?zone=${encodeURIComponent(zone)}`, { token });
    saveFile(await sheet.blob(), `fildefer-${view.code}.${kind}`);
  });
  await readMore();
  const body = results.length + unread > 0 ? [downloads, list] : html("p", t("class.results.none"));
  openDialog({ title: t("class.results"), body, look: "wide class-results" });
}

/**
 * For the projector: the scores of the activity that has just ended.
 * @param {Room} session
 */
export async function openScores(session) {
  const body = (await session.get("scores")).results.map((result) => resultTable(result));
  openDialog({ title: t("class.results"), body, look: "wide class-results" });
}

// How French is shown: how many answers, the share right first time, and the words missed.

const MOST_WORDS_IN_A_CELL = 6;
export const TALLY_COLUMNS = ["sentences", "right", "missed"];

/** @param {{right: number, marked: number}} tally */
function shareRight({ right, marked }) {
  return marked > 0 ? t("class.percent", { count: Math.round((100 * right) / marked) }) : "–";
}

/**
 * @param {TallyData} tally
 * @param {Lookup} lookUp
 */
export function tallyCells(tally, lookUp) {
  const words = tally.missed.map(([word, count]) => lookUp(word)[0] + (count > 1 ? `\u00a0(${count})` : ""));
  const shown = words.slice(0, MOST_WORDS_IN_A_CELL).join(", ");
  const isPartlyMarked = tally.marked > 0 && tally.marked < tally.sentences;
  const more = words.length - MOST_WORDS_IN_A_CELL;
  return [
    html(
      "td",
      number(tally.sentences),
      isPartlyMarked && html("small.muted", t("class.practice.marked", { count: tally.marked })),
    ),
    html("td", shareRight(tally)),
    html(
      "td",
      { "data-column": "missed" },
      html("span", { lang: "fr" }, shown),
      more > 0 && ` ${t("class.practice.more", { count: more })}`,
    ),
  ];
}

/**
 * A table that scrolls sideways on a phone.
 * @param {string[]} columns As the exports name them.
 * @param {HTMLElement[]} rows
 * @param {string} [last] The heading of one more.
 */
export function wideLedger(columns, rows, last) {
  const heads = columns.map((name) =>
    html(
      "th",
      { scope: "col", "data-column": name },
      t(name === "sentences" ? "class.practice.answers" : `class.csv.${name}`),
    ),
  );
  const head = html("thead", html("tr", heads, last && html("th", { scope: "col" }, last)));
  return html(
    "div",
    { "data-scrolls-sideways": true, tabindex: 0 },
    html("table.ledger", head, html("tbody", rows)),
  );
}

/**
 * The totals and the hardest words. No pupil is named.
 * @param {{pupils: TallyData[], words: HardWord[], lookUp: Lookup}} evidence
 * @param {number} most
 */
export function classSummary({ pupils, words, lookUp }, most) {
  /** @param {"sentences" | "marked" | "right"} name */
  const total = (name) => pupils.reduce((sum, tally) => sum + tally[name], 0);
  const [count, marked] = [total("sentences"), total("marked")];
  if (count === 0) return html("p.muted", t("class.practice.nothing"));
  const share = shareRight({ right: total("right"), marked });
  const hardest = words.slice(0, most).map(({ word, pupils: count }) => {
    const [french, meaning] = lookUp(word);
    const about = html("small", html("span", { lang: "en" }, meaning), " · ", t("class.pupils", { count }));
    return html("li", { "data-key": word }, html("b", { lang: "fr" }, french), about);
  });
  return [
    html("p.class-totals", t(marked ? "class.practice.totals" : "class.practice.read", { count, share })),
    hardest.length > 0 && [
      html("p.caps.muted", t("class.practice.hardest")),
      html("ol.row.class-words", hardest),
    ],
  ];
}
