import { html, svg } from "../../../pages/lib/dom.js";

/**
 * A small picture that keeps its colours in a browser that darkens pages by force. Chromium takes a small SVG
 * for an icon and lightens its dark parts, which wipes a peg's value off its head. So the SVG is far wider
 * than its drawing (see `.pin-thumbnail`), and the box round it gives the size.
 * @param {string} className @param {number[]} viewBox @param {import("../../../pages/lib/dom.js").Child[]} parts
 */
export function thumbnail(className, viewBox, ...parts) {
  const [, , width, height] = viewBox;
  return html(
    "span",
    {
      class: [className, "pin-thumbnail"],
      "aria-hidden": true,
      style: { "aspect-ratio": `${width} / ${height}` },
    },
    svg("svg", { viewBox, preserveAspectRatio: "xMinYMin" }, parts),
  );
}
