// The teacher's guide. Its chapters and their paragraphs are the catalogue's `class.guide.<chapter>.<n>`.

import { html, render } from "../lib/dom.js";
/** @import {PageContext} from "../lib/types.js" */
import { config, gameTitle, offers } from "../lib/games.js";
import { t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { heading, numberedTexts, withBold } from "./parts.js";

const CHAPTERS = ["start", "play", "french", "race", "homework", "mishaps", "data", "paper"];

export function guideText() {
  const chapters = CHAPTERS.map((chapter) => {
    const points = numberedTexts(`class.guide.${chapter}`).map((text) => html("li", withBold(text)));
    const title = html("h2", t(`class.guide.${chapter}`));
    return html("section.chapter", title, html(chapter === "start" ? "ol" : "ul", null, points));
  });
  const printable = config.games.filter(({ name }) => offers(name, "kit"));
  const kits = printable.map((offer) =>
    button(gameTitle(offer.name), async () => (await import("../setup/print.js")).openPrintDialog(offer), {
      icon: "print",
    }),
  );
  const plan = button(t("lesson.link"), "#/lesson", { icon: "book" });
  return html("div.rulebook.class-guide", chapters, html("p.row", plan, kits));
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export function open(host, { setTitle }) {
  setTitle(t("class.guide"));
  render(
    host,
    html(
      "div.page.rules",
      html("article.card", heading(t("home.class.title"), t("class.guide")), guideText()),
      html("div.row.centred", button(t("class.open"), "#/class", { look: "primary large" })),
    ),
  );
}
