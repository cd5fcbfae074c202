// A puzzle's dialogs: choosing another, passing this one on, and the scores to beat that links have brought.

import { request } from "../../../pages/lib/api.js";
import { html, render } from "../../../pages/lib/dom.js";
import { load, save } from "../../../pages/lib/storage.js";
import { language, t } from "../../../pages/lib/text.js";
import { button, fieldGroup, fold, guard, ledger } from "../../../pages/ui/controls.js";
import { openDialog } from "../../../pages/ui/dialog.js";
import { nameInput, ownName, rememberName } from "../../../pages/ui/seats.js";
import { linkTo, linkWays, linkWith, shareField, shareText } from "../../../pages/ui/share.js";
import { attemptAt, dayName, MAX_STARS, nextInSeries, stars, streak, totalStars } from "./progress.js";

/** @import {Entry, Score} from "fildefer/pin" */

const A_PAGE = 20;

/** @param {string | number} id */
export function addressOf(id) {
  return `#/pin/puzzles/${id}`;
}

/** @param {string} id Such as "2026-12-25". @param {Intl.DateTimeFormatOptions} format */
function dayInWords(id, format) {
  const words = new Date(id).toLocaleDateString(language() === "en" ? "en-GB" : language(), {
    ...format,
    timeZone: "UTC",
  });
  return language() === "fr" && format.month ? words.replace(/^1\b/, "1er") : words;
}

/** @param {string} id */
export function titleOf(id) {
  if (!id.includes("-")) return t("pin.puzzles.number", { number: id });
  return t("pin.puzzles.day", { day: dayInWords(id, { day: "numeric", month: "long" }) });
}

/** @param {string} current */
export function openPicker(current) {
  /** @type {(id: string, ...lines: string[]) => HTMLElement} */
  const tile = (id, ...lines) => {
    const link = html(
      "a",
      {
        href: addressOf(id),
        class: "button",
        "aria-current": id === current && "page",
        onclick: () => dialog.close(),
      },
      lines.map((line) => [html("span", line), " "]),
      stars(attemptAt(id).stars),
    );
    return html("li", link);
  };
  const days = Array.from({ length: 5 }, (_, index) => dayName(4 - index));
  const tiles = (/** @type {HTMLElement[]} */ items) => html("ul.pin-picker", items);
  const series = html("div.stack");
  const turnTo = (/** @type {number} */ page) => {
    const numbers = Array.from({ length: A_PAGE }, (_, index) => String(page * A_PAGE + index + 1));
    /** @type {(name: string, icon: string, to: number) => HTMLElement} */
    const arrow = (name, icon, to) =>
      button(t(`pin.puzzles.${name}`), () => to >= 0 && turnTo(to), {
        icon,
        look: "quiet icon-only",
        "aria-disabled": to < 0,
        "data-repeats": true,
      });
    const head = [
      html("h3.grow", t("pin.puzzles.series")),
      arrow("earlier", "back", page - 1),
      arrow("later", "next", page + 1),
    ];
    render(series, html("div.row", head), tiles(numbers.map((id) => tile(id, id))));
  };
  turnTo(Math.floor(((/^\d+$/.test(current) ? Number(current) : nextInSeries()) - 1) / A_PAGE));
  const dialog = openDialog({
    title: t("pin.puzzles.title"),
    body: [
      html(
        "p.muted",
        totalStars() > 0 && t("pin.puzzles.tally", { count: totalStars() }),
        " ",
        streak() > 0 ? t("pin.puzzles.streak_long", { count: streak() }) : t("pin.puzzles.no_streak"),
      ),
      html("h3", t("pin.puzzles.daily")),
      tiles(
        days.map((id) => tile(id, dayInWords(id, { weekday: "short" }), dayInWords(id, { day: "numeric" }))),
      ),
      series,
    ],
  });
}

/** The stars and the streak. It has no score, since that would tell how much can be won.
 * @param {string} id */
function resultLine(id) {
  const { stars } = attemptAt(id);
  const days = id === dayName() ? streak() : 0;
  const parts = [t("game.pin.name"), titleOf(id), "★".repeat(stars).padEnd(MAX_STARS, "☆")];
  return [...parts, ...(days > 1 ? [t("pin.puzzles.streak", { count: days })] : [])].join(" · ");
}

/** @param {string} id @param {string} title */
export function openSharing(id, title) {
  const link = linkTo(addressOf(id));
  const line = resultLine(id);
  const result = attemptAt(id).stars > 0 && [
    html("p.pin-shared-line.centred.aside-note", line),
    button(t("pin.puzzles.share_result"), () => shareText(line, link), { icon: "share", look: "primary" }),
  ];
  openDialog({
    title: t("pin.puzzles.share"),
    body: [result, html("p", t("pin.puzzles.share_text")), shareField(title, link)],
  });
}

/** @typedef {Omit<Score, "name">} Tried */

/** The highest first. @param {string} id @returns {Score[]} */
export function scoresAt(id) {
  return load(`pin.challenge.${id}`, []);
}

/** Ranks and stores a puzzle's scores. @param {string} id @param {Entry[]} all */
async function gather(id, all) {
  const entries = all.map(({ name, string, is_helped }) => ({ name, string, is_helped }));
  const challenge = await request("POST ui/pin/puzzles/{name}/challenge", { name: id, entries });
  save(`pin.challenge.${id}`, challenge.scores);
  return challenge;
}

/** Adds a link's scores to those already here, and gives its puzzle. @param {string} code @param {AbortSignal} signal */
export async function receiveChallenge(code, signal) {
  const { puzzle, scores } = await request("POST ui/pin/challenge", { code }, { signal });
  await gather(puzzle.id, [...scoresAt(puzzle.id), ...scores]);
  return puzzle;
}

/** @param {Score[]} scores @param {((score: Score) => unknown) | null} show */
function scoreTable(scores, show) {
  const rows = scores.map((each) => [
    [each.name, " ", each.is_helped && html("small.muted", t("pin.challenge.helped"))],
    html("b", each.score),
    show && button(t("pin.challenge.see", each), () => show(each), { icon: "eye", look: "quiet icon-only" }),
  ]);
  return rows.length > 0 && ledger({ rows });
}

/** The scores so far. Once a string is confirmed, their strings can be seen, and it can be sent on with them.
 * @param {string} id @param {Tried | null} tried @param {(score: Score) => unknown} show */
export function openChallenge(id, tried, show) {
  // Each name that is tried is added to these, so that a corrected one leaves nothing behind.
  const earlier = scoresAt(id);
  const list = html("div.pin-scores.scrolls");
  const ways = html("div.stack");
  const see = (/** @type {Score} */ other) => {
    dialog.close();
    return show(other);
  };
  const add = () => html("button.button.primary", { type: "submit" }, t("pin.challenge.add"));
  const input = nameInput(ownName(), {
    required: true,
    "aria-label": t("common.your_name"),
    oninput: () => render(ways, add()),
  });
  // The link is made before the press that sends it, since a phone only shares straight after a tap.
  const submit = guard(async () => {
    const name = input.value;
    if (!tried) return;
    const { code, scores } = await gather(id, [...earlier, { ...tried, name }]);
    if (name !== input.value) return;
    if (!ownName()) rememberName(name);
    const send = () => shareText(t("pin.challenge.message", scores[0]), linkWith(code));
    render(list, scoreTable(scores, see));
    render(
      ways,
      button(t("pin.challenge.send"), send, { icon: "share", look: "primary" }),
      fold(t("common.more"), html("div.stack", linkWays(code, `fildefer-pin-${id}`))),
    );
  });
  const form = html("form.stack", { onsubmit: submit }, fieldGroup(t("common.your_name"), input), ways);
  render(list, scoreTable(earlier, tried && see));
  render(ways, add());
  const help = html("p.help", t(tried ? "pin.challenge.text" : "pin.challenge.hidden"));
  const dialog = openDialog({ title: t("pin.challenge.title"), body: [list, tried && form, help] });
  if (ownName()) submit();
}
