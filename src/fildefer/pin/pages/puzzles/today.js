// Today's puzzle and the streak, for the top of the first page. It reads only what the browser has stored.

import { html, keep, render } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { icon } from "../../../pages/ui/icons.js";
import { attemptAt, dayName, streak, watchProgress } from "./progress.js";
import { stars } from "./stars.js";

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
