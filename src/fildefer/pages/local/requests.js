// Answers the pages' requests on this device: reads the rows, asks Python, and stores before answering.

/** @import {RequestOptions} from "../lib/api.js" */
/** @import {Row, Write} from "./database.js" */
import { config } from "../lib/games.js";
import { language } from "../lib/text.js";
import { Python } from "../site/python.js";
import { fetchReadyMade } from "../site/release.js";
import { readRows, writeRows } from "./database.js";

/** @typedef {{status: number, text: string, writes: Write[]} | {needs: string} | {progress: number}} Outcome */

const ANSWER = "fildefer.site.local.routes:answer";
const TABLE_ID = /^\w+\/tables\/([^/?]+)/;
const PROGRESS_EVERY_MS = 400;

/** Quick requests have a worker to themselves, so that no search or review holds up a move. */
export const workers = { quick: new Python(), thinking: new Python() };

/**
 * @param {number} status
 * @param {string} text
 */
function jsonResponse(status, text) {
  return new Response(status === 204 ? null : text, {
    status,
    headers: { "Content-Type": "application/json" },
  });
}

/**
 * Needs no Python, so that the home page does not wait for it.
 * @param {string[]} ids
 */
async function summaries(ids) {
  const rows = /** @type {Row[]} */ (Object.values(await readRows(ids)).filter(Boolean));
  const tables = rows.map(({ id, summary }) => (summary?.id === id ? summary : { id, is_damaged: true }));
  return jsonResponse(200, JSON.stringify({ tables }));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 */
async function askPython(method, path, { body = null, token = null, signal }) {
  const line = `${method} ${path.split("?")[0]}`;
  const thinks = config.thinking_routes.some((route) => new RegExp(`^${route}$`).test(line));
  const python = thinks ? workers.thinking : workers.quick;
  const asked = { method, path, token, language: language() };
  const content = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body;
  const ids = path.match(TABLE_ID)?.slice(1).map(decodeURIComponent) ?? [];
  const showsProgress = path.includes("progress=true") || Object(body).progress === true;
  const reportAt = showsProgress ? Date.now() + PROGRESS_EVERY_MS : Number.POSITIVE_INFINITY;

  for (;;) {
    // Read again each time round, so that a job ends as soon as its table has moved on.
    const rows = await readRows(ids);
    signal?.throwIfAborted();
    /** @type {Outcome} */
    const outcome = await python.call(ANSWER, asked, content, rows);
    if ("needs" in outcome) {
      ids.push(outcome.needs);
    } else if ("progress" in outcome) {
      if (Date.now() >= reportAt) return jsonResponse(200, JSON.stringify(outcome));
    } else if (await writeRows(outcome.writes, rows)) {
      return jsonResponse(outcome.status, outcome.text);
    } else {
      ids.push(...outcome.writes.map(({ id }) => id));
    }
  }
}

/**
 * Takes the place of a request to a server. It has no timeout, since Python may still be on its way.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 * @returns {Promise<Response>}
 */
export async function sendToDevice(method, path, options) {
  const response = await (path === "ui/tables/summaries"
    ? summaries(/** @type {{ids: string[]}} */ (options.body).ids)
    : (fetchReadyMade(path, options.body) ?? askPython(method, path, options)));
  options.signal?.throwIfAborted();
  return response;
}
