// Adding pupils from a pasted list, which the teacher checks before it is used.

import { html, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {ReadNames} from "fildefer/server" */
/** @import {TeacherSession} from "../types.js" */
import { toast } from "../../ui/announce.js";
import { fold, guard } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { pasteTable } from "../../ui/paste-table.js";
import { nameInput } from "../../ui/seats.js";
import { printCardsButton } from "./cards.js";

/**
 * @param {ReadNames} read
 * @param {(names: FormDataEntryValue[]) => Promise<void>} add
 */
function drawNames({ names, room_left }, add) {
  const fresh = names.filter((each) => !each.is_known);
  const known = names.filter((each) => each.is_known).map(({ name }) => html("li", name));
  // Keyed by name, so that a correction stays with its pupil when a row above is unticked.
  const rows = fresh.map(({ name, note }, index) =>
    html(
      "li",
      { "data-key": name },
      nameInput(name, { name: "pupil", "aria-label": t("class.names.number", { number: index + 1 }) }),
      note && html("small.help", t(`class.names.${note}`)),
    ),
  );
  const count = fresh.length;
  return html(
    "form.stack",
    { onsubmit: guard((event) => add(new FormData(event.currentTarget).getAll("pupil"))) },
    html("p", { role: "status" }, count > 0 ? t("class.names.check", { count }) : t("class.names.none")),
    count > room_left && html("p.aside-note", t("class.names.too_many", { count: room_left })),
    html("ol.class-names", rows),
    known.length > 0 && fold(t("class.names.known", { count: known.length }), html("ul", known)),
    count > 0 && html("button", { type: "submit", class: "button primary" }, t("class.names.add")),
  );
}

/** @param {TeacherSession} session */
export async function openNames(session) {
  const body = html("div.stack");

  /** @param {FormDataEntryValue[]} names */
  async function add(names) {
    const before = session.members.length;
    await session.act("names", { names: names.map(String) });
    toast(t("class.names.added", { count: session.members.length - before }));
    await draw();
  }

  async function draw() {
    const table = await pasteTable({
      label: t("class.names.paste"),
      help: t("class.names.paste.help"),
      roles: ["name", "first", "last"].map((value) => ({ value, label: t(`class.names.role.${value}`) })),
      read: (asked) => session.post("names/read", /** @type {{text: string}} */ (asked)),
      result: (read) => drawNames(read, add),
    });
    render(
      body,
      table,
      html("h3.caps.ruled", t("class.cards")),
      html("p.help", t("class.cards.help")),
      printCardsButton(session),
    );
  }

  await draw();
  openDialog({ title: t("class.names"), body, look: "wide" });
}
