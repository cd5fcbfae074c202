// What can be done at a live table besides moving.

/** @import {Session} from "./session.js" */
import { request } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { confirmDialog, openDialog } from "../lib/dialog.js";
import { fill, html } from "../lib/dom.js";
import { offerOf } from "../lib/games.js";
import { enterTable, hold, keysOf } from "../lib/keyring.js";
import { seatNames } from "../lib/names.js";
import { saveFile } from "../lib/share.js";
import { t } from "../lib/text.js";
import { seatEditor, seatRequests } from "../screens/seat-editor.js";

/**
 * The seat here whose last turn is the latest that can be taken back.
 * @param {Session} session
 */
export function takebackSeat({ view, seats, steps }) {
  const able = seats.filter((seat) => view.seats[seat].can_take_back);
  return steps.findLast((step) => step.seat !== null && able.includes(step.seat))?.seat ?? null;
}

/**
 * Answers a request for every seat here that is being waited for.
 * @param {Session} session
 * @param {boolean} accept
 */
export async function answerTakeback(session, accept) {
  for (const seat of session.seats) {
    if (session.view.takeback?.waiting.includes(seat)) await session.act("takeback/answer", seat, { accept });
  }
}

/** @param {Session} session */
export async function askTakeback(session) {
  await session.act("takeback", takebackSeat(session), { version: session.view.version });
}

/**
 * @param {Session} session
 * @param {number} seat
 */
export async function resign(session, seat) {
  const { seats } = session.view;
  const isLastRival = seats.filter((other) => !other.has_resigned).length <= 2;
  const text = t(isLastRival ? "resign.text.ends" : "resign.text.goes_on", { name: seatNames(seats)[seat] });
  if (await confirmDialog({ title: t("resign.title"), text, action: t("resign.title") })) {
    await session.act("resign", seat);
  }
}

/**
 * Goes to the next game, where the same secrets hold and everyone sits one place earlier.
 * @param {Session} session
 */
export async function rematch(session) {
  const id = session.view.rematch ?? (await session.act("rematch", session.seats[0] ?? null)).id;
  const { tokens, owner } = keysOf(session.id);
  const count = session.view.seats.length;
  const moved = session.seats.map((seat) => [(seat + count - 1) % count, tokens[seat]]);
  // Whatever has been reissued there since takes precedence.
  hold(id, { tokens: { ...Object.fromEntries(moved), ...keysOf(id).tokens }, owner });
  location.hash = `#/table/${id}`;
}

/** @param {any} record */
export function downloadRecord(record) {
  const file = new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" });
  saveFile(file, `fildefer-${record.game}-${new Date().toISOString().slice(0, 10)}.json`);
}

/**
 * Starts a new table from a moment of a record.
 * @param {any} record
 * @param {number} ply
 */
export function playOn(record, ply) {
  const plans = record.players.map((/** @type {string} */ name) => ({ kind: "person", name }));
  const editor = html("div");
  const draw = () => fill(editor, seatEditor(offerOf(record.game), plans, draw, [plans.length]));
  const start = async () => {
    const { format, game, players, options, board } = record;
    const sofar = { format, game, players, options, board, moves: record.moves.slice(0, ply) };
    enterTable(await request("POST", "ui/tables", { body: { record: sofar, seats: seatRequests(plans) } }));
  };
  draw();
  openDialog({
    title: t("record.play_on"),
    body: [
      html("p", null, t("record.play_on.text", { ply })),
      editor,
      button(t("setup.start"), start, { look: "primary large" }),
    ],
  });
}
