import { html } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { t } from "../../lib/text.js";

export const MAX_STARS = 3;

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
