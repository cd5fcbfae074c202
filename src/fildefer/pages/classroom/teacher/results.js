// The results of the class's activities, to read or to download.

/** @import {Room} from "./room.js" */
/** @import {LineView, ResultView} from "fildefer/classrooms" */
/** @import {TeacherSession} from "../types.js" */
/** @import {Lookup} from "../../practice/glossary.js" */
/** @import {TallyData} from "fildefer/french" */
import { send } from "../../lib/api.js";
import { html, render } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { number, t } from "../../lib/text.js";
import { loadWords } from "../../practice/glossary.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { saveFile } from "../../ui/share.js";
import { dayAndHour, minutesAndSeconds, shortDayAndHour } from "../clock.js";
import { ledger, tallyCells, tallyHeads } from "./tallies.js";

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
  const heads = ["pupil", ...columns].map((name) => html("th", { scope: "col" }, t(`class.csv.${name}`)));
  return ledger([...heads, ...(hasPractice ? tallyHeads() : [])], rows);
}

/**
 * The results of the activities from `first` to `last`, oldest first.
 * @param {TeacherSession} session
 * @param {number} first
 * @param {number} last
 * @returns {Promise<ResultView[]>}
 */
export async function fetchResults(session, first, last) {
  return (await session.get("results", { first, last })).results;
}

/** @param {ResultView} result */
function titleOf({ game, due_at }) {
  if (!due_at) return game ? gameTitle(game) : t("class.race");
  return t("class.homework.named", { task: game ? gameTitle(game) : t("class.homework.puzzles") });
}

/** @param {TeacherSession} session */
function downloads({ path, token, view }) {
  const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC");
  /** @param {string} type */
  const download = async (type) => {
    const sheet = await send("GET", `${path}/results.${type}?zone=${zone}`, { token });
    saveFile(await sheet.blob(), `fildefer-${view.code}.${type}`);
  };
  return html(
    "div.row",
    button(t("class.results.workbook"), () => download("xlsx"), {
      icon: "download",
      look: "primary",
    }),
    button(t("class.results.download"), () => download("csv"), { icon: "download" }),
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
    results.push(...(await fetchResults(session, first, last)).reverse());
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

  await readMore();
  const body = results.length + unread > 0 ? [downloads(session), list] : html("p", t("class.results.none"));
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
