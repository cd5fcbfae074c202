// The pages' requests, and the transport that carries them. Paths are relative, so any root path works.

/** @import {Routes} from "fildefer" */
/** @import {SocketListener} from "./socket.js" */
import { LiveSocket } from "./socket.js";
import { language } from "./text.js";

/** How long a request that needs no thinking may go unanswered before it counts as lost. */
export const TIMEOUT_MS = 10_000;

/** @type {Record<number, string>} */
const PROXY_REFUSALS = {
  413: "request_too_large",
  502: "unreachable",
  503: "unreachable",
  504: "unreachable",
};

/** The server said no, or (with status 0) could not be reached. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {Record<string, any>} [params]
   * @param {number} [status]
   */
  constructor(code, params = {}, status = 0) {
    super(code);
    this.code = code;
    this.params = params;
    this.status = status;
    /** @type {string | undefined} The server's own wording, which also names the place in a file. */
    this.sentence = params.message;
  }
}

/**
 * @typedef {object} RequestOptions
 * @property {unknown} [body] Sent as JSON, unless it is a file.
 * @property {string | null} [token]
 * @property {AbortSignal} [signal]
 * @property {number} [timeout] Milliseconds after which the server counts as unreachable.
 */

/**
 * `AbortSignal.any` would do, but Safari has had it only since 17.4.
 * @param {AbortSignal | undefined} signal
 * @param {number} timeout
 */
function withTimeout(signal, timeout) {
  if (signal?.aborted) return signal;
  const either = new AbortController();
  for (const source of [signal, AbortSignal.timeout(timeout)]) {
    source?.addEventListener("abort", () => either.abort(source.reason), { signal: either.signal });
  }
  return either.signal;
}

/** @type {{id: string, token: string, signal: AbortSignal} | undefined} */
let teacher;

/**
 * Until the page is left, requests with no token count against this class's teacher, not the school's address.
 * @param {NonNullable<typeof teacher>} who
 */
export function askAsTeacher(who) {
  teacher = who;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} options
 */
function sendToServer(method, path, { body, token, signal: leaving, timeout }) {
  const signal = timeout ? withTimeout(leaving, timeout) : leaving;
  const headers = new Headers({ "Accept-Language": language() });
  if (!token && teacher && !teacher.signal.aborted) {
    token = teacher.token;
    headers.set("Fildefer-Class", teacher.id);
  }
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const isJson = body !== undefined && !(body instanceof Blob);
  if (body !== undefined)
    headers.set("Content-Type", isJson ? "application/json" : "application/octet-stream");
  const content = isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body);

  return fetch(path, { method, headers, body: content, signal }).catch(unreachable(leaving));
}

/** @typedef {{send(message: object): void, check(): void}} Connection */

/** How the pages reach their tables: over the network, unless the static site has put local/ in its place. */
export const transport = {
  send: sendToServer,
  /** @type {(path: string, listener: SocketListener<any>, signal: AbortSignal) => Connection} */
  connect: (path, listener, signal) => new LiveSocket(path, listener, signal),
};

/**
 * The answer to a request that was accepted.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function send(method, path, options = {}) {
  const response = await transport.send(method, path, options);
  if (response.ok) return response;
  // A proxy answers in HTML when the server behind it is away, or when a body is too large for it.
  const details = await response.json().catch(() => ({}));
  const code = details.code ?? PROXY_REFUSALS[response.status] ?? "unexpected_answer";
  throw new Refusal(code, details, response.status);
}

/**
 * Asks for an operation. scripts/page_types.py has what each takes and gives from its Python function.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["takes"]} given
 * @param {Omit<RequestOptions, "body">} [options]
 * @returns {Promise<Routes[Route]["gives"]>}
 */
export async function request(route, given, options) {
  const { method, path, body } = spellRequest(route, given);
  const response = await send(method, path, { ...options, body });
  return response.status === 204 ? null : response.json().catch(unreachable(options?.signal));
}

/**
 * Puts each argument in its place: the path if it is named there, else a POST's JSON, else the query.
 * @param {string} route
 * @param {Record<string, unknown>} given A `file` is the whole body.
 */
function spellRequest(route, { file, ...rest }) {
  const [method, pattern] = route.split(" ");
  const path = pattern.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(rest[name])));
  const left = Object.entries(rest).filter(
    ([name, value]) => value !== undefined && !pattern.includes(`{${name}}`),
  );
  if (method === "POST" && !file) return { method, path, body: Object.fromEntries(left) };
  const query = new URLSearchParams(left.map(([name, value]) => [name, String(value)]));
  return { method, path: left.length > 0 ? `${path}?${query}` : path, body: file };
}

/**
 * Turns a failure into a refusal, unless the caller has left. The error's name cannot tell which it is, since
 * some browsers report a timeout as an `AbortError` too.
 * @param {AbortSignal | undefined} leaving
 * @returns {(error: Error) => never}
 */
function unreachable(leaving) {
  return (error) => {
    throw leaving?.aborted ? error : new Refusal("unreachable");
  };
}
