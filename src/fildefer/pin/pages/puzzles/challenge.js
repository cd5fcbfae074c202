// A score to beat: the scores that links have brought for a puzzle, and sending them on with one's own.

import { request } from "../../../pages/lib/api.js";
import { html, render } from "../../../pages/lib/dom.js";
import { load, save } from "../../../pages/lib/storage.js";
import { t } from "../../../pages/lib/text.js";
import { button, fieldGroup, fold, guarded } from "../../../pages/ui/controls.js";
import { openDialog } from "../../../pages/ui/dialog.js";
import { nameInput, ownName, rememberName } from "../../../pages/ui/names.js";
import { linkWays, linkWith, shareText } from "../../../pages/ui/share.js";

/** @import {Entry, Score} from "fildefer/pin" */
/** @typedef {Omit<Score, "name">} Tried */

/** The highest first. @param {string} id @returns {Score[]} */
export function scoresAt(id) {
  return load(`pin.challenge.${id}`, []);
}

/** Ranks and stores a puzzle's scores. @param {string} id @param {Entry[]} all */
async function gather(id, all) {
  const entries = all.map(({ name, string, is_helped }) => ({ name, string, is_helped }));
  const challenge = await request("POST ui/pin/puzzles/{name}/challenge", { name: id, entries });
  save(`pin.challenge.${id}`, challenge.scores);
  return challenge;
}

/** Adds a link's scores to those already here, and gives its puzzle. @param {string} code @param {AbortSignal} signal */
export async function receiveChallenge(code, signal) {
  const { puzzle, scores } = await request("POST ui/pin/challenge", { code }, { signal });
  await gather(puzzle.id, [...scoresAt(puzzle.id), ...scores]);
  return puzzle;
}

/** @param {Score[]} scores @param {((score: Score) => unknown) | null} show */
function ledger(scores, show) {
  const rows = scores.map((each) =>
    html(
      "tr",
      null,
      html(
        "th",
        { scope: "row" },
        each.name,
        " ",
        each.is_helped && html("small", { class: "muted" }, t("pin.challenge.helped")),
      ),
      html("td", null, html("b", null, each.score)),
      show &&
        html(
          "td",
          null,
          button(t("pin.challenge.see", each), () => show(each), { icon: "eye", look: "quiet icon-only" }),
        ),
    ),
  );
  return rows.length > 0 && html("table", { class: "ledger" }, html("tbody", null, rows));
}

/** The scores so far. Once a string is confirmed, their strings can be seen, and it can be sent on with them.
 * @param {string} id @param {Tried | null} tried @param {(score: Score) => unknown} show */
export function openChallenge(id, tried, show) {
  // Each name that is tried is added to these, so that a corrected one leaves nothing behind.
  const earlier = scoresAt(id);
  const list = html("div", { class: "pin-scores" });
  const ways = html("div", { class: "stack" });
  const see = (/** @type {Score} */ other) => {
    dialog.close();
    return show(other);
  };
  const add = () => html("button", { class: "button primary", type: "submit" }, t("pin.challenge.add"));
  const input = nameInput(ownName(), {
    required: true,
    "aria-label": t("common.your_name"),
    oninput: () => render(ways, add()),
  });
  // The link is made before the press that sends it, since a phone only shares straight after a tap.
  const submit = guarded(async () => {
    const name = input.value;
    if (!tried) return;
    const { code, scores } = await gather(id, [...earlier, { ...tried, name }]);
    if (name !== input.value) return;
    if (!ownName()) rememberName(name);
    const send = () => shareText(t("pin.challenge.message", scores[0]), linkWith(code));
    render(list, ledger(scores, see));
    render(
      ways,
      button(t("pin.challenge.send"), send, { icon: "share", look: "primary" }),
      fold(t("common.more"), html("div", { class: "stack" }, linkWays(code, `fildefer-pin-${id}`))),
    );
  });
  const form = html(
    "form",
    { class: "stack", onsubmit: submit },
    fieldGroup(t("common.your_name"), input),
    ways,
  );
  render(list, ledger(earlier, tried && see));
  render(ways, add());
  const help = html("p", { class: "help" }, t(tried ? "pin.challenge.text" : "pin.challenge.hidden"));
  const dialog = openDialog({ title: t("pin.challenge.title"), body: [list, tried && form, help] });
  if (ownName()) submit();
}
