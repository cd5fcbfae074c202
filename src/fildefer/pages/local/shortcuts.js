// What the static site's home page has in place of Join and Open a class.

import { config } from "../lib/config.js";
import { html } from "../lib/dom.js";
import { t } from "../lib/text.js";
/** @import {Child} from "../lib/dom.js" */
import { toast } from "../ui/announce.js";
import { button, fileButton } from "../ui/controls.js";
import { restoreBackup, saveBackup } from "./backup.js";

/**
 * @param {(topic: string, control: Child) => HTMLElement} shortcut Draws one.
 * @param {() => unknown} listGames Called when games have been added.
 */
export function deviceShortcuts(shortcut, listGames) {
  /** @param {File} file */
  const restore = async (file) => {
    const counts = await restoreBackup(file).finally(listGames);
    const told = Object.entries(counts).filter(([, count]) => count > 0);
    const sentences = told.map(([outcome, count]) => t(`home.backup.${outcome}`, { count }));
    toast([...sentences, t("home.backup.merged")].join(" "), { kind: counts.unreadable ? "error" : "info" });
  };
  const backup = html(
    "div",
    { class: "pair" },
    button(t("home.backup.save"), saveBackup, { icon: "download" }),
    fileButton(t("home.backup.restore"), restore, { name: "backup", limit: Number.POSITIVE_INFINITY }),
  );
  return [
    shortcut("lesson", button(t("lesson.link"), "#/lesson/shared", { icon: "school" })),
    shortcut("backup", backup),
    shortcut(
      "server",
      config.server_url && button(t("home.server.open"), config.server_url, { icon: "link" }),
    ),
  ];
}
