// Every request about a table or a record, with the type of its answer.

/** @import {View} from "../lib/types.js" */
/** @import {DamagedSummary, GameHistory, GameRecord, Hint, Identity} from "../lib/protocol.js" */
/** @import {Review, ReviewProgress, SceneStep, SeatGrant, Summary} from "../lib/protocol.js" */
import { Refusal, request } from "../lib/api.js";
import { keysOf, release } from "../lib/keyring.js";
import { t } from "../lib/text.js";
import { confirmDialog } from "../ui/dialog.js";

/** How long a request that needs no thinking may go unanswered before it counts as lost. */
const timeout = 10_000;

/** @param {string} id */
const api = (id) => `api/tables/${encodeURIComponent(id)}`;
/** @param {string} id */
const ui = (id) => `ui/tables/${encodeURIComponent(id)}`;

/** @type {(id: string) => Promise<View>} */
export const getView = (id) => request("GET", api(id), { timeout });

/** @type {(id: string, signal: AbortSignal, timeout?: number) => Promise<GameHistory>} */
export const getHistory = (id, signal, timeout) => request("GET", `${ui(id)}/history`, { signal, timeout });

/** @type {(id: string, since: number, until: number) => Promise<{steps: SceneStep[]}>} */
export const getScenes = (id, since, until) =>
  request("GET", `${ui(id)}/history?scenes=true&since=${since}&until=${until}`, { timeout });

/** @type {(id: string, signal: AbortSignal) => Promise<Review | ReviewProgress>} */
export const pollReview = (id, signal) => request("GET", `${ui(id)}/review?progress=true`, { signal });

/** @type {(id: string) => Promise<GameRecord>} */
export const getRecord = (id) => request("GET", `${api(id)}/record`, { timeout });

/** @type {(ids: string[], signal: AbortSignal) => Promise<{tables: (Summary | DamagedSummary)[]}>} */
export const getSummaries = (ids, signal) =>
  request("POST", "ui/tables/summaries", { body: { ids }, signal, timeout: 3 * timeout });

/** @type {(code: string) => Promise<{kind: "table" | "class", id: string}>} */
export const lookUpCode = (code) => request("GET", `ui/codes/${encodeURIComponent(code)}`, { timeout });

/** @type {(fragment: string) => Promise<{url: string, qr: string}>} */
export const getLink = (fragment) => request("POST", "ui/link", { body: { fragment }, timeout });

/**
 * @param {string} id
 * @param {string} token
 * @returns {Promise<Identity | null>} Null if the table does not know the token.
 */
export async function identify(id, token) {
  return request("GET", `${ui(id)}/me`, { token, timeout }).catch((error) => {
    if (error.status !== 403) throw error;
    return null;
  });
}

/** @type {(id: string, token: string, body: {version: number, moves: string[], request_id: string}) => Promise<View>} */
export const postMoves = (id, token, body) => request("POST", `${api(id)}/moves`, { token, body, timeout });

/** @typedef {"takeback" | "takeback/answer" | "resign" | "pace" | `seats/${number}/${"name" | "bot" | "open"}`} TableChange */

/** @type {(id: string, change: TableChange, token: string | null, body?: object) => Promise<View>} */
export const postChange = (id, change, token, body) =>
  request("POST", `${ui(id)}/${change}`, { token, body, timeout });

/** @type {(id: string, body: {name: string, token: string}) => Promise<SeatGrant>} */
export const postJoin = (id, body) => request("POST", `${ui(id)}/join`, { body, timeout });

/** @type {(id: string, seat: number, token: string | null, body: {token: string}) => Promise<SeatGrant>} */
export const postReissue = (id, seat, token, body) =>
  request("POST", `${ui(id)}/seats/${seat}/reissue`, { token, body, timeout });

/** @type {(id: string, token: string | null) => Promise<{id: string}>} */
export const postRematch = (id, token) => request("POST", `${ui(id)}/rematch`, { token, timeout });

/** @type {(id: string, token: string | null, version: number, signal: AbortSignal) => Promise<Hint>} */
export const postHint = (id, token, version, signal) =>
  request("POST", `${ui(id)}/hint`, { token, body: { version }, signal });

/** @type {(id: string, token: string) => Promise<null>} */
export const deleteTable = (id, token) => request("DELETE", ui(id), { token, timeout });

/** @type {(record: object, signal: AbortSignal) => Promise<GameHistory>} */
export const replay = (record, signal) => request("POST", "ui/replay", { body: { record }, signal });

/** @type {(record: GameRecord, since: number, until: number) => Promise<{steps: SceneStep[]}>} */
export const replayScenes = (record, since, until) =>
  request("POST", "ui/replay", { body: { record, since, until, scenes: true } });

/** @type {(record: GameRecord, signal: AbortSignal) => Promise<Review | ReviewProgress>} */
export const pollRecordReview = (record, signal) =>
  request("POST", "ui/review?progress=true", { body: { record }, signal });

/**
 * Deletes a table that this browser created, or forgets another's, after asking.
 * @param {string} id
 * @returns {Promise<boolean>} Whether it was removed.
 */
export async function removeTable(id) {
  const { owner } = keysOf(id);
  const topic = owner ? "delete" : "forget";
  const question = { title: t(`${topic}.title`), text: t(`${topic}.text`), action: t(`${topic}.action`) };
  if (!(await confirmDialog(question))) return false;
  try {
    if (owner) await deleteTable(id, owner);
  } catch (error) {
    // Another tab, or a request whose answer was lost, may have deleted it already.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  release(id);
  return true;
}
