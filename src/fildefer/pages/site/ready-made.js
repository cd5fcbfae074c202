// Answers that were worked out when the site was built, and so need no Python.

import { addressOf, release } from "./release.js";

/**
 * @param {string} method
 * @param {string} path With its query.
 * @param {unknown} [body]
 * @returns {Promise<Response> | null} Null if Python must answer.
 */
export function readyMade(method, path, body) {
  const [route, query] = path.split("?");
  const game = method === "GET" && route.match(/^ui\/print\/(\w+)$/)?.[1];
  if (game) {
    const asked = new URLSearchParams(query);
    const ink = asked.get("ink_saving") === "true" ? "-ink-saving" : "";
    const usual = `fildefer-${game}-${asked.get("lang")}-${asked.get("paper")}${ink}`;
    // The first preset, the published game, is not in a kit's name.
    const name = [`${usual}-${asked.get("preset")}`, usual].find((each) => each in release.files);
    return name ? fetch(addressOf(name)) : null;
  }
  const json = JSON.stringify(body ?? null);
  const found = release.answers.find(
    (answer) => answer.method === method && answer.path === path && JSON.stringify(answer.body) === json,
  );
  return found ? fetch(found.file) : null;
}
