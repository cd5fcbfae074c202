// Choosing what the class does next: tables of a game, or a race.

/** @import {BoardChoice} from "../../screens/board-picker.js" */
/** @import {OptionField} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { config } from "../../lib/config.js";
import { checkbox, field, guarded, segmented, select } from "../../lib/controls.js";
import { fill, html, refresh } from "../../lib/dom.js";
import { gameTitle, levelTitle, loadGame, offerOf } from "../../lib/games.js";
import { number, t } from "../../lib/text.js";
import { boardPicker } from "../../screens/board-picker.js";

const RACE = "race";
const USUAL_SIZE = 4;
const RACE_PEGS = [8, 12, 16];
const RACE_MINUTES = [3, 5, 10, 0];

export class Chooser {
  element = html("form", { class: "card stack class-chooser", onsubmit: guarded(() => this.#go()) });
  #forecast = html("p", { class: "help" });
  #absentees = html("div");
  #submit = html("button", { type: "submit", class: "button primary large", "data-key": "go" });
  #line;
  #kind = config.games[0].name;
  #plan = this.#usualPlan();
  #race = { pegs: RACE_PEGS[0], minutes: 5 };
  #leavesOut = false;
  #showsMore = false;
  /** @type {() => OptionField[]} Known once the teacher has asked for more options. */
  #gameOptions = () => [];

  /** @param {ClassSession} line */
  constructor(line) {
    this.#line = line;
  }

  #usualPlan() {
    const { player_counts: sizes, levels, boards } = offerOf(this.#kind);
    return {
      size: sizes.includes(USUAL_SIZE) ? USUAL_SIZE : sizes[0],
      level: levels[0],
      board: /** @type {BoardChoice} */ (boards[0]),
      isFair: true,
      options: /** @type {Record<string, unknown>} */ ({}),
    };
  }

  relabel() {
    const kinds = [
      ...config.games.map(({ name }) => ({ value: name, label: gameTitle(name) })),
      { value: RACE, label: t("class.race") },
    ];
    fill(
      this.element,
      html("h2", { class: "caps ruled" }, t("class.choose")),
      segmented(t("class.choose.activity"), kinds, this.#kind, (kind) => this.#chooseKind(kind)),
      this.#kind === RACE ? this.#raceFields() : this.#gameFields(),
      this.#absentees,
      this.#forecast,
      this.#submit,
    );
    this.update();
  }

  /** Leaves the fields alone, so that a pupil joining does not close a list that is open. */
  update() {
    const isRace = this.#kind === RACE;
    const away = this.#away().length;
    const label = t("class.choose.leave_out", { count: away });
    const leaveOut = (/** @type {boolean} */ isOn) => {
      this.#leavesOut = isOn;
      this.update();
    };
    refresh(this.#absentees, !isRace && away > 0 && checkbox(label, this.#leavesOut, leaveOut));
    const count = this.#line.members.length - (this.#leavesOut ? away : 0);
    this.#forecast.textContent = isRace ? t("class.race.about") : this.#seatingForecast(count);
    this.#submit.textContent = t(isRace ? "class.race.start" : "class.choose.seat");
  }

  #away() {
    return this.#line.members.map(({ id }) => id).filter((id) => this.#line.isAway(id));
  }

  /** @param {number} count */
  #seatingForecast(count) {
    if (count === 0) return t("class.choose.nobody");
    const tables = Math.ceil(count / this.#plan.size);
    const bots = tables * this.#plan.size - count;
    return t(bots > 0 ? "class.choose.forecast_bots" : "class.choose.forecast", {
      pupils: t("class.pupils", { count }),
      tables: t("class.tables", { count: tables }),
      count: bots,
    });
  }

  /** @param {string} kind */
  #chooseKind(kind) {
    this.#kind = kind;
    if (kind !== RACE) this.#plan = this.#usualPlan();
    this.#showsMore = false;
    this.#gameOptions = () => [];
    this.relabel();
  }

  #raceFields() {
    const race = this.#race;
    const pegs = RACE_PEGS.map((count) => ({ value: count, label: t("class.race.pegs", { count }) }));
    const minutes = RACE_MINUTES.map((count) => ({
      value: count,
      label: count ? t("class.minutes", { count }) : t("class.limit.none"),
    }));
    return [
      segmented(t("class.race.puzzle"), pegs, race.pegs, (count) => Object.assign(race, { pegs: count })),
      segmented(t("class.limit"), minutes, race.minutes, (count) => Object.assign(race, { minutes: count })),
    ];
  }

  #gameFields() {
    const offer = offerOf(this.#kind);
    const plan = this.#plan;
    /** @param {Partial<typeof plan>} change */
    const choose = (change) => {
      Object.assign(plan, change);
      this.relabel();
    };
    const sizes = offer.player_counts.map((value) => ({ value, label: number(value) }));
    const levels = offer.levels.map((value) => ({ value, label: levelTitle(value) }));
    const options = this.#gameOptions().flatMap(({ name, label, help, choices }) => {
      const set = (/** @type {unknown} */ value) => Object.assign(plan.options, { [name]: value });
      return choices ? field(label, select(choices, plan.options[name], set), help) : [];
    });
    const more = html(
      "details",
      { open: this.#showsMore },
      html("summary", { "data-key": "more" }, t("class.choose.more")),
      html(
        "div",
        { class: "stack" },
        boardPicker(offer, plan.board, (board) => choose({ board })),
        field(
          t("class.choose.level"),
          select(levels, plan.level, (level) => Object.assign(plan, { level })),
        ),
        options,
        this.#fairStart() &&
          checkbox(t("setup.fair"), plan.isFair, (isFair) => choose({ isFair }), t("setup.fair.help")),
      ),
    );
    more.addEventListener(
      "toggle",
      guarded(() => this.#showMore(more.open)),
    );
    return [
      sizes.length > 1 && segmented(t("class.choose.size"), sizes, plan.size, (size) => choose({ size })),
      more,
    ];
  }

  /** @param {boolean} isOpen */
  async #showMore(isOpen) {
    if (isOpen === this.#showsMore) return;
    this.#showsMore = isOpen;
    const kind = this.#kind;
    const { options } = await (await loadGame(kind)).setup();
    if (kind !== this.#kind) return;
    this.#gameOptions = options;
    this.relabel();
  }

  /** The fair start was measured on the standard board only. */
  #fairStart() {
    const { boards, fair_starts } = offerOf(this.#kind);
    return this.#plan.board === boards[0] ? fair_starts[this.#plan.size] : null;
  }

  #go() {
    if (this.#kind === RACE) {
      return this.#line.act("race", { pegs: this.#race.pegs, seconds: this.#race.minutes * 60 || null });
    }
    const { size, level, board, isFair, options } = this.#plan;
    return this.#line.act("seating", {
      game: this.#kind,
      size,
      level,
      board: board.file ? board.data : board.name,
      options: { ...options, ...(isFair ? this.#fairStart() : null) },
      absent: this.#leavesOut ? this.#away() : [],
    });
  }
}
