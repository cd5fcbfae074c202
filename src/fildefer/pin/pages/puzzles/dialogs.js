// A puzzle's dialogs: choosing another, and passing this one on.

import { html, render } from "../../../pages/lib/dom.js";
import { language, t } from "../../../pages/lib/text.js";
import { button } from "../../../pages/ui/controls.js";
import { openDialog } from "../../../pages/ui/dialog.js";
import { linkTo, shareField, shareText } from "../../../pages/ui/share.js";
import { attemptAt, dayName, MAX_STARS, nextInSeries, streak, totalStars } from "./progress.js";
import { stars } from "./stars.js";

const A_PAGE = 20;

/** @param {string | number} id */
export function addressOf(id) {
  return `#/pin/puzzles/${id}`;
}

/** @param {string} id Such as "2026-12-25". @param {Intl.DateTimeFormatOptions} format */
export function dayInWords(id, format) {
  const words = new Date(id).toLocaleDateString(language() === "en" ? "en-GB" : language(), {
    ...format,
    timeZone: "UTC",
  });
  return language() === "fr" && format.month ? words.replace(/^1\b/, "1er") : words;
}

/** @param {string} current */
export function openPicker(current) {
  /** @type {(id: string, ...lines: string[]) => HTMLElement} */
  const tile = (id, ...lines) => {
    const attributes = {
      href: addressOf(id),
      "aria-current": id === current ? "page" : null,
      onclick: () => dialog.close(),
    };
    return html(
      "li",
      null,
      html(
        "a",
        attributes,
        lines.map((line) => [html("span", null, line), " "]),
        stars(attemptAt(id).stars),
      ),
    );
  };
  const days = Array.from({ length: 5 }, (_, index) => dayName(4 - index));
  const series = html("div", { class: "stack" });
  const turnTo = (/** @type {number} */ page) => {
    const numbers = Array.from({ length: A_PAGE }, (_, index) => String(page * A_PAGE + index + 1));
    render(
      series,
      html(
        "div",
        { class: "pin-picker-head" },
        html("h3", null, t("pin.puzzles.series")),
        button(t("pin.puzzles.earlier"), () => page > 0 && turnTo(page - 1), {
          icon: "back",
          look: "quiet icon-only",
          "aria-disabled": page === 0,
          "data-repeats": true,
        }),
        button(t("pin.puzzles.later"), () => turnTo(page + 1), {
          icon: "next",
          look: "quiet icon-only",
          "data-repeats": true,
        }),
      ),
      html(
        "ul",
        { class: "pin-picker" },
        numbers.map((id) => tile(id, id)),
      ),
    );
  };
  turnTo(Math.floor(((/^\d+$/.test(current) ? Number(current) : nextInSeries()) - 1) / A_PAGE));
  const dialog = openDialog({
    title: t("pin.puzzles.title"),
    body: [
      html(
        "p",
        { class: "muted" },
        totalStars() > 0 && t("pin.puzzles.tally", { count: totalStars() }),
        " ",
        streak() > 0 ? t("pin.puzzles.streak_long", { count: streak() }) : t("pin.puzzles.no_streak"),
      ),
      html("h3", null, t("pin.puzzles.daily")),
      html(
        "ul",
        { class: "pin-picker" },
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
  const puzzle = id.includes("-")
    ? t("pin.puzzles.day", { day: dayInWords(id, { day: "numeric", month: "long" }) })
    : t("pin.puzzles.number", { number: id });
  const parts = [t("game.pin.name"), puzzle, "★".repeat(stars).padEnd(MAX_STARS, "☆")];
  return [...parts, ...(days > 1 ? [t("pin.puzzles.streak", { count: days })] : [])].join(" · ");
}

/** @param {string} id @param {string} title */
export function openSharing(id, title) {
  const link = linkTo(addressOf(id));
  const line = resultLine(id);
  const result = attemptAt(id).stars > 0 && [
    html("p", { class: "pin-shared-line" }, line),
    button(t("pin.puzzles.share_result"), () => shareText(line, link), { icon: "share", look: "primary" }),
  ];
  openDialog({
    title: t("pin.puzzles.share"),
    body: [result, html("p", null, t("pin.puzzles.share_text")), shareField(title, link)],
  });
}
