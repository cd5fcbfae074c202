// Choosing what the class does next: tables of a game, or a race.

/** @import {OptionField} from "../../lib/types.js" */
/** @import {GamePlan} from "../../setup/plan.js" */
/** @import {ClassSession} from "../session.js" */
import { config } from "../../lib/config.js";
import { html, keep, render } from "../../lib/dom.js";
import { gameTitle, levelTitle, loadGame, offerOf } from "../../lib/games.js";
import { number, t } from "../../lib/text.js";
import { boardPicker } from "../../setup/board-picker.js";
import { loadDraft, saveDraft } from "../../setup/drafts.js";
import { fairStartField, optionFields, presetField } from "../../setup/fields.js";
import { gameRequest, hasVariants, restoredPlan } from "../../setup/plan.js";
import { checkbox, field, guarded, segmented, select } from "../../ui/controls.js";

const RACE = "race";
const USUAL_SIZE = 4;
const USUAL_MINUTES = 5;
const RACE_PEGS = [8, 12, 16];
const RACE_MINUTES = [3, 5, 10, 0];

/**
 * The stored value if it is still one of the choices, or else the fallback.
 * @template Value
 * @param {Value[]} choices
 * @param {any} stored
 * @returns {Value}
 */
const oneOf = (choices, stored, fallback = choices[0]) => (choices.includes(stored) ? stored : fallback);

/**
 * What the teacher last chose for this game in this tab, or the defaults.
 * @param {string} game
 */
function loadSeating(game) {
  const offer = offerOf(game);
  const { plan, size, level } = loadDraft(`class.${game}`);
  return {
    plan: restoredPlan(offer, plan),
    size: oneOf(offer.player_counts, size, oneOf(offer.player_counts, USUAL_SIZE)),
    level: oneOf(offer.levels, level),
  };
}

export class Chooser {
  element = html("form", { class: "card stack class-chooser", onsubmit: guarded(() => this.#go()) });
  #forecast = keep(html("p", { class: "help" }));
  #absentees = keep(html("div"));
  #submit = keep(html("button", { type: "submit", class: "button primary large", "data-key": "go" }));
  #session;
  #kind;
  #seating = loadSeating(config.games[0].name);
  #race;
  /** @type {boolean | null} Null until the teacher has ticked or cleared the box. */
  #choiceToLeaveOut = null;
  /** @type {Map<string, () => OptionField[]>} By game, loaded when its options are first unfolded. */
  #optionFields = new Map();

  /** @param {ClassSession} session */
  constructor(session) {
    const { kind, race } = loadDraft("class");
    this.#session = session;
    this.#kind = oneOf([...config.games.map(({ name }) => name), RACE], kind);
    if (this.#kind !== RACE) this.#seating = loadSeating(this.#kind);
    this.#race = {
      pegs: oneOf(RACE_PEGS, race?.pegs),
      minutes: oneOf(RACE_MINUTES, race?.minutes, USUAL_MINUTES),
    };
  }

  #saveAndDraw() {
    saveDraft("class", { kind: this.#kind, race: this.#race });
    if (this.#kind !== RACE) saveDraft(`class.${this.#kind}`, this.#seating);
    this.relabel();
  }

  relabel() {
    const kinds = [
      ...config.games.map(({ name }) => ({ value: name, label: gameTitle(name) })),
      { value: RACE, label: t("class.race") },
    ];
    render(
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
      this.#choiceToLeaveOut = isOn;
      this.update();
    };
    render(this.#absentees, !isRace && away > 0 && checkbox(label, this.#leavesOut, leaveOut));
    const count = this.#session.members.length - (this.#leavesOut ? away : 0);
    this.#forecast.textContent = isRace ? t("class.race.about") : this.#seatingForecast(count);
    this.#submit.textContent = t(isRace ? "class.race.start" : "class.choose.seat");
  }

  /** A class with cards lists every pupil, those who are off school included. */
  get #leavesOut() {
    return this.#choiceToLeaveOut ?? this.#session.view.has_cards;
  }

  #away() {
    return this.#session.members.map(({ id }) => id).filter((id) => this.#session.isAway(id));
  }

  /** @param {number} count */
  #seatingForecast(count) {
    if (count === 0) return t("class.choose.nobody");
    const tables = Math.ceil(count / this.#seating.size);
    const bots = tables * this.#seating.size - count;
    return t(bots > 0 ? "class.choose.forecast_bots" : "class.choose.forecast", {
      pupils: t("class.pupils", { count }),
      tables: t("class.tables", { count: tables }),
      count: bots,
    });
  }

  /** @param {string} kind */
  #chooseKind(kind) {
    this.#kind = kind;
    if (kind !== RACE) this.#seating = loadSeating(kind);
    this.#saveAndDraw();
  }

  #raceFields() {
    const race = this.#race;
    /** @param {Partial<typeof race>} changed */
    const choose = (changed) => {
      Object.assign(race, changed);
      this.#saveAndDraw();
    };
    const pegs = RACE_PEGS.map((count) => ({ value: count, label: t("class.race.pegs", { count }) }));
    const minutes = RACE_MINUTES.map((count) => ({
      value: count,
      label: count ? t("class.minutes", { count }) : t("class.limit.none"),
    }));
    return [
      segmented(t("class.race.puzzle"), pegs, race.pegs, (count) => choose({ pegs: count })),
      segmented(t("class.limit"), minutes, race.minutes, (count) => choose({ minutes: count })),
    ];
  }

  #gameFields() {
    const offer = offerOf(this.#kind);
    const seating = this.#seating;
    const { plan, size, level } = seating;
    /** @param {Partial<typeof seating>} changed */
    const choose = (changed) => {
      Object.assign(seating, changed);
      this.#saveAndDraw();
    };
    /** @param {Partial<GamePlan>} changed */
    const change = (changed) => choose({ plan: { ...seating.plan, ...changed } });
    const sizes = offer.player_counts.map((value) => ({ value, label: number(value) }));
    const levels = offer.levels.map((value) => ({ value, label: levelTitle(value) }));
    // Unfolded on arrival if anything was changed before, so that nothing applies unseen.
    const isChanged = hasVariants(offer, plan) || plan.board !== offer.boards[0];
    const key = `options-${offer.name}`;
    const more = html(
      "details",
      {
        "data-key": key,
        open: isChanged && !this.element.querySelector(`[data-key="${key}"]`),
        ontoggle: guarded(() => this.#loadOptionFields(offer.name)),
      },
      html("summary", { "data-key": "more" }, t("class.choose.more")),
      html(
        "div",
        { class: "stack" },
        boardPicker(offer, plan.board, (board) => change({ board })),
        field(
          t("class.choose.level"),
          select(levels, level, (chosen) => choose({ level: chosen })),
        ),
        fairStartField(offer, plan, size, change),
        optionFields(this.#optionFields.get(offer.name)?.() ?? [], plan, change),
      ),
    );
    return [
      sizes.length > 1 &&
        segmented(t("class.choose.size"), sizes, size, (chosen) => choose({ size: chosen })),
      presetField(offer, plan, change, size),
      more,
    ];
  }

  /** @param {string} game */
  async #loadOptionFields(game) {
    if (this.#optionFields.has(game)) return;
    this.#optionFields.set(game, (await (await loadGame(game)).setup()).options);
    this.relabel();
  }

  #go() {
    if (this.#kind === RACE) {
      return this.#session.act("race", { pegs: this.#race.pegs, seconds: this.#race.minutes * 60 || null });
    }
    const { plan, size, level } = this.#seating;
    return this.#session.act("seating", {
      ...gameRequest(offerOf(this.#kind), plan, size),
      size,
      level,
      absent: this.#leavesOut ? this.#away() : [],
    });
  }
}
