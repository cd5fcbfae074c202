// A table's address: the waiting room while seats are open, then the game.

import { Refusal } from "../lib/api.js";
import { config, gameTitle, loadGame } from "../lib/games.js";
import { hold, knownTables, release } from "../lib/keyring.js";
import { explain, t } from "../lib/text.js";
import { practiceHooks } from "../practice/own-table.js";
import { claimSeats } from "../table/claims.js";
import { LiveTable } from "../table/live.js";
import { drawLobby } from "../table/lobby.js";
import { openLostSeatHelp, openSeat } from "../table/seating.js";
import { NO_NEWS, Session } from "../table/session.js";
import { toast } from "../ui/announce.js";
import { button, guard } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { showFailure } from "../ui/failure.js";

/** @import {PageContext} from "../lib/types.js" */
/** @import {News} from "../table/history.js" */
/** @import {TableHooks} from "../table/live.js" */

/**
 * Shows a table and keeps it up to date until the page is left.
 * @param {HTMLElement} host
 * @param {string} id
 * @param {Pick<PageContext, "setTitle" | "signal">} context
 * @param {TableHooks} [hooks]
 */
export async function openTable(host, id, { setTitle, signal: leaving }, hooks = {}) {
  const ending = new AbortController();
  const { signal } = ending;
  leaving.addEventListener("abort", () => ending.abort());
  const session = await Session.fetch(id, signal);
  const ui = await (await loadGame(session.view.game)).ui();
  leaving.throwIfAborted();
  host.dataset.table = id;
  const isStored = hold(id);

  /** @type {LiveTable | undefined} */
  let live;
  const { class_id, game, earlier } = session.view;
  const home = hooks.home ?? (class_id && session.seats.length > 0 ? `#/class/${class_id}` : "#/");
  const hasBegun = session.steps.some((step) => step.seat !== null && session.seats.includes(step.seat));
  let isInLobby = !hasBegun && !class_id;

  /** @param {News} news */
  function update(news) {
    isInLobby &&= !session.view.is_over && session.view.seats.some((seat) => seat.is_open);
    if (isInLobby) {
      setTitle(gameTitle(game));
      const recover = () => openLostSeatHelp(session);
      drawLobby(host, session, { enter, manage: (seat) => openSeat(session, seat), recover });
      return;
    }
    live ??= new LiveTable(host, session, { ui, home, hooks, setTitle, signal });
    live.update(news);
    hooks.changed?.(session, news, live.shell.aside);
  }

  function enter() {
    isInLobby = false;
    update(NO_NEWS);
    live?.shell.focus(".game-area");
  }

  /** @param {string} code Why the table can no longer be shown. */
  function showGone(code) {
    ending.abort(code);
    // A damaged table's keys are still needed, to delete it.
    if (code === "table_deleted") release(id);
    closeDialogs();
    const last = earlier.find((table) => knownTables().includes(table));
    const wayBack = last && button(t("delete.last_game"), `#/table/${last}`);
    showFailure(host, new Refusal(code, {}, 404), wayBack);
  }

  update(NO_NEWS);
  if (!isStored && session.seats.length > 0) toast(t("table.no_storage"));
  session.connect({ changed: update, tried: (trial) => live?.showTrial(trial), gone: showGone });
  guard(() => session.resend())();
  return { relabel: () => (signal.aborted ? showGone(signal.reason) : update(NO_NEWS)) };
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id, part, ...tokens] = context.path;
  if (!id) throw new Refusal("no_such_page");
  const isExpired = part === "seat" && !(await claimSeats(id, tokens));
  // The secret must not stay in the address bar, from where it would be shared with the table's link.
  if (part === "seat") history.replaceState(null, "", `#/table/${id}`);
  const hooks = practiceHooks(context.signal);
  const opened = await openTable(host, id, context, {
    ...hooks,
    changed(session, news, aside) {
      // A pupil plays inside the class's own page, which finds the lesson or the homework.
      const { class_id, is_over } = session.view;
      if (class_id && config.on_device) location.replace(`#/task/${class_id}/${id}`);
      else if (class_id && !is_over && session.seats.length > 0)
        location.replace(`#/class/${class_id}/seat/${id}`);
      else hooks.changed(session, news, aside);
    },
  });
  if (isExpired) toast(explain(new Refusal("seat_link_expired")), { kind: "error" });
  return opened;
}
