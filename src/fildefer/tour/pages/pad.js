/** For a game on paper: a dice roller and a score pad, on one screen. Both survive a reload. */

import { request, TIMEOUT_MS } from "../../pages/lib/api.js";
import { html, keep, render } from "../../pages/lib/dom.js";
import { gameTitle, loadStyles, offerOf } from "../../pages/lib/games.js";
import { animate } from "../../pages/lib/motion.js";
import { sound } from "../../pages/lib/sound.js";
import { fitShape, load, save } from "../../pages/lib/storage.js";
import { explain, number, t } from "../../pages/lib/text.js";
import { announce, refuse } from "../../pages/ui/announce.js";
import { button } from "../../pages/ui/controls.js";
import { confirmDialog } from "../../pages/ui/dialog.js";
import { icon } from "../../pages/ui/icons.js";
import { nameInput } from "../../pages/ui/seats.js";
import { addWords, medal } from "./pieces.js";
import { DICE } from "./scene.js";
import { Tray } from "./tray.js";
import { rollSentence, tokenName } from "./words.js";

/** @import {PadScores, TokenName, TokenRule} from "fildefer/tour" */
/** @import {PageContext} from "../../pages/lib/types.js" */
/** @import {Pile} from "./tray.js" */

const STORAGE_KEY = "tour.pad";
const LONGEST_SUM = 300;
const NO_ROLL = { groups: [], pool: { dice: [], pips: 0, taken: false } };

/** Amounts are kept as typed. @typedef {{name: string, squares: string, rivets: string}} Column */
/**
 * @typedef {object} Pad
 * @property {Column[]} players
 * @property {Partial<Record<TokenName, number | null>>} tokens The seat to which each was given.
 * @property {number} round How many times the dice were rolled.
 * @property {number[]} dice The last roll, or none.
 * @property {(number | "pool")[]} taken
 */

/** @param {string} [name] @returns {Column} */
const blankColumn = (name = "") => ({ name, squares: "", rivets: "" });

/** @param {string[]} names @returns {Pad} */
const blankPad = (names) => ({
  players: names.map(blankColumn),
  tokens: {},
  round: 0,
  dice: [],
  taken: [],
});

/** What is stored, perhaps by another tab. Whatever cannot be read is left blank. @param {number[]} playerCounts */
export function loadPad(playerCounts) {
  const blank = blankPad(Array(playerCounts[0]).fill(""));
  const pad = load(STORAGE_KEY, blank);
  if (!playerCounts.includes(pad.players.length)) return blank;
  const players = pad.players.map((each) => fitShape(each, blankColumn()));
  return { ...pad, players, dice: pad.dice.filter((face) => [1, 2, 3, 4, 5, 6].includes(face)) };
}

/** A phone's number pad has no plus, so this key types one, and leaves that pad open.
 * @param {HTMLInputElement} input */
function typePlus(input) {
  if (/\d$/.test(input.value)) input.value += "+";
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
  input.dispatchEvent(new Event("input"));
}

class ScorePad {
  #offer = offerOf("tour");
  /** @type {TokenRule[]} */
  #tokens = this.#offer.boards[0].scene.rules.tokens;
  #tray = new Tray((pile) => this.#toggleTaken(pile));
  #pad = loadPad(this.#offer.player_counts);
  /** @type {PadScores | null} */
  #scores = null;
  /** Why there are no scores. */
  #failure = "";
  #page = html("div.page.tour-pad");

  /** @param {HTMLElement} host */
  constructor(host) {
    render(host, keep(this.#page));
  }

  /** Shows what is stored, perhaps by another tab. */
  reload() {
    this.#pad = loadPad(this.#offer.player_counts);
    this.#score();
  }

  /** @param {Partial<Pad>} changed */
  #change(changed) {
    this.#pad = { ...this.#pad, ...changed };
    save(STORAGE_KEY, this.#pad);
    return this.#score();
  }

  /** Draws the pad at once, and again with its scores, unless it has changed meanwhile. */
  async #score() {
    const pad = this.#pad;
    this.#draw();
    const players = pad.players.map(({ squares, rivets }) => ({ squares, rivets }));
    const claims = this.#tokens.flatMap(({ name: token }) => {
      const seat = pad.tokens[token];
      return typeof seat === "number" ? [{ token, seat }] : [];
    });
    const [scores, failure] = await request(
      "POST ui/tour/pad",
      { players, claims, dice: pad.dice },
      { timeout: TIMEOUT_MS },
    ).then(
      (answer) => /** @type {const} */ ([answer, ""]),
      (error) => /** @type {const} */ ([null, explain(error)]),
    );
    if (pad !== this.#pad) return;
    [this.#scores, this.#failure] = [scores, failure];
    this.#draw();
  }

  async #roll() {
    const dice = Array.from({ length: DICE }, () => 1 + Math.floor(Math.random() * 6));
    const round = this.#pad.round + 1;
    await this.#change({ dice, round, taken: [] });
    if (!this.#scores) return;
    sound("dice");
    announce(rollSentence(round, this.#scores.roll));
    this.#tray.node.querySelectorAll(".tour-die").forEach((die, index) => {
      const thrown = { translate: "0 -60%", rotate: `${index % 2 ? 200 : -200}deg`, opacity: 0, offset: 0 };
      animate(die, [thrown], { duration: 380, delay: index * 20 });
    });
  }

  /** @param {Pile} pile */
  #toggleTaken(pile) {
    const { taken } = this.#pad;
    this.#change({
      taken: taken.includes(pile) ? taken.filter((other) => other !== pile) : [...taken, pile],
    });
  }

  async #removeLast() {
    const { players, tokens } = this.#pad;
    const seat = players.length - 1;
    const question = {
      title: t("tour.pad.remove"),
      text: t("tour.pad.remove.text", { name: this.#nameOf(seat) }),
      action: t("tour.pad.erase"),
    };
    if ((players[seat].squares || players[seat].rivets) && !(await confirmDialog(question))) return;
    const kept = Object.entries(tokens).filter(([, holder]) => holder !== seat);
    this.#change({ players: players.slice(0, seat), tokens: Object.fromEntries(kept) });
  }

  async #clear() {
    const question = {
      title: t("tour.pad.clear"),
      text: t("tour.pad.clear.text"),
      action: t("tour.pad.erase"),
    };
    if (await confirmDialog(question)) this.#change(blankPad(this.#pad.players.map(({ name }) => name)));
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return this.#pad.players[seat].name.trim() || t("seat.unnamed.person", { number: seat + 1 });
  }

  /** @param {number} seat @param {keyof Column} part */
  #editing(seat, part) {
    /** @param {{currentTarget: HTMLInputElement}} event */
    const oninput = ({ currentTarget: input }) => {
      // `render` leaves the caret alone as long as this attribute agrees with the description.
      input.defaultValue = input.value;
      const { players } = this.#pad;
      this.#change({ players: players.with(seat, { ...players[seat], [part]: input.value }) });
    };
    return { "data-key": `${part}-${seat}`, oninput };
  }

  /** @param {number} seat @param {"squares" | "rivets"} part */
  #amountField(seat, part) {
    return html("input", {
      value: this.#pad.players[seat][part],
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: LONGEST_SUM,
      placeholder: "0",
      "aria-label": t("tour.pad.cell", { label: t(`tour.score.${part}`), name: this.#nameOf(seat) }),
      "aria-invalid": this.#scores?.lines[seat]?.[part] === null,
      ...this.#editing(seat, part),
    });
  }

  /** @param {number} seat @param {TokenRule} token */
  #tokenButton(seat, { name: token, minimum, worth }) {
    const { tokens } = this.#pad;
    const label = t("tour.pad.cell", { label: tokenName(token), name: this.#nameOf(seat) });
    const onclick = async () => {
      await this.#change({ tokens: { ...tokens, [token]: tokens[token] === seat ? null : seat } });
      if (token === "rivets" && this.#scores?.remarks.includes(token))
        refuse(t("tour.pad.why.rivets", { minimum }));
    };
    const isHeld = this.#scores?.holders[token] === seat;
    return html(
      "button.tour-pad-token",
      { "aria-pressed": isHeld, "data-key": `${token}-token-${seat}`, onclick },
      addWords(label, medal(token), html("b.tour-worth", `+${worth}`)),
    );
  }

  /** @param {number} seat */
  #playerLine(seat) {
    const { name } = this.#pad.players[seat];
    const { score = null, leads = false } = this.#scores?.lines[seat] ?? {};
    const label = t("setup.name_of", { number: seat + 1 });
    return html(
      "li",
      { class: `seat-${seat}` },
      nameInput(name, {
        "aria-label": label,
        placeholder: this.#nameOf(seat),
        ...this.#editing(seat, "name"),
      }),
      this.#amountField(seat, "squares"),
      button(t("tour.pad.plus"), ({ currentTarget }) => typePlus(currentTarget.previousElementSibling), {
        icon: "plus",
        look: "icon-only",
        "data-key": `plus-${seat}`,
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      }),
      this.#amountField(seat, "rivets"),
      this.#tokens.map((token) => this.#tokenButton(seat, token)),
      html(
        "output",
        { "aria-label": t("tour.pad.cell", { label: t("tour.pad.total"), name: this.#nameOf(seat) }) },
        leads && addWords(t("tour.pad.leads"), icon("star")),
        score === null ? "?" : number(score),
      ),
    );
  }

  #ledger() {
    const headings = [
      ...["squares", "rivets"].map((part) => html("span", { class: `is-${part}` }, t(`tour.score.${part}`))),
      html("i", t("tour.pad.most")),
      ...this.#tokens.map(({ name }) => html("small", t(`tour.pad.most.${name}`))),
    ];
    // The rivets' token moves by itself, so an earlier claim to it needs no remark.
    const remarks = (this.#scores?.remarks ?? [])
      .filter((remark) => remark !== "rivets")
      .map((remark) =>
        t(
          `tour.pad.why.${remark}`,
          this.#tokens.find(({ name }) => name === remark),
        ),
      );
    return html(
      "section.tour-ledger",
      { "aria-label": t("tour.pad.total") },
      html("div.tour-ledger-head", { "aria-hidden": true }, headings),
      html(
        "ol.tour-ledger-lines",
        this.#pad.players.map((_, seat) => this.#playerLine(seat)),
      ),
      [this.#failure, ...remarks].map(
        (remark) => remark && html("p.fault.compact", { role: "alert" }, remark),
      ),
    );
  }

  #drawTray() {
    const { round, taken } = this.#pad;
    const roll = this.#scores?.roll ?? NO_ROLL;
    const groups = roll.groups.map((group) => ({ ...group, taken: taken.includes(group.face) }));
    const pool = { ...roll.pool, taken: taken.includes("pool") };
    /** @type {Pile[]} */
    const usable = [...groups.map(({ face }) => face), "pool"];
    this.#tray.show(
      { groups, pool, round },
      { chosen: null, usable, advised: [], played: [], canPlay: true },
    );
  }

  #draw() {
    const { players, round } = this.#pad;
    const counts = this.#offer.player_counts;
    this.#drawTray();
    render(
      this.#page,
      html("h1.caps.ruled", t("tour.pad.title")),
      keep(this.#tray.node),
      html(
        "div.tour-roller.row",
        html("p.help", round > 0 ? t("tour.pad.rolled", { round }) : t("tour.pad.no_dice")),
        button(t("tour.pad.roll"), () => this.#roll(), { look: "primary" }),
      ),
      this.#ledger(),
      html(
        "div.row",
        button(t("tour.pad.remove"), () => this.#removeLast(), {
          icon: "minus",
          look: "icon-only",
          disabled: !counts.includes(players.length - 1),
        }),
        button(t("setup.add"), () => this.#change({ players: [...players, blankColumn()] }), {
          icon: "plus",
          look: "icon-only",
          disabled: !counts.includes(players.length + 1),
          "data-repeats": true,
        }),
        html("span.help", t("home.players", { count: players.length })),
        button(t("tour.pad.clear"), () => this.#clear(), { look: "quiet" }),
      ),
    );
  }
}

/** @param {HTMLElement} host @param {PageContext} context */
export async function open(host, { setTitle, signal }) {
  await loadStyles(["../tour/pages/pad.css"]);
  setTitle(`${t("tour.pad.title")} · ${gameTitle("tour")}`);
  const pad = new ScorePad(host);
  pad.reload();
  addEventListener("storage", ({ key }) => key?.endsWith(STORAGE_KEY) && pad.reload(), { signal });
}
