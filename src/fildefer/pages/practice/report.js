// Each player's report on the French of one game, to read, print or save.

/** @import {Report} from "fildefer/tables" */
/** @import {Lookup} from "./glossary.js" */
/** @import {Session} from "../table/session.js" */
import { request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { gameTitle, loadStyles } from "../lib/games.js";
import { keysOf } from "../lib/keyring.js";
import { language, list, number, t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { printAlone } from "../ui/paper.js";
import { seatName } from "../ui/seats.js";
import { saveFile } from "../ui/share.js";
import { drawPair, loadWords } from "./glossary.js";
import { loadOlderAnswers } from "./stored.js";

/** @typedef {{name: string, sheet: () => HTMLElement}} NamedSheet */

/** A saved file stands alone, without our style sheets. */
const FILE_STYLE = `body { max-width: 40rem; margin: 2rem auto; padding: 0 1rem; font: 1.1rem/1.4 Georgia, serif }
section + section { margin-top: 3rem; break-before: page } h3 { border-bottom: 3px double; font-size: 1.6rem }
th { padding-right: 2rem; text-align: left }`;

/**
 * What a player typed, above our own sentence.
 * @param {{typed: string, model: string}} answer
 */
export function drawUnsure({ typed, model }) {
  return [
    html("b", { lang: "fr" }, typed),
    html("br"),
    html("small", t("practice.ours"), " ", html("span", { lang: "fr" }, model)),
  ];
}

/**
 * @param {string} game
 * @param {string} name
 * @param {Report} report
 * @param {Lookup} lookUp
 */
function drawSheet(game, name, { tally, steps, at, to_revise, unsure }, lookUp) {
  const { sentences, marked, right, missed } = tally;
  const percent = Math.round((100 * right) / marked);
  const figures = {
    steps: list(steps.map((step) => t(`practice.step.${step}`))),
    sentences: number(sentences),
    right:
      marked > 0 ? t("practice.report.share", { right, marked, percent }) : t("practice.report.unmarked"),
  };
  const rows = Object.entries(figures).map(([key, figure]) =>
    html("tr", html("th", { scope: "row" }, t(`practice.report.${key}`)), html("td", figure)),
  );
  const lists = {
    missed: missed.map(([key, times]) => html("li", drawPair(lookUp(key)), times > 1 && ` (×${times})`)),
    to_revise: to_revise.map((sentence) => html("li", { lang: "fr" }, sentence)),
    unsure: unsure.map((answer) => html("li", drawUnsure(answer))),
  };
  const day = new Date(1000 * at).toLocaleDateString(language(), { dateStyle: "long" });
  return html(
    "section.stack.practice-sheet",
    html("h3", name),
    html("p.help", [t("practice.report"), gameTitle(game), day].join(" · ")),
    html("table.ledger", html("tbody", rows)),
    Object.entries(lists).map(
      ([key, items]) =>
        items.length > 0 && [html("h4.caps.ruled", t(`practice.report.${key}`)), html("ul", items)],
    ),
    html("p.help", t("practice.report.note")),
  );
}

/** @param {NamedSheet[]} reports */
function saveReports(reports) {
  const names = reports.map(({ name }) => name);
  const title = html("title", `${t("practice.report")} · ${list(names)}`);
  const sheets = reports.map(({ sheet }) => sheet().outerHTML).join("\n");
  const page = `<!doctype html>\n<html lang="${language()}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width">${title.outerHTML}<style>${FILE_STYLE}</style>\n${sheets}\n`;
  const whose = names.length === 1 ? names[0].match(/[\p{L}\p{M}\p{N}]+/gu) : null;
  const day = new Date().toLocaleDateString("sv");
  saveFile(new Blob([page], { type: "text/html" }), `${["fildefer", ...(whose ?? []), day].join("-")}.html`);
}

/** @param {Session} session */
export async function openReport({ id, view }) {
  const { tokens, owner } = keysOf(id);
  const asked = { table_id: id, tokens: Object.values(tokens), older: loadOlderAnswers(id) };
  const [found, lookUp] = await Promise.all([
    request("POST ui/tables/{table_id}/french/reports", asked, { token: owner }),
    loadWords(),
    loadStyles(["styles/paper.css"]),
  ]);
  const reports = found.reports.flatMap((report) => {
    const holder = view.holders.findLast(({ id }) => id === report.holder);
    const name = holder && seatName({ ...holder, is_stand_in: false }, holder.seat);
    return name ? { name, sheet: () => drawSheet(view.game, name, report, lookUp) } : [];
  });
  /** @param {NamedSheet[]} some */
  const actions = (some) => {
    const all = some.length > 1 ? "_all" : "";
    return html(
      "div.row.actions",
      { role: "group", "aria-label": list(some.map(({ name }) => name)) },
      button(t(`practice.report.save${all}`), () => saveReports(some), { icon: "download" }),
      button(t(`practice.report.print${all}`), () => printAlone(some.map(({ sheet }) => sheet())), {
        icon: "print",
      }),
    );
  };
  const cards = reports.map((report) => html("div.card.stack", report.sheet(), actions([report])));
  const body = [reports.length > 1 && actions(reports), cards];
  openDialog({ title: t("practice.report"), body, look: "wide" });
}
