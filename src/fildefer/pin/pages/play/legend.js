// A key to the marks on the board, shown where there is room for it.

import { html, svg } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { pegMarks } from "../art/drawing.js";
import { cord, peg, STANDARD_SIZES } from "../art/pieces.js";
import { thumbnail } from "../art/thumbnail.js";

/** @import {Fills} from "../art/drawing.js" */

const CORDS = { linked: "M-52-26L-9 10A13.3 13.3 0 0 0 9 10L52-26", grazed: "M-52 13.3H52" };

/** @param {Fills} fills */
export function legend(fills) {
  const [value, fill] = Object.entries(fills).at(-1) ?? ["", ""];
  const sizes = STANDARD_SIZES;
  const entries = /** @type {const} */ (["linked", "grazed"]).map((state) => {
    const { under, over } = pegMarks(sizes, "a1", state);
    over.removeAttribute("class");
    const wood = svg("rect", { x: -52, y: -64, width: 104, height: 100, fill: "var(--wood)" });
    const sample = thumbnail(
      "pin-sample",
      [-50, -62, 100, 96],
      wood,
      under,
      cord("plain", CORDS[state]),
      peg(sizes, fill, value),
      over,
    );
    return html(
      "li",
      null,
      sample,
      html("p", null, html("b", null, t(`pin.legend.${state}`)), " ", t(`pin.legend.${state}_means`)),
    );
  });
  return html(
    "div",
    { class: "pin-legend" },
    html("ul", null, entries),
    html("p", { class: "pin-keys" }, t("pin.keys.thread")),
  );
}
