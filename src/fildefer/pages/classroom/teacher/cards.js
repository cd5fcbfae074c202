// Printing pupils' cards. They are drawn for the printer alone, since the teacher's screen may be projected.

import { Refusal } from "../../lib/api.js";
import { spacedCode } from "../../lib/class-keys.js";
import { html } from "../../lib/dom.js";
import { config } from "../../lib/games.js";
import { t } from "../../lib/text.js";
/** @import {Card} from "fildefer/server" */
/** @import {TeacherSession} from "../types.js" */
import { toast } from "../../ui/announce.js";
import { button } from "../../ui/controls.js";
import { afterAsking, typedAddress } from "../parts.js";

/**
 * @param {Card} card
 * @param {string} classCode
 */
function printedCard({ name, code, qr }, classCode) {
  /** @param {string} key @param {string} value */
  const line = (key, value) => [html("dt", t(key)), html("dd", value)];
  return html(
    "section.class-card",
    html("h2", name),
    html("img", { src: qr, alt: "" }),
    html(
      "dl",
      line("class.card.address", typedAddress()),
      line("class.card.class", spacedCode(classCode)),
      line("class.card.code", code.replace(/.{4}(?=.)/g, "$&-")),
    ),
    html("p", t("class.card.keep")),
  );
}

/**
 * @param {TeacherSession} session
 * @param {number} [pupil] Left out, everyone's card is printed.
 */
async function printCards(session, pupil) {
  const { cards } = await session.post("cards", { pupil });
  if (cards.length === 0) throw new Refusal("no_cards_yet");
  cards.sort((one, other) => one.name.localeCompare(other.name, "fr"));
  const sheet = html(
    "div.class-cards",
    cards.map((card) => printedCard(card, session.view.code)),
  );
  document.querySelector(".class-cards")?.remove();
  document.body.append(sheet);
  // Not at "afterprint", which phones send before they have drawn the pages.
  document.addEventListener("close", () => sheet.remove(), { once: true, capture: true });
  await Promise.all([...sheet.querySelectorAll("img")].map((picture) => picture.decode()));
  if (!config.is_shareable) toast(t("class.loopback"), { kind: "error" });
  print();
}

/**
 * For a dialog, whose closing takes the cards off the page.
 * @param {TeacherSession} session
 */
export function printCardsButton(session) {
  return button(t("class.cards.print"), () => printCards(session), { icon: "print" });
}

/**
 * @param {TeacherSession} session
 * @param {number} id
 */
export function ownCardButtons(session, id) {
  const { name, has_card } = session.view.pupils.find((pupil) => pupil.id === id) ?? {};
  const renew = () => session.act("pupils/{pupil}/card", { pupil: id }).then(() => printCards(session, id));
  const replace = afterAsking("class.card.replace", renew, { name });
  return html(
    "div.row",
    button(t("class.card.print"), () => printCards(session, id), { icon: "print" }),
    has_card && button(t("class.card.replace"), replace, { icon: "again" }),
  );
}
