// A table's address: the waiting room while seats are open, then the game.

/** @import {Note, PageContext, Step} from "../lib/types.js" */
/** @import {MenuEntry} from "../table/shell.js" */
import { toast } from "../lib/announce.js";
import { Refusal } from "../lib/api.js";
import { guarded } from "../lib/controls.js";
import { closeDialogs } from "../lib/dialog.js";
import { gameTitle, loadGame } from "../lib/games.js";
import { hold, release } from "../lib/keyring.js";
import { explain, t } from "../lib/text.js";
import { LiveTable } from "../table/live.js";
import { openLobby } from "../table/lobby.js";
import { sayAloudHooks } from "../table/say-aloud.js";
import { claimSeats, openSeat } from "../table/seating.js";
import { Session } from "../table/session.js";
import { showFailure } from "./failure.js";

/**
 * What another screen may add to a table.
 * @typedef {object} TableHooks
 * @property {string} [home] Where the way out leads.
 * @property {(session: Session, news: {steps: Step[], notes: Note[]}, aside: HTMLElement) => void} [changed]
 *   Called after each change and each switch of language, with a slot beside the board to write in.
 * @property {() => MenuEntry[]} [moreMenu]
 */

const NO_NEWS = { steps: [], notes: [] };

/**
 * @param {HTMLElement} host
 * @param {string} id
 * @param {Pick<PageContext, "setTitle" | "signal">} context
 * @param {TableHooks} [hooks]
 */
export async function openTable(
  host,
  id,
  { setTitle, signal: leaving },
  { home = "#/", changed, moreMenu = () => [] } = {},
) {
  const ending = new AbortController();
  const { signal } = ending;
  leaving.addEventListener("abort", () => ending.abort());
  const session = await Session.fetch(id, signal);
  const ui = await (await loadGame(session.view.game)).ui();
  leaving.throwIfAborted();
  host.dataset.table = id;
  if (!hold(id) && session.seats.length > 0) toast(t("table.no_storage"));

  /** @type {LiveTable | undefined} */
  let live;
  /** @type {ReturnType<typeof openLobby> | undefined} */
  let lobby;
  const hasRoom = () => !session.view.is_over && session.view.seats.some((seat) => seat.is_open);

  /** @param {{steps: Step[], notes: Note[]}} news */
  function update(news) {
    if (lobby && hasRoom()) {
      lobby.update();
      return;
    }
    live ??= new LiveTable(host, session, { ui, home, moreMenu, setTitle, signal });
    lobby = undefined;
    live.update(news);
    changed?.(session, news, live.shell.aside);
  }

  function enter() {
    lobby = undefined;
    update(NO_NEWS);
    live?.shell.area.focus({ preventScroll: true });
  }

  function showDeleted() {
    ending.abort();
    release(id);
    closeDialogs();
    showFailure(host, new Refusal("table_deleted", {}, 404));
  }

  const hasBegun = session.steps.some((step) => step.seat !== null && session.seats.includes(step.seat));
  if (hasRoom() && !hasBegun && !session.view.class_id) {
    setTitle(gameTitle(session.view.game));
    lobby = openLobby(host, session, { enter, manage: (seat) => openSeat(session, seat) });
  }
  update(NO_NEWS);
  session.connect({ changed: update, tried: (trial) => live?.showTrial(trial), deleted: showDeleted });
  guarded(() => session.resend())();

  return {
    relabel() {
      if (signal.aborted) showDeleted();
      else if (lobby) lobby.relabel();
      else update(NO_NEWS);
    },
  };
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id, part, ...tokens] = context.path;
  if (!id) throw new Refusal("no_such_page");
  if (part === "seat") {
    await claimSeats(id, tokens).catch((error) => {
      if (error.status !== 403) throw error;
      toast(explain(new Refusal("seat_link_expired")), { kind: "error" });
    });
    // The secret must not stay in the address bar, from where it would be shared with the table's link.
    history.replaceState(null, "", `#/table/${id}`);
  }
  const { changed, moreMenu } = sayAloudHooks();
  return openTable(host, id, context, {
    moreMenu,
    changed(session, _news, aside) {
      // A pupil's table belongs inside the class's own page.
      const { class_id } = session.view;
      if (class_id && session.seats.length > 0) location.replace(`#/class/${class_id}`);
      else changed(session, aside);
    },
  });
}
