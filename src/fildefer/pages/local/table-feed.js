// Takes the place of a table's socket: sends each new view to its page, and plays its bots while it is open.

import { Refusal, request } from "../lib/api.js";
import { load } from "../lib/storage.js";
import { explain, t } from "../lib/text.js";
import { PythonError } from "../site/python.js";
import { ownServiceWorker } from "../site/release.js";
import { toast } from "../ui/announce.js";
import { isStorageBlocked, onRowChange, readRows } from "./database.js";
import { workers } from "./requests.js";

/** @import {SocketListener, TableMessage} from "../lib/socket.js" */
/** @import {Row} from "./database.js" */

const RETRY_MS = { overtaken: 300, failed: 5000 };

/**
 * So that a first reply or hint comes as quickly as the next. On a first visit, a hint's download can wait.
 * @param {Row} row
 */
function prepareToThink({ summary: { game, seats, is_over }, progress }) {
  const levels = [...seats.map(({ bot }) => bot), progress.hints && ownServiceWorker() && "master"];
  if (is_over || !levels.some(Boolean)) return;
  workers.thinking.call("fildefer.site.runtime.calls:load_bots", game, levels).catch(() => {});
}

export class TableFeed {
  #revision = -1;
  #checking = Promise.resolve();
  /** Two tabs may both do a job. It is the table's version that makes a move count once. */
  #isWorking = false;
  /** @type {string | null} The last failure that was shown, so that retries do not repeat it. */
  #complaint = null;
  #id;
  #listener;
  #signal;

  /**
   * @param {string} path As for the server's socket: `api/tables/ID/live`.
   * @param {SocketListener<TableMessage>} listener
   * @param {AbortSignal} signal
   */
  constructor(path, listener, signal) {
    this.#id = path.split("/")[2];
    this.#listener = listener;
    this.#signal = signal;
    if (signal.aborted) return;
    onRowChange((id) => id === this.#id && this.check(), signal);
    // A page that was frozen has missed the other tabs' messages.
    addEventListener("pageshow", () => this.check(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.check(), { signal });
    this.check();
    if (isStorageBlocked()) this.#checking.then(() => toast(t("device.storage_blocked")));
  }

  /** Nobody else is watching, so there is nobody to greet or to show a trial to. */
  send() {}

  /** Looks at what is stored now. */
  check() {
    this.#checking = this.#checking.then(() => this.#look()).catch((error) => this.#retryAfter(error));
  }

  async #look() {
    const row = (await readRows([this.#id]))[this.#id];
    if (this.#signal.aborted) return;
    if (!row) return this.#listener.gone();
    if (this.#revision < 0) prepareToThink(row);
    if (row.revision !== this.#revision) {
      const view = await request(
        "GET api/tables/{table_id}",
        { table_id: this.#id },
        { signal: this.#signal },
      );
      this.#listener.heard({ type: "view", view });
      this.#revision = row.revision;
    }
    if (!row.owed || this.#isWorking) return;
    this.#isWorking = true;
    this.#work(row.owed)
      .finally(() => {
        this.#isWorking = false;
      })
      .then(
        () => this.check(),
        (error) => this.#retryAfter(error),
      );
  }

  /** @param {object} owed */
  async #work(owed) {
    const [job, options] = [{ table_id: this.#id, owed }, { signal: this.#signal }];
    const thinking = request(
      "POST device/tables/{table_id}/think",
      { ...job, pace: load("bot_pace", null) },
      options,
    );
    const { result, pause } = await thinking.catch((error) => {
      if (!(error instanceof PythonError)) throw error;
      // As on a server, a bot that fails plays a simple move.
      console.error(error);
      return { result: null, pause: 0 };
    });
    await new Promise((resolve) => setTimeout(resolve, 1000 * pause));
    await request("POST device/tables/{table_id}/apply", { ...job, result }, options);
    this.#complaint = null;
  }

  /** @param {unknown} error */
  #retryAfter(error) {
    if (this.#signal.aborted) return;
    const isOvertaken = error instanceof Refusal && ["stale_version", "no_such_table"].includes(error.code);
    setTimeout(() => this.check(), isOvertaken ? RETRY_MS.overtaken : RETRY_MS.failed);
    if (isOvertaken || explain(error) === this.#complaint) return;
    this.#complaint = explain(error);
    toast(this.#complaint, { kind: "error" });
  }
}
