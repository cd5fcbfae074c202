// A table that is pasted or opened. It is shown as a grid whose columns and rows the person picks, with the result beside it.

/** @import {Grid, Picks, Separator} from "fildefer/core" */
/** @import {Child} from "../lib/dom.js" */
import { request } from "../lib/api.js";
import { html, keep, render } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";
import { explain, t } from "../lib/text.js";
import { field, fileButton, select } from "./controls.js";

const TYPING_PAUSE_MS = 300;

/**
 * @template {Grid} Reading
 * @typedef {object} PasteOptions
 * @property {string} label
 * @property {string} help
 * @property {{value: string, label: string}[]} roles What a column can hold.
 * @property {(asked: {text: string, separator?: Separator, picks?: Picks}) => Promise<Reading>} read
 * @property {(reading: Reading) => Child} result What the picks give, with the button that takes it.
 * @property {string} [text] To begin with.
 */

/**
 * @param {Grid} grid
 * @param {{value: string, label: string}[]} roles
 * @param {(change: Partial<Picks>) => void} pick
 */
function drawGrid({ rows, picks }, roles, pick) {
  const choices = [{ value: "", label: t("paste.unused") }, ...roles];
  const unticked = new Set(picks.unticked);
  const heads = picks.roles.map((role, column) => {
    /** @param {string} chosen */
    const choose = (chosen) => pick({ roles: picks.roles.with(column, chosen) });
    const list = select(choices, role, choose, { "aria-label": t("paste.column", { number: column + 1 }) });
    return html("th", { scope: "col", class: role ? "is-used" : null }, list);
  });
  const lines = rows.map((cells, row) => {
    const toggle = () => {
      if (!unticked.delete(row)) unticked.add(row);
      pick({ unticked: [...unticked] });
    };
    const label = t("paste.row", { number: row + 1 });
    const box = html("input", {
      type: "checkbox",
      checked: !unticked.has(row),
      "aria-label": label,
      onchange: toggle,
    });
    return html(
      "tr",
      { class: unticked.has(row) ? "is-unticked" : null },
      html("td", html("label", box)),
      picks.roles.map((role, column) => html("td", { class: role ? "is-used" : null }, cells[column])),
    );
  });
  const head = html("thead", html("tr", html("td"), heads));
  return html(
    "div.paste-grid",
    { "data-scrolls-sideways": true, tabindex: 0 },
    html("table", head, html("tbody", lines)),
  );
}

/**
 * @template {Grid} Reading
 * @param {PasteOptions<Reading>} options
 */
export async function pasteTable({ label, help, roles, read, result, text = "" }) {
  await loadStyles(["ui/paste-table.css"]);
  const outcome = html("div.paste-outcome");
  const box = html("textarea", { name: "pasted", rows: 4, spellcheck: "false", oninput: readSoon }, text);
  let asked = 0;
  let timer = 0;

  /** What is on show is out of date, so it cannot be taken, and an answer on its way is dropped. */
  function markStale() {
    clearTimeout(timer);
    outcome.querySelector(".paste-result")?.setAttribute("inert", "");
    return ++asked;
  }

  function readSoon() {
    markStale();
    timer = setTimeout(update, TYPING_PAUSE_MS);
  }

  /** @param {{separator?: Separator, picks?: Picks}} [chosen] */
  async function update(chosen = {}) {
    const number = markStale();
    const shown = await (box.value.trim()
      ? read({ text: box.value, ...chosen })
      : Promise.resolve(null)
    ).then(
      (reading) => reading && draw(reading),
      (error) => html("p.aside-note", { role: "alert" }, explain(error)),
    );
    if (number === asked) render(outcome, shown);
  }

  /** @param {Reading} reading */
  function draw(reading) {
    const { picks, separators, is_sure } = reading;
    const cuts = separators.map((value) => ({ value, label: t(`paste.separator.${value}`) }));
    // Changed in place, so that a second tap builds on the first before its answer has come.
    const grid = drawGrid(reading, roles, (change) => update({ picks: Object.assign(picks, change) }));
    return [
      html(
        "details.fold.paste-picks",
        { open: !is_sure, "data-key": `picks ${is_sure}` },
        html("summary", t(is_sure ? "paste.show" : "paste.check")),
        grid,
        cuts.length > 1 &&
          field(
            t("paste.separator"),
            select(cuts, picks.separator, (separator) => update({ separator })),
          ),
      ),
      html("div.stack.paste-result", { "data-key": "result" }, result(reading)),
    ];
  }

  /** @param {File} file */
  async function open(file) {
    box.value = (await request("POST ui/text", { file })).text;
    await update();
  }

  update();
  const opener = html("div", fileButton(t("paste.open"), open, { name: "table", look: "quiet" }));
  return keep(html("div.stack.paste-table", field(label, box, help), opener, outcome));
}
