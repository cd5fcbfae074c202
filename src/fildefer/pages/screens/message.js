// Opens a link of a game by message: takes in its moves, and asks only what the device cannot know.

/** @import {Delivery, Stranger} from "fildefer/tables" */
/** @import {Child} from "../lib/dom.js" */
/** @import {PageContext} from "../lib/types.js" */
import { request } from "../lib/api.js";
import { html, render } from "../lib/dom.js";
import { config, gameTitle } from "../lib/games.js";
import { hold, holdNewTable } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { open as openRecord } from "./record.js";

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const { link: code = "", setTitle, signal } = context;
  if (!config.on_device) {
    toast(t("message.on_server"));
    return openRecord(host, context);
  }

  /** @param {string} title @param {Child[]} content */
  function ask(title, ...content) {
    setTitle(title);
    const card = html("div.card.stack.message", html("h1", title), content);
    render(host, html("div.page.narrow", card));
  }

  /** @param {Stranger} stranger */
  function askWho({ game, players }) {
    const choices = players
      .toSorted((one, other) => Number(other.is_to_move) - Number(one.is_to_move))
      .map(({ seat, name, is_to_move }) =>
        button(t(is_to_move ? "message.i_am_to_move" : "message.i_am", { name }), () => receive(seat), {
          look: is_to_move ? "primary large" : "",
          "data-key": `seat-${seat}`,
        }),
      );
    const trust = html("p.help", t("message.trust"));
    ask(gameTitle(game), html("p", t("message.who")), choices, trust);
  }

  /** @param {Delivery} delivery */
  function enter({ table, news, known, other_id }) {
    const address = `#/table/${table.id}`;
    if (table.owner_token) holdNewTable(table);
    // As after a long absence, so that the table tells what has happened since.
    if (news === "moves" || news === "fork") hold(table.id, { watched: { ply: known, at: 0 } });
    if (news === "fork") {
      const theirs = button(t("message.fork.theirs"), address, { look: "primary" });
      const own = button(t("message.fork.own"), `#/table/${other_id}`);
      return ask(t("message.fork"), html("p", t("message.fork.text")), theirs, own);
    }
    // Back must not open the link again.
    location.replace(address);
    if (news === "moves") return;
    addEventListener("hashchange", () => toast(t(`message.${news}`)), { once: true });
  }

  /** @param {number} [seat] */
  async function receive(seat) {
    const answer = await request("POST device/messages", { code, seat }, { signal });
    return "players" in answer ? askWho(answer) : enter(answer);
  }

  await receive();
}
