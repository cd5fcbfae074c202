// The results of every activity so far, to read or to download.

/** @import {ClassSession} from "../session.js" */
import { request, send } from "../../lib/api.js";
import { button } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { html } from "../../lib/dom.js";
import { gameTitle } from "../../lib/games.js";
import { saveFile } from "../../lib/share.js";
import { number, t } from "../../lib/text.js";
import { dayAndHour, minutesAndSeconds } from "../clock.js";

/** @param {any} entry */
function remarks({ status, by_bot, seconds }) {
  return [
    status !== "finished" && t(`class.status.${status}`),
    by_bot && t("class.bot.playing"),
    seconds !== null && minutesAndSeconds(seconds),
  ].filter(Boolean);
}

/** @param {any} result */
function resultTable({ game, lines }) {
  const columns = ["pupil", ...(game ? ["table"] : []), "rank", "score"];
  const rows = lines.map((/** @type {any} */ entry, /** @type {number} */ index) =>
    html(
      "tr",
      {
        class: [
          entry.rank === 1 && "has-won",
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
      columns.slice(1).map((name) => html("td", null, entry[name] === null ? "–" : number(entry[name]))),
    ),
  );
  const heads = columns.map((name) => html("th", { scope: "col" }, t(`class.csv.${name}`)));
  return html(
    "table",
    { class: "ledger" },
    html("thead", null, html("tr", null, heads)),
    html("tbody", null, rows),
  );
}

/** @param {ClassSession} session */
export async function openResults({ path, token, view }) {
  const { results } = await request("GET", `${path}/results`, { token });
  const download = async () => {
    const sheet = await send("GET", `${path}/results.csv`, { token });
    saveFile(await sheet.blob(), `fildefer-${view.code}.csv`);
  };
  const sections = results
    .reverse()
    .map((/** @type {any} */ result, /** @type {number} */ index) =>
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
