/** For a game on paper: a dice roller and a score pad, on one screen. Both survive a reload. */

import { html, keep, render } from "../../../pages/lib/dom.js";
import { gameTitle, loadStyles, offerOf } from "../../../pages/lib/games.js";
import { animate } from "../../../pages/lib/motion.js";
import { sound } from "../../../pages/lib/sound.js";
import { load, save } from "../../../pages/lib/storage.js";
import { number, t } from "../../../pages/lib/text.js";
import { announce } from "../../../pages/ui/announce.js";
import { button } from "../../../pages/ui/controls.js";
import { confirmDialog } from "../../../pages/ui/dialog.js";
import { icon } from "../../../pages/ui/icons.js";
import { nameInput } from "../../../pages/ui/names.js";
import { looseBar, medal, rivet, spoken } from "../pieces.js";
import { sortRoll } from "../roll.js";
import { DICE } from "../scene.js";
import { Tray } from "../tray.js";
import { rollSentence, tokenName } from "../words.js";
import { amountOf, blankColumn, blankPad, restoredPad, scoresOf } from "./scores.js";

/** @import {Child} from "../../../pages/lib/dom.js" */
/** @import {PageContext} from "../../../pages/lib/types.js" */
/** @import {RuleFigures, TokenRule} from "../scene.js" */
/** @import {Pile} from "../tray.js" */
/** @import {Column, Pad} from "./scores.js" */

const STORAGE_KEY = "tour.pad";
const LONGEST_SUM = 300;

/** @param {Child} picture @param {string} label @param {Child} cells */
const row = (picture, label, cells) =>
  html(
    "tr",
    null,
    html("th", { scope: "row", title: label }, html("div", null, picture, html("span", null, label))),
    cells,
  );

class ScorePad {
  #offer = offerOf("tour");
  /** @type {RuleFigures} */
  #rules = this.#offer.boards[0].scene.rules;
  #tray = new Tray((pile) => this.#toggleTaken(pile));
  #pad = this.#stored();
  #page = html("div", { class: "page tour-pad" });

  /** @param {HTMLElement} host */
  constructor(host) {
    render(host, keep(this.#page));
  }

  #stored() {
    return restoredPad(load(STORAGE_KEY, null), this.#offer.player_counts);
  }

  /** Shows what another tab has stored. */
  reload() {
    this.#pad = this.#stored();
    this.draw();
  }

  /** @param {Partial<Pad>} changed */
  #change(changed) {
    this.#pad = { ...this.#pad, ...changed };
    save(STORAGE_KEY, this.#pad);
    this.draw();
  }

  #roll() {
    const dice = Array.from({ length: DICE }, () => 1 + Math.floor(Math.random() * 6));
    const round = this.#pad.round + 1;
    this.#change({ dice, round, taken: [] });
    sound("dice");
    announce(rollSentence({ round, dice }));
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

  /** @param {"squares" | "rivets"} part @param {Child} picture */
  #amountRow(part, picture) {
    const label = t(`tour.score.${part}`);
    const cells = this.#pad.players.map((player, seat) => {
      const input = html("input", {
        value: player[part],
        inputmode: "numeric",
        autocomplete: "off",
        maxlength: LONGEST_SUM,
        placeholder: "0",
        "aria-label": t("tour.pad.cell", { label, name: this.#nameOf(seat) }),
        "aria-invalid": amountOf(player[part]) === null,
        ...this.#editing(seat, part),
      });
      return html("td", null, input);
    });
    return row(picture, label, cells);
  }

  /** @param {TokenRule} token */
  #tokenRow({ name: token, minimum, worth }) {
    const { players, tokens } = this.#pad;
    const cells = players.map((_, seat) => {
      const isHeld = tokens[token] === seat;
      const label = t("tour.pad.cell", { label: tokenName(token), name: this.#nameOf(seat) });
      const onclick = () => this.#change({ tokens: { ...tokens, [token]: isHeld ? null : seat } });
      const attributes = {
        type: "button",
        "aria-pressed": isHeld,
        "data-key": `${token}-token-${seat}`,
        onclick,
      };
      return html("td", null, html("button", attributes, spoken(label, `+${worth}`)));
    });
    return row(medal(token), t("tour.pad.token", { token: tokenName(token), minimum }), cells);
  }

  #ledger() {
    const { players } = this.#pad;
    const scores = scoresOf(this.#pad, this.#rules);
    const best = scores.includes(null) ? 0 : Math.max(...scores.map(Number));
    const names = players.map(({ name }, seat) => {
      const label = t("setup.name_of", { number: seat + 1 });
      const placeholder = players.length > 3 ? number(seat + 1) : this.#nameOf(seat);
      const input = nameInput(name, { "aria-label": label, placeholder, ...this.#editing(seat, "name") });
      return html("td", { class: `seat-${seat}` }, input);
    });
    const totals = scores.map((score) =>
      html(
        "td",
        null,
        best > 0 && score === best && spoken(t("tour.pad.leads"), icon("star")),
        score === null ? "?" : number(score),
      ),
    );
    const table = html(
      "table",
      { style: { "--players": players.length } },
      html("thead", null, row(icon("person"), t("setup.players"), names)),
      html(
        "tbody",
        null,
        this.#amountRow("squares", looseBar({ size: 2, isHorizontal: false })),
        this.#amountRow("rivets", rivet()),
        this.#rules.tokens.map((token) => this.#tokenRow(token)),
      ),
      html("tfoot", null, row(html("b", { "aria-hidden": true }, "="), t("tour.pad.total"), totals)),
    );
    return html(
      "section",
      { class: "tour-ledger", "aria-label": t("tour.pad.total") },
      table,
      scores.includes(null) && html("p", { role: "alert" }, t("tour.pad.unreadable")),
    );
  }

  #drawTray() {
    const { dice, round, taken } = this.#pad;
    const sorted = sortRoll(dice);
    const groups = sorted.groups.map(([face, ...rest]) => ({
      face,
      count: rest.length + 1,
      taken: taken.includes(face),
    }));
    const pips = sorted.pool.reduce((sum, face) => sum + face, 0);
    const pool = { dice: sorted.pool, pips, taken: taken.includes("pool") };
    /** @type {Pile[]} */
    const usable = [...groups.map(({ face }) => face), "pool"];
    this.#tray.show(
      { groups, pool, round },
      { chosen: null, usable, advised: [], played: [], canPlay: true },
    );
  }

  draw() {
    const { players, round } = this.#pad;
    const counts = this.#offer.player_counts;
    this.#drawTray();
    render(
      this.#page,
      html("h1", { class: "caps ruled" }, t("tour.pad.title")),
      keep(this.#tray.node),
      html(
        "div",
        { class: "tour-roller" },
        html("p", { class: "help" }, round > 0 ? t("tour.pad.rolled", { round }) : t("tour.pad.no_dice")),
        button(t("tour.pad.roll"), () => this.#roll(), { look: "primary" }),
      ),
      this.#ledger(),
      html(
        "div",
        { class: "row" },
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
        html("span", { class: "help" }, t("home.players", { count: players.length })),
        button(t("tour.pad.clear"), () => this.#clear(), { look: "quiet" }),
      ),
    );
  }
}

/** @param {HTMLElement} host @param {PageContext} context */
export async function open(host, { setTitle, signal }) {
  await loadStyles(["../tour/pages/pad/pad.css"]);
  setTitle(`${t("tour.pad.title")} · ${gameTitle("tour")}`);
  const pad = new ScorePad(host);
  pad.draw();
  addEventListener("storage", ({ key }) => key?.endsWith(STORAGE_KEY) && pad.reload(), { signal });
}
