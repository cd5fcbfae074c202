// The tables that this browser has played at or watched.

import { request, TIMEOUT_MS } from "../lib/api.js";
import { html, keep, render } from "../lib/dom.js";
import { config, gameTitle } from "../lib/games.js";
import { keysOf, knownTables, readerOf } from "../lib/keyring.js";
import { mayEraseStorage } from "../lib/storage.js";
import { language, list, number, t } from "../lib/text.js";
import { countGame } from "../rivals/tally.js";
import { removeTable } from "../table/claims.js";
import { isSendDue } from "../table/messages.js";
import { notifyOfTurn, showBadge } from "../table/turn-alerts.js";
import { button, tile } from "../ui/controls.js";
import { emblem, portraitOf, seatNames, shortNames } from "../ui/seats.js";

/** @import {DamagedSummary, Summary} from "fildefer/tables" */

/** As many as a server gives at once. */
const IDS_A_REQUEST = 100;
const FIRST_SHOWN = 4;
const MOST_TURNS_SHOWN = 3;
const MOST_NAMED_RIVALS = 2;
/** How often the list is fetched while someone on another device is to move. */
const POLL_MS = 60_000;
/** The first page waits this long for the list, so as not to jump when it comes, and then goes on without. */
const PAGE_WAIT_MS = 400;
const RETRY_MS = { first: 2000, longest: 60_000 };

/** @param {Summary} table */
function isMyTurn({ id, to_move: seat, seats, is_paused, moved_to }) {
  return (
    seat !== null &&
    !is_paused &&
    !moved_to &&
    seat in keysOf(id).tokens &&
    !seats[seat].bot &&
    !seats[seat].is_open
  );
}

/** @param {Summary} table */
const waitsForMe = (table) => isMyTurn(table) || (!table.is_over && isSendDue(table));

/**
 * Whether the game is under way between this browser and someone on another device, outside a class.
 * @param {Summary} table
 */
function isByLink({ id, seats, is_over, class_id }) {
  const isHere = seats.flatMap((seat, index) => (seat.bot ? [] : index in keysOf(id).tokens));
  return !is_over && !class_id && isHere.includes(true) && isHere.includes(false);
}

/** @param {(Summary | DamagedSummary)[]} tables */
function dropDamaged(tables) {
  return tables.flatMap((table) => ("is_damaged" in table ? [] : table));
}

/**
 * A seat that was resigned is named after its player, not after the bot that took over.
 * @param {Summary} table
 */
function playersAt({ seats }) {
  return seats.map((seat) => (seat.has_resigned ? { name: seat.name, bot: null } : seat));
}

/** @param {Summary} table */
function stateOf(table) {
  const names = seatNames(playersAt(table));
  const winners = table.winners.map((seat) => names[seat]);
  const resigned = names.filter((_, seat) => table.seats[seat].has_resigned);
  // The scores alone would not explain the result.
  const why =
    resigned.length > 0 ? `${t("result.resigned", { count: resigned.length, names: list(resigned) })} ` : "";
  if (winners.length > 0) return why + t("result.winners", { count: winners.length, names: list(winners) });
  if (table.moved_to) return t("status.moved");
  if (table.is_over) return why + t("result.no_winner");
  if (table.is_paused) return t("status.paused");
  if (table.seats.some((seat) => seat.is_open)) return t("status.open_seat");
  if (table.to_move === null) return t("own_dice.due");
  const name = seatNames(table.seats)[table.to_move];
  if (isSendDue(table)) return t("message.send", { name });
  return isMyTurn(table) ? t("status.your_turn") : t("status.their_turn", { name });
}

/** @param {Summary} table */
function tableLink(table) {
  const date = new Intl.DateTimeFormat(language(), { day: "numeric", month: "short" });
  const players = seatNames(playersAt(table)).map((name, seat) =>
    html("span", emblem(seat), ` ${name} · `, html("b", number(table.scores[seat]))),
  );
  return html(
    "a",
    { href: `#/table/${table.id}` },
    html("b.what", gameTitle(table.game)),
    html("span.who.row", players),
    html("span.standing", { class: waitsForMe(table) && "is-mine" }, stateOf(table)),
    html("span.when.muted", date.format(table.updated_at * 1000)),
  );
}

/** @param {Summary} table One that waits for this browser. */
function turnLink(table) {
  const others = shortNames(playersAt(table)).filter((_, seat) => seat !== table.to_move);
  const picture = table.seats.map(portraitOf).find(Boolean) ?? emblem(table.to_move ?? 0);
  const help = [gameTitle(table.game), others.length <= MOST_NAMED_RIVALS && ` · ${list(others)}`];
  const options = { look: "waiting-link is-turn is-next", "data-key": table.id };
  return tile({ picture, title: stateOf(table), help }, `#/table/${table.id}`, options);
}

/**
 * Every known table, the latest first.
 * @param {AbortSignal} signal
 */
async function fetchSummaries(signal) {
  /** @type {(Summary | DamagedSummary)[]} */
  const tables = [];
  for (const left = knownTables(); left.length > 0; ) {
    const ids = left.splice(0, IDS_A_REQUEST);
    const tokens = Object.fromEntries(ids.map((id) => [id, readerOf(id) ?? ""]));
    const options = { signal, timeout: 3 * TIMEOUT_MS };
    tables.push(...(await request("POST ui/tables/summaries", { ids, tokens }, options)).tables);
  }
  /** @param {Summary | DamagedSummary} table */
  const timeOf = (table) => ("is_damaged" in table ? 0 : table.updated_at);
  // Homework by link has a list of its own.
  const own = tables.filter((table) => !(config.on_device && "class_id" in table && table.class_id));
  return own.sort((one, other) => timeOf(other) - timeOf(one));
}

class MyGames {
  list = keep(html("section.my-games.stack", { tabindex: -1, hidden: true }));
  turns = keep(html("div.turns"));
  /** @type {(Summary | DamagedSummary)[]} */
  #tables = [];
  /** @type {"loading" | "loaded" | "failed"} */
  #state = "loading";
  #shownCount = FIRST_SHOWN;
  #retryMs = RETRY_MS.first;
  #timer = 0;
  #signal;
  #device;

  /**
   * @param {AbortSignal} signal
   * @param {typeof import("../local/shortcuts.js") | null} device On the static site.
   */
  constructor(signal, device) {
    this.#signal = signal;
    this.#device = device;
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      showBadge(0);
    });
    addEventListener("online", () => this.load(), { signal });
    // The others may have played while this tab was out of sight.
    document.addEventListener("visibilitychange", () => document.hidden || this.load(), { signal });
  }

  /** Fetches and draws the list. If that fails it says so, and tries again less and less often. */
  async load() {
    this.#draw();
    const answer = await fetchSummaries(this.#signal).catch(() => null);
    if (this.#signal.aborted) return;
    clearTimeout(this.#timer);
    this.#state = answer ? "loaded" : "failed";
    if (answer) {
      this.#noteChanges(dropDamaged(answer));
      this.#tables = answer;
    } else {
      this.#timer = setTimeout(() => this.load(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
    }
    this.#draw();
  }

  /**
   * Counts games that a bot ended unseen, notifies of turns that have come, and looks again if more may come.
   * @param {Summary[]} tables
   */
  #noteChanges(tables) {
    const findAwaited = (/** @type {Summary[]} */ some) =>
      some.filter((each) => isByLink(each) && !isMyTurn(each));
    const wasAwaited = findAwaited(dropDamaged(this.#tables)).map(({ id }) => id);
    for (const table of tables) {
      countGame(table);
      if (isMyTurn(table) && wasAwaited.includes(table.id)) notifyOfTurn(table.id, gameTitle(table.game));
    }
    if (findAwaited(tables).length > 0) this.#timer = setTimeout(() => this.load(), POLL_MS);
  }

  /** Keeps the focus near a button that is about to disappear. */
  #drawAfterPress() {
    this.#draw();
    this.list.focus({ preventScroll: true });
  }

  /** @param {Summary | DamagedSummary} table */
  #entry(table) {
    const remove = async () => {
      if (!(await removeTable(table.id))) return;
      this.#tables = this.#tables.filter(({ id }) => id !== table.id);
      this.#drawAfterPress();
    };
    const label = t(keysOf(table.id).owner ? "delete.title" : "forget.title");
    return html(
      "li",
      { "data-key": table.id },
      "is_damaged" in table ? html("p.muted", t("home.damaged_game")) : tableLink(table),
      button(label, remove, { icon: "trash", look: "quiet icon-only" }),
    );
  }

  #draw() {
    const tables = this.#tables;
    const showAll = () => {
      this.#shownCount = Number.POSITIVE_INFINITY;
      this.#drawAfterPress();
    };
    const waiting = dropDamaged(tables).filter(waitsForMe);
    render(this.turns, this.#device?.offerToCarryOver(), waiting.slice(0, MOST_TURNS_SHOWN).map(turnLink));
    if (!this.#signal.aborted) showBadge(waiting.filter(isByLink).length);
    this.list.hidden = (this.#state === "loaded" ? tables : knownTables()).length === 0;
    render(
      this.list,
      html("h2.caps.ruled", t("home.my_games")),
      this.#state === "loading" && html("p.muted", t("home.games_loading")),
      this.#state === "failed" &&
        html(
          "div.row.aside-note",
          { role: "status" },
          html("p", t("home.games_failed")),
          button(t("common.retry"), () => this.load(), { icon: "again" }),
        ),
      tables.length > 0 &&
        html(
          "ul.game-list",
          tables.slice(0, this.#shownCount).map((table) => this.#entry(table)),
        ),
      tables.length > this.#shownCount &&
        button(t("home.all_games", { count: tables.length }), showAll, { look: "quiet" }),
      mayEraseStorage() && (this.#device?.warnOfErasing() ?? html("p.help", t("home.may_be_erased"))),
    );
  }
}

/**
 * The list, and short cuts to the latest games that wait for this browser. Both draw themselves.
 * @param {AbortSignal} signal
 * @returns {Promise<{list: HTMLElement, turns: HTMLElement, load(): Promise<void>}>}
 */
export async function myGames(signal) {
  const games = new MyGames(signal, config.on_device ? await import("../local/shortcuts.js") : null);
  await Promise.race([games.load(), new Promise((resolve) => setTimeout(resolve, PAGE_WAIT_MS))]);
  return games;
}
