// Adding pupils from a pasted list, which the teacher checks before it is used.

import { html, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {ClassSession} from "../session.js" */
import { toast } from "../../ui/announce.js";
import { button, field, guarded } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { nameInput } from "../../ui/names.js";
import { printCardsButton } from "./cards.js";

/** @typedef {{name: string, note: "twice" | "shortened" | null, is_known: boolean}} ReadName */
/** @typedef {{names: ReadName[], left_out: string[], room_left: number}} ReadList */

/**
 * @param {string} summary
 * @param {string[]} lines
 */
function unused(summary, lines) {
  const items = lines.map((line) => html("li", null, line));
  return lines.length > 0 && html("details", null, html("summary", null, summary), html("ul", null, items));
}

/** @param {ClassSession} session */
export function openNames(session) {
  const body = html("div", { class: "stack class-names" });
  let pasted = "";

  function showPasting() {
    /** @param {{currentTarget: HTMLFormElement}} event */
    const read = async ({ currentTarget }) => {
      pasted = String(new FormData(currentTarget).get("list"));
      showRead(await session.ask("names/read", { body: { text: pasted } }));
    };
    const list = html("textarea", { name: "list", rows: 7, required: true, spellcheck: "false" }, pasted);
    render(
      body,
      html(
        "form",
        { class: "stack", "data-key": "paste", onsubmit: guarded(read) },
        field(t("class.names.paste"), list, t("class.names.paste.help")),
        html("button", { type: "submit", class: "button" }, t("class.names.read")),
      ),
      html("h3", { class: "caps ruled" }, t("class.cards")),
      html("p", { class: "help" }, t("class.cards.help")),
      printCardsButton(session),
    );
  }

  /** @param {ReadList} read */
  function showRead({ names, left_out, room_left }) {
    const fresh = names.filter((each) => !each.is_known);
    const known = names.filter((each) => each.is_known).map(({ name }) => name);
    /** @param {{currentTarget: HTMLFormElement}} event */
    const add = async ({ currentTarget }) => {
      const before = session.members.length;
      await session.act("names", { names: new FormData(currentTarget).getAll("pupil") });
      toast(t("class.names.added", { count: session.members.length - before }));
      pasted = "";
      showPasting();
    };
    const rows = fresh.map(({ name, note }, index) =>
      html(
        "li",
        null,
        nameInput(name, { name: "pupil", "aria-label": t("class.names.number", { number: index + 1 }) }),
        note && html("small", { class: "help" }, t(`class.names.${note}`)),
      ),
    );
    const count = fresh.length;
    const submit = html("button", { type: "submit", class: "button primary" }, t("class.names.add"));
    render(
      body,
      html(
        "form",
        { class: "stack", "data-key": "check", onsubmit: guarded(add) },
        html("p", { role: "status" }, count > 0 ? t("class.names.check", { count }) : t("class.names.none")),
        count > room_left &&
          html("p", { class: "aside-note" }, t("class.names.too_many", { count: room_left })),
        html("ol", null, rows),
        unused(t("class.names.known", { count: known.length }), known),
        unused(t("class.names.left_out", { count: left_out.length }), left_out),
        html(
          "div",
          { class: "row actions" },
          button(t("class.names.back"), showPasting),
          count > 0 && submit,
        ),
      ),
    );
    body.parentElement?.focus();
  }

  showPasting();
  openDialog({ title: t("class.names"), body, look: "wide" });
}
