// What can be done at a live table besides moving.

import { html, render } from "../lib/dom.js";
import { config, offerOf } from "../lib/games.js";
import { askTable, createTable } from "../lib/keyring.js";
import { chosenPace, onChange } from "../lib/preferences.js";
import { save } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { nextGameButton } from "../rivals/cards.js";
import { levelFaced } from "../rivals/tally.js";
import { aidFields } from "../setup/fields.js";
import { defaultPlan, presetPlan, tableRequest } from "../setup/plan.js";
import { seatEditor, seatRequests } from "../setup/seat-editor.js";
import { refuse } from "../ui/announce.js";
import { button, field, select } from "../ui/controls.js";
import { confirmDialog, openLiveDialog } from "../ui/dialog.js";
import { isRival, RIVALS, seatNames } from "../ui/seats.js";
import { saveFile } from "../ui/share.js";
import { seatsAfter } from "./holders.js";
import { defeatToTell } from "./result.js";

/** @import {GameRecord} from "fildefer/tables" */
/** @import {Seat, View} from "../lib/types.js" */
/** @import {Session} from "./session.js" */

/**
 * The seat here whose last turn is the latest that can be taken back.
 * @param {Session} session
 */
function takebackSeat({ view, seats, steps }) {
  const able = seats.filter((seat) => view.seats[seat].can_take_back);
  return steps.findLast((step) => step.seat !== null && able.includes(step.seat))?.seat ?? able[0] ?? null;
}

/**
 * Answers a request for every seat here that is being waited for.
 * @param {Session} session
 * @param {boolean} accept
 */
export async function answerTakeback(session, accept) {
  for (const seat of session.seats) {
    if (session.view.takeback?.waiting.includes(seat))
      await session.change("POST ui/tables/{table_id}/takeback/answer", seat, { accept });
  }
}

/**
 * @param {Session} session
 * @param {boolean} [is_roll] Whether to correct the last typed roll, and not to take back a turn.
 */
export async function askTakeback(session, is_roll = false) {
  const seat = is_roll ? session.activeSeats[0] : takebackSeat(session);
  await session.change("POST ui/tables/{table_id}/takeback", seat, {
    version: session.view.version,
    is_roll,
  });
}

/**
 * Asks for confirmation, and on a shared screen which player is resigning.
 * @param {Session} session
 */
export async function openResignation(session) {
  const { activeSeats: mine, view } = session;
  const names = seatNames(view.seats);
  let resigner = mine.find((seat) => seat === view.to_move) ?? mine[0];
  const consequence = html("p", { "aria-live": "polite" });
  /** @param {number} seat */
  const choose = (seat) => {
    resigner = seat;
    const isEnd = view.seats[seat].resigning_ends_game;
    render(consequence, t(isEnd ? "resign.text.ends" : "resign.text.goes_on", { name: names[seat] }));
  };
  choose(resigner);
  const choices = mine.map((seat) => ({ value: seat, label: names[seat] }));
  const text = [mine.length > 1 && field(t("resign.who"), select(choices, resigner, choose)), consequence];
  if (await confirmDialog({ title: t("resign.title"), text, action: t("resign.title") }))
    await session.change("POST ui/tables/{table_id}/resign", resigner, {});
}

/**
 * Goes to the next game. For a player, the server creates it if there is none or it has been deleted.
 * @param {Session} session
 */
export async function rematch(session) {
  const token = session.tokenFor(session.seats.at(0));
  const next = token && (await askTable("POST ui/tables/{table_id}/rematch", session.id, {}, { token }));
  location.hash = `#/table/${next ? next.id : session.view.rematch}`;
}

/**
 * Offers a player here who lost the way to play that would suit them, with the same board and players.
 * @param {Session} session
 */
export function presetButton({ view, seats: own, you }) {
  const offer = offerOf(view.game);
  const defeat = defeatToTell(view, you);
  const preset = offer.presets.find(({ name }) => name === defeat?.preset);
  if (!preset || !defeat || !own.includes(defeat.seat) || view.class_id) return null;
  const start = () => {
    const standard = offer.boards.find(({ data }) => JSON.stringify(data) === JSON.stringify(view.board));
    const board = standard ?? { name: view.board.name, data: view.board, scene: view.scene, isOwn: true };
    const seats = view.seats.map(({ name, bot, is_stand_in }, seat) =>
      bot || own.includes(seat) ? { name: is_stand_in ? "" : (name ?? ""), bot } : { open: true },
    );
    const plan = { ...defaultPlan(offer), ...presetPlan(offer, preset), board };
    const { hints, own_dice } = view;
    save(`preset.${offer.name}`, preset.name);
    return createTable("api/tables", { ...tableRequest(offer, plan, [], seats), seats, hints, own_dice });
  };
  const key = `preset.${offer.name}.${preset.name}`;
  return nextGameButton({ picture: null, title: t(`${key}.try`), help: t(`${key}.why`) }, start);
}

/** @param {GameRecord} record */
export function downloadRecord(record) {
  const file = new Blob([`${JSON.stringify(record, null, 1)}\n`], { type: "application/json" });
  saveFile(file, `fildefer-${record.game}-${new Date().toISOString().slice(0, 10)}.json`);
}

/**
 * Who is proposed for a seat in the new game: a bot stays a bot, and a player who resigned may play again.
 * @param {Seat} seat
 * @param {string[]} levels The bots that can be had here.
 */
function planFor(seat, levels) {
  const { name, bot, is_stand_in, has_resigned } = seat;
  if (!bot || has_resigned) return { kind: "person", name: name ?? "" };
  return {
    kind: levels.includes(bot) ? bot : levels[0],
    name: is_stand_in || isRival(seat) ? "" : (name ?? ""),
  };
}

/**
 * Asks who plays, and starts a new table from a moment of a table or a record.
 * @param {GameRecord | null} record Null for a table.
 * @param {View} view Its last position.
 * @param {number} ply
 */
export function playOn(record, view, ply) {
  const offer = offerOf(view.game);
  const levels = [...offer.levels, ...config.outside_bots];
  const plans = seatsAfter(view, ply).map((seat) => planFor(seat, levels));
  const aids = { hints: view.hints, own_dice: view.own_dice };
  const source = view.id ? { table_id: view.id } : { record };
  const start = () => createTable("ui/tables", { ...source, ply, seats: seatRequests(plans), ...aids });
  const dialog = openLiveDialog(() => ({
    title: t("record.play_on"),
    body: [
      html("p", t("record.play_on.text", { ply })),
      seatEditor(offer, plans, () => dialog.redraw(), [plans.length]),
      aidFields(offer, aids),
      button(t("setup.start"), start, { look: "primary large" }),
    ],
  }));
}

/**
 * A tool that is off keeps its press, to say why. The first use in a game that counts is confirmed.
 * @param {Session} session
 * @param {{label: string, icon: string, why: string | false}} shown `why` is a catalogue key.
 * @param {() => unknown} use
 */
function aidButton(session, { label, icon, why }, use) {
  const press = async () => {
    if (why) return refuse(t(why));
    const { view } = session;
    const level = view.is_unaided && levelFaced(view);
    const question = level && {
      title: label,
      text: t("aid.stops_counting", { name: RIVALS[level] }),
      action: t("aid.go_on"),
    };
    if (!question || (await confirmDialog(question))) await use();
  };
  return button(label, press, { icon, look: "tool", "aria-disabled": Boolean(why) });
}

/**
 * @param {Session} session
 * @param {() => unknown} askForHint
 */
export function hintButton(session, askForHint) {
  const why = !session.canPlay && (session.view.is_paused ? "error.paused" : "aid.why.not_your_turn");
  return aidButton(session, { label: t("table.hint"), icon: "hint", why }, askForHint);
}

/** @param {Session} session */
export function takebackButton(session) {
  const { view, steps, activeSeats } = session;
  const hasTurn = takebackSeat(session) !== null;
  const isRoll = view.can_correct_roll && !hasTurn;
  const hasMoved = steps.some(({ seat }) => seat !== null && activeSeats.includes(seat));
  const why =
    (view.is_paused && "error.paused") ||
    (view.takeback && "aid.why.asked") ||
    (!hasTurn && !isRoll && (hasMoved ? "aid.why.too_late" : "aid.why.no_move"));
  const label = t(isRoll ? "table.correct_roll" : "table.takeback");
  return aidButton(session, { label, icon: "undo", why }, () => askTakeback(session, isRoll));
}

/**
 * On opening, only the table's creator or its one person sets the pace, so that guests do not undo each
 * other's. Any player sets it by changing the setting at the table.
 * @param {Session} session
 * @param {AbortSignal} signal
 */
export function keepPace(session, signal) {
  const send = () => {
    const { is_over, pace, seats } = session.view;
    const seat = session.seats.at(0) ?? null;
    if (is_over || pace === chosenPace() || !seats.some(({ bot }) => bot) || !session.tokenFor(seat)) return;
    // If this fails the bots keep their pace until the table is next opened.
    session.change("POST ui/tables/{table_id}/pace", seat, { pace: chosenPace() }).catch(() => {});
  };
  if (session.isOwner || session.isAllHere) send();
  onChange("pace", send, signal);
}
