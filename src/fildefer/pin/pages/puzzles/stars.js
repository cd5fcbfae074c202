// Stars as they are shown: in a row, and in the home page's link to today's puzzle.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { icon } from "../../../pages/ui/icons.js";
import { attemptAt, dayName, MAX_STARS, streak, watchProgress } from "./progress.js";

/** A row of stars, of which `count` are won. @param {number} count */
export function stars(count) {
  const each = Array.from({ length: MAX_STARS }, (_, index) =>
    html("span", { class: index < count ? "is-won" : null }, icon("star")),
  );
  return html(
    "span",
    { class: "pin-stars", role: "img", "aria-label": t("pin.puzzles.stars", { count }) },
    each,
  );
}

/** A link that keeps itself up to date. @param {AbortSignal} signal */
export function todayLink(signal) {
  const link = keep(html("a", { class: "waiting-link", href: "#/pin/puzzles" }));
  const draw = () => {
    const won = attemptAt(dayName()).stars;
    const days = streak();
    render(
      link,
      html("span", { class: "calendar-leaf", "aria-hidden": true }, new Date().getDate()),
      html(
        "span",
        { class: "waiting-words" },
        html("b", null, t("pin.puzzles.today")),
        " ",
        html(
          "small",
          null,
          won > 0 && [stars(won), " "],
          days > 0 ? t("pin.puzzles.streak", { count: days }) : won === 0 && t("pin.puzzles.invitation"),
        ),
      ),
      icon("next"),
    );
  };
  draw();
  watchProgress(draw, signal);
  return link;
}
