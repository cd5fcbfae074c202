// Making, editing and printing a teacher's word list.

/** @import {PastedWords, WordListData} from "fildefer/french" */
/** @import {Shelf} from "./stored.js" */
import { request } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { newToken } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { button, field } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { printAlone } from "../ui/paper.js";
import { pasteTable } from "../ui/paste-table.js";

const LONGEST_NAME = 60;
const CARDS_A_PAGE = 8;

/** A new list that was closed unsaved, as by Escape or Back. It comes back the next time. */
let draft = { name: "", text: "" };

/**
 * A list as text that is read back as it is. An equals sign is easier to type than a tab.
 * @param {string[][]} items
 */
function writeItems(items) {
  const between = items.flat().some((side) => /=|->|→/.test(side)) ? "\t" : " = ";
  const quote = (/** @type {string} */ side) => (side[0] === '"' ? `"${side.replaceAll('"', '""')}"` : side);
  const heads = [t("practice.list.french"), t("practice.list.meaning")];
  return [heads, ...items].map((item) => `${item.map(quote).join(between)}\n`).join("");
}

/** @param {PastedWords} read */
function drawItems({ items, bad_rows }) {
  const rows = items.map(([french, meaning]) =>
    html("tr", html("th", { scope: "row", lang: "fr" }, french), html("td", meaning)),
  );
  const faults = bad_rows.map(({ row, text, fault }) =>
    html("li", t(`practice.list.fault.${fault}`, { row, text })),
  );
  return [
    html("p", { role: "status" }, t("practice.list.count", { count: items.length })),
    faults.length > 0 && html("ul.aside-note.practice-scroll", { tabindex: 0 }, faults),
    rows.length > 0 &&
      html("div.practice-scroll", { tabindex: 0 }, html("table.ledger", html("tbody", rows))),
  ];
}

/**
 * @param {Shelf} shelf
 * @param {WordListData} [words] Left out, a new list is made.
 * @returns {Promise<WordListData | null>} The list, if it was saved.
 */
export async function editList(shelf, words) {
  const id = words?.id ?? newToken();
  const name = html("input", {
    type: "text",
    value: (words ?? draft).name,
    maxlength: LONGEST_NAME,
    required: true,
  });
  /** @type {WordListData | null} */
  let saved = null;

  /** @param {string[][]} items */
  async function save(items) {
    name.value = name.value.replace(/[\s\p{Cc}]+/gu, " ").trim();
    if (!name.reportValidity()) return;
    // Later than the last change even if this device's clock is behind.
    const changed_at = Math.max(Date.now(), (words?.changed_at ?? 0) + 1);
    const list = { id, name: name.value, items, changed_at };
    await shelf.save(list);
    saved = list;
    dialog.close();
  }

  async function remove() {
    const title = t("practice.list.delete");
    const text = t("practice.list.delete.text", { name: words?.name });
    if (!(await confirmDialog({ title, text, action: title }))) return;
    await shelf.remove(id);
    dialog.close();
  }

  const table = await pasteTable({
    label: t("practice.list.paste"),
    help: t("practice.list.paste.help"),
    text: words ? writeItems(words.items) : draft.text,
    roles: ["french", "meaning"].map((value) => ({ value, label: t(`practice.list.${value}`) })),
    read: (asked) => request("POST ui/word-lists/read", asked),
    result: (read) => [
      drawItems(read),
      read.items.length > 0 && button(t("practice.list.save"), () => save(read.items), { look: "primary" }),
    ],
  });
  const body = [
    field(t("practice.list.name"), name),
    table,
    words && button(t("practice.list.delete"), remove, { icon: "trash", look: "quiet" }),
  ];
  const dialog = openDialog({
    title: t(words ? "practice.list.edit" : "practice.list.new"),
    body,
    look: "wide practice-list",
  });
  // A slip of the finger must not throw away a list that was being typed.
  const ignoreBackdrop = (/** @type {Event} */ event) =>
    event.target === dialog && event.stopImmediatePropagation();
  dialog.addEventListener("click", ignoreBackdrop, true);
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  const text = table.querySelector("textarea")?.value ?? "";
  if (!words) draft = saved ? { name: "", text: "" } : { name: name.value, text };
  return saved;
}

/**
 * Each card is folded down the middle, so any printer gives it two faces.
 * @param {WordListData} words
 */
export function printCards({ name, items }) {
  /** @param {string} side @param {string | null} lang */
  const face = (side, lang) =>
    html(
      "td",
      { class: side.length > 45 ? "is-long" : null },
      html("span", { lang }, side),
      html("small", name),
    );
  const pages = Array.from({ length: Math.ceil(items.length / CARDS_A_PAGE) }, (_, page) => {
    const cards = items.slice(page * CARDS_A_PAGE, (page + 1) * CARDS_A_PAGE);
    const rows = cards.map(([french, meaning]) => html("tr", face(french, "fr"), face(meaning, null)));
    return html("section.practice-cards", html("p", t("practice.list.cards")), html("table", rows));
  });
  return printAlone(pages);
}
