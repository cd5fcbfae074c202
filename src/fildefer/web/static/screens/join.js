// From a code said aloud to its table or class.

/** @import {PageContext} from "../lib/types.js" */
import { request } from "../lib/api.js";
import { guarded } from "../lib/controls.js";
import { fill, html } from "../lib/dom.js";
import { t } from "../lib/text.js";

/** @param {string} code */
async function addressOf(code) {
  const { kind, id } = await request(
    "GET",
    `ui/codes/${encodeURIComponent(code.replace(/[^\p{L}\p{N}]/gu, "") || "-")}`,
  );
  return `#/${kind}/${id}`;
}

export function joinForm() {
  const code = html("input", {
    type: "text",
    class: "code-input",
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    maxlength: 20,
    placeholder: "000 000",
    "aria-label": t("join.code"),
  });
  const join = guarded(async () => {
    location.hash = await addressOf(code.value);
  });
  return html(
    "form",
    { class: "joined", onsubmit: join },
    code,
    html("button", { class: "button", type: "submit" }, t("join.go")),
  );
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, { path: [code], setTitle }) {
  if (code) {
    location.replace(await addressOf(code));
    return;
  }
  setTitle(t("home.join.title"));
  const card = html(
    "div",
    { class: "card stack" },
    html("h1", null, t("home.join.title")),
    html("p", null, t("home.join.text")),
    joinForm(),
  );
  fill(host, html("div", { class: "page narrow" }, card));
}
