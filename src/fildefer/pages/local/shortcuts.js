// What only the static site's home page has: backups, and what to know about where games are kept.

import { html } from "../lib/dom.js";
import { config } from "../lib/games.js";
import { knownTables } from "../lib/keyring.js";
import { isIos, load, mayEraseStorage, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
/** @import {Child} from "../lib/dom.js" */
import { isAtHome } from "../site/status.js";
import { toast } from "../ui/announce.js";
import { button, fileButton } from "../ui/controls.js";
import { restoreBackup, saveBackup } from "./backup.js";

function reopenHome() {
  if (isAtHome()) dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {File} file */
async function restore(file) {
  toast(t("home.backup.restoring"));
  const counts = await restoreBackup(file);
  save("is_carried_over", true);
  reopenHome();
  const sentences = Object.entries(counts).map(([outcome, count]) => t(`home.backup.${outcome}`, { count }));
  toast([...sentences, t("home.backup.merged")].join(" "), { kind: counts.unreadable ? "error" : "info" });
}

const saveButton = () => button(t("home.backup.save"), saveBackup, { icon: "download" });
/** @param {string} name */
const restoreButton = (name) =>
  fileButton(t("home.backup.restore"), restore, { name, limit: Number.POSITIVE_INFINITY });

/** On iOS, an app on the home screen has storage of its own, and so starts with none of the browser's games. */
export function offerToCarryOver() {
  if (!isIos() || mayEraseStorage() || knownTables().length > 0 || load("is_carried_over", false))
    return null;
  const decline = () => {
    save("is_carried_over", true);
    reopenHome();
  };
  const actions = [restoreButton("carried"), button(t("home.carry.none"), decline, { look: "quiet" })];
  const words = html("p", t("home.carry.text"));
  return html("div.stack.aside-note", words, html("div.row", actions));
}

export function warnOfErasing() {
  const words = [t("home.backup.may_be_erased"), isIos() && ` ${t("home.carry.before")}`];
  return html("div.row.aside-note", html("p", words), saveButton());
}

/** @param {(topic: string, control: Child) => HTMLElement} shortcut Draws one. */
export function deviceShortcuts(shortcut) {
  const backup = html("div.pair.columns", saveButton(), restoreButton("backup"));
  const lesson = button(t("lesson.link"), "#/lesson/shared", { icon: "school" });
  return [
    shortcut(
      "lesson",
      html("div.pair.columns", lesson, button(t("class.homework"), "#/homework", { icon: "link" })),
    ),
    shortcut("backup", backup),
    shortcut(
      "server",
      config.server_url && button(t("home.server.open"), config.server_url, { icon: "link" }),
    ),
  ];
}
