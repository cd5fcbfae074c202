// The first page: the games, the ways into them, and this browser's own tables.

/** @import {Game, PageContext} from "../lib/types.js" */
/** @import {GameOffer} from "../lib/games.js" */
import { lettering } from "../art/lettering.js";
import { myClasses } from "../classroom/my-classes.js";
import { Refusal, request } from "../lib/api.js";
import { html, keep, render } from "../lib/dom.js";
import { config, gameTitle, loadGame, offers } from "../lib/games.js";
import { keys, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { joinForm } from "../screens/join.js";
import { button, fileButton, fold, guard } from "../ui/controls.js";
import { myGames } from "./my-games.js";

/** What a family has not come for waits behind "More". */
const FOLDED_TOPICS = ["backup", "record", "server"];

/**
 * @param {GameOffer} offer
 * @param {Game} game
 */
function gameCard(offer, game) {
  const { name, player_counts: counts } = offer;
  const cover = game.cover();
  cover.setAttribute("preserveAspectRatio", "xMidYMid slice");
  const players =
    counts.length > 1
      ? t("home.player_range", { least: counts[0], most: counts.at(-1) })
      : t("home.players", { count: counts[0] });
  const playBot = async () => (await import("../screens/bot-game.js")).askForLevel(offer);
  const print = async () => (await import("../setup/print.js")).openPrintDialog(offer);
  return html(
    "section.card.game-card.stack",
    { "aria-labelledby": `title-${name}`, "data-game": name },
    html("div.cover", { "aria-hidden": true }, cover),
    html(
      "div.game-title.centred",
      html("h2", { id: `title-${name}` }, gameTitle(name)),
      html("p.caps", `${players} · ${t(`${name}.duration`)}`),
    ),
    html("p.tagline.grow.centred", t(`${name}.tagline`)),
    html(
      "div.ways.row",
      button(t("home.play_bot"), playBot, { look: "primary large" }),
      button(t("home.play_friends"), `#/new/${name}`),
      offers(name, "tutorial") && button(t("home.learn"), `#/learn/${name}`),
    ),
    html(
      "div.row.extras.centred",
      button(t("common.rules"), `#/rules/${name}`, { look: "quiet" }),
      Object.entries(game.pages ?? {}).map(([key, page]) =>
        button(t(page.label), `#/${name}/${key}`, { look: "quiet" }),
      ),
      offers(name, "kit") && button(t("home.print"), print, { look: "quiet" }),
    ),
  );
}

/**
 * @param {Blob} file A record, or any text with a link in it.
 * @param {boolean} [isPasted]
 */
async function openFile(file, isPasted = false) {
  const link = await request("POST ui/links/find", { file });
  if (!link && isPasted) throw new Refusal("link_missing");
  // A teacher's column holds many links.
  if (link?.kind === "hand_in" && (await import("../classroom/tasks/collect.js")).bring(file))
    return location.assign("#/homework");
  if (!link) save("record", (await request("POST ui/records/check", { file })).record);
  location.hash = link ? `#/open/${link.code}` : "#/record";
}

/** An app on a phone's home screen is never handed a link, so links can be pasted. */
function linkForm() {
  const submit = guard(() => openFile(new Blob([box.value]), true));
  const box = html("textarea", {
    name: "link",
    rows: 1,
    required: true,
    spellcheck: "false",
    placeholder: t("home.link.paste"),
    "aria-label": t("home.link.paste"),
    onpaste: (/** @type {Event} */ event) => setTimeout(submit, 0, event),
  });
  const go = html("button.button", { type: "submit" }, t("home.link.open"));
  return keep(html("form.joined", { onsubmit: submit }, box, go));
}

/**
 * @param {string} topic
 * @param {import("../lib/dom.js").Child} control
 */
function shortcut(topic, control) {
  return html(
    "section.shortcut.stack",
    { "data-topic": topic },
    html("h2.caps.ruled", t(`home.${topic}.title`)),
    html("p.muted.grow.centred", t(`home.${topic}.text`)),
    control,
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { signal }) {
  const [mine, ...games] = await Promise.all([
    myGames(signal),
    ...config.games.map(({ name }) => loadGame(name)),
  ]);
  const homework =
    keys("homework.").length > 0 && (await import("../classroom/tasks/parts.js")).drawWaiting();
  const shortcuts = config.on_device
    ? (await import("../local/shortcuts.js")).deviceShortcuts(shortcut)
    : [
        shortcut("join", joinForm()),
        shortcut("class", button(t("home.class.open"), "#/class", { icon: "school" })),
      ];
  shortcuts.push(
    shortcut("link", linkForm()),
    shortcut("record", fileButton(t("home.record.open"), openFile, { name: "record" })),
  );
  const isFolded = (/** @type {HTMLElement} */ { dataset }) => FOLDED_TOPICS.includes(dataset.topic ?? "");
  render(
    host,
    html(
      "div.page.home",
      html("div.hero", html("h1", lettering()), html("p.motto.inline", t("home.motto"))),
      html(
        "div.waiting.row.centred",
        config.on_device ? homework : myClasses(signal),
        mine.turns,
        games.map((game) => game.today?.(signal)),
      ),
      html(
        "div.game-cards.columns",
        config.games.map((offer, index) => gameCard(offer, games[index])),
      ),
      mine.list,
      html(
        "div.shortcuts.columns",
        shortcuts.filter((each) => !isFolded(each)),
      ),
      fold(t("common.more"), html("div.shortcuts.columns", shortcuts.filter(isFolded))),
      html("p.colophon.help.centred", t("home.colophon")),
    ),
  );
}
