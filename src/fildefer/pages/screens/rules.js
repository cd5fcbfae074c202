// The page of a game's rules.

import { html, render } from "../lib/dom.js";
import { gameTitle, loadGame, offerOf, offers } from "../lib/games.js";
import { t } from "../lib/text.js";
import { openPrintDialog } from "../setup/print.js";
/** @import {PageContext} from "../lib/types.js" */
import { button } from "../ui/controls.js";
import { rulebook } from "../ui/rulebook.js";

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { path: [name], setTitle }) {
  const game = await loadGame(name);
  const rules = await game.rules();
  const cover = game.cover();
  cover.setAttribute("preserveAspectRatio", "xMidYMid slice");
  setTitle(`${t("common.rules")} · ${gameTitle(name)}`);
  const ways = () =>
    html(
      "div.row.centred",
      offers(name, "tutorial") && button(t("home.learn"), `#/learn/${name}`, { look: "primary" }),
      button(t("rules.play"), `#/new/${name}`),
      offers(name, "kit") && button(t("home.print"), () => openPrintDialog(offerOf(name)), { icon: "print" }),
    );
  const article = html(
    "article.card.stack",
    html("div.cover", { "aria-hidden": true }, cover),
    html("p.caps.ruled", t("rules.title")),
    html("h1.centred", gameTitle(name)),
    ways(),
    rulebook(rules, "h2"),
  );
  render(host, html("div.page.rules", article));
}
