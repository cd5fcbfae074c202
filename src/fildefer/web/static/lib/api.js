// Requests to our own server, always relative to the page so that it works under any root path.

import { language } from "./text.js";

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
 */

/**
 * The server's answer to a request that it accepted.
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function send(method, path, { body, token, signal } = {}) {
  const headers = new Headers({ "Accept-Language": language() });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const isJson = body !== undefined && !(body instanceof Blob);
  if (body !== undefined)
    headers.set("Content-Type", isJson ? "application/json" : "application/octet-stream");
  const content = isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body);

  const response = await fetch(path, { method, headers, body: content, signal }).catch(unreachable);
  if (response.ok) return response;
  // A proxy answers in HTML when the server behind it is away, or when a body is too large for it.
  const details = await response.json().catch(() => ({}));
  const code = details.code ?? PROXY_REFUSALS[response.status] ?? "unexpected_answer";
  throw new Refusal(code, details, response.status);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options) {
  const response = await send(method, path, options);
  return response.status === 204 ? null : response.json().catch(unreachable);
}

/**
 * @param {Error} error
 * @returns {never}
 */
function unreachable(error) {
  throw error.name === "AbortError" ? error : new Refusal("unreachable");
}
