// The results of every activity so far, to read or to download.

/** @import {ClassSession} from "../session.js" */
/** @import {Result, ResultLine} from "../types.js" */
import { request, send } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { html } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { saveFile } from "../../lib/share.js";
import { number, t } from "../../lib/text.js";
import { dayAndHour, minutesAndSeconds } from "../clock.js";

/** @param {ResultLine} line */
function remarks({ status, by_bot, seconds, moves, bot_moves, seat_moves }) {
  return [
    status !== "finished" && t(`class.status.${status}`),
    moves !== seat_moves && t("class.results.share", { count: moves, total: seat_moves }),
    by_bot && t("class.results.bot", { count: bot_moves }),
    seconds !== null && minutesAndSeconds(seconds),
  ].filter(Boolean);
}

/** @param {Result} result */
function resultTable({ game, lines }) {
  /** @type {("table" | "rank" | "score")[]} */
  const columns = game ? ["table", "rank", "score"] : ["rank", "score"];
  const rows = lines.map((entry, index) =>
    html(
      "tr",
      {
        class: [
          entry.rank === 1 && !entry.by_bot && "has-won",
          index > 0 && entry.table !== lines[index - 1].table && "is-apart",
        ],
      },
      html(
        "th",
        { scope: "row" },
        entry.name,
        " ",
        html("small", { class: "muted" }, remarks(entry).join(" · ")),
      ),
      columns.map((name) => html("td", null, entry[name] === null ? "–" : number(entry[name]))),
    ),
  );
  const heads = ["pupil", ...columns].map((name) => html("th", { scope: "col" }, t(`class.csv.${name}`)));
  const table = html(
    "table",
    { class: "ledger" },
    html("thead", null, html("tr", null, heads)),
    html("tbody", null, rows),
  );
  return html("div", { "data-scrolls-sideways": true, tabindex: 0 }, table);
}

/** @param {ClassSession} session */
export async function openResults({ path, token, view }) {
  /** @type {{results: Result[]}} */
  const { results } = await request("GET", `${path}/results`, { token });
  const download = async () => {
    const sheet = await send("GET", `${path}/results.csv`, { token });
    saveFile(await sheet.blob(), `fildefer-${view.code}.csv`);
  };
  const sections = results
    .reverse()
    .map((result, index) =>
      html(
        "details",
        { open: index === 0 },
        html(
          "summary",
          null,
          html("b", null, `${result.number}. ${result.game ? gameTitle(result.game) : t("class.race")}`),
          " ",
          html("small", { class: "muted" }, dayAndHour(result.started_at)),
        ),
        resultTable(result),
      ),
    );
  const body =
    results.length > 0
      ? [button(t("class.results.download"), download, { icon: "download", look: "primary" }), sections]
      : html("p", null, t("class.results.none"));
  openDialog({ title: t("class.results"), body, look: "wide class-results" });
}
