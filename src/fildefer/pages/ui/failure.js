// The screen for an address that leads nowhere.

import { html, render } from "../lib/dom.js";
import { explain, t } from "../lib/text.js";
import { button } from "./controls.js";

/**
 * @param {HTMLElement} host
 * @param {any} error
 * @param {import("../lib/dom.js").Child} [moreWays] Buttons that lead back, beside Home.
 */
export function showFailure(host, error, moreWays) {
  const isFinal = error?.code === "no_such_page" || (error?.status >= 400 && error.status < 429);
  const ways = html(
    "div.row",
    button(t("common.home"), "#/", { look: isFinal ? "primary" : "" }),
    moreWays,
    !isFinal && button(t("common.retry"), () => location.reload(), { look: "primary" }),
  );
  const card = html(
    "div.card.stack.failure",
    html("h1", t("failure.title")),
    html("p", explain(error)),
    ways,
  );
  render(host, html("div.page.narrow", card));
}
