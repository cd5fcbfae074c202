// Passing a puzzle on, with or without one's result.

import { html } from "../../../pages/lib/dom.js";
import { t } from "../../../pages/lib/text.js";
import { button } from "../../../pages/ui/controls.js";
import { openDialog } from "../../../pages/ui/dialog.js";
import { linkTo, shareField, shareText } from "../../../pages/ui/share.js";
import { addressOf, dayInWords } from "./picker.js";
import { attemptAt, dayName, streak } from "./progress.js";
import { MAX_STARS } from "./stars.js";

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
