import { html } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { icon } from "../../../pages/ui/icons.js";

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
