// Looks up a six-digit code, and goes to its table or class.

import { request, TIMEOUT_MS } from "../lib/api.js";
import { html, render } from "../lib/dom.js";
import { explain, t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { guard } from "../ui/controls.js";

/** @import {PageContext} from "../lib/types.js" */

/** @param {string} code */
async function addressOf(code) {
  const { kind, id } = await request(
    "GET ui/codes/{typed}",
    { typed: code.replace(/[^\p{L}\p{N}]/gu, "") || "-" },
    { timeout: TIMEOUT_MS },
  );
  return `#/${kind}/${id}`;
}

export function joinForm() {
  const code = html("input", {
    type: "text",
    name: "code",
    class: "code-input",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    maxlength: 20,
    placeholder: "000 000",
    "aria-label": t("join.code"),
  });
  const join = guard(async (/** @type {{currentTarget: HTMLFormElement}} */ { currentTarget: form }) => {
    location.hash = await addressOf(String(new FormData(form).get("code")));
  });
  return html(
    "form.joined",
    { onsubmit: join },
    code,
    html("button.button", { type: "submit" }, t("join.go")),
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { path: [code], setTitle }) {
  if (code) {
    try {
      return location.replace(await addressOf(code));
    } catch (error) {
      // The form follows, so that a mistyped code can be put right.
      toast(explain(error), { kind: "error" });
    }
  }
  setTitle(t("home.join.title"));
  const card = html(
    "div.card.stack",
    html("h1", t("home.join.title")),
    html("p", t("home.join.text")),
    joinForm(),
  );
  render(host, html("div.page.narrow", card));
}
