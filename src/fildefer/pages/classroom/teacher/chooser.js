// Choosing what the class does next: tables of a game, or a race.

import { html, keep, render } from "../../lib/dom.js";
import { config, gameTitle, levelTitle, loadGame, offerOf } from "../../lib/games.js";
import { loadDraft, saveDraft } from "../../lib/storage.js";
import { number, t } from "../../lib/text.js";
import { boardPicker, fairStartField, optionFields, presetField } from "../../setup/fields.js";
import { gameRequest, hasVariants, restorePlan } from "../../setup/plan.js";
import { checkbox, field, fold, guard, segmented, select } from "../../ui/controls.js";
import { named, pegsTitle } from "../parts.js";

/** @import {Room} from "./room.js" */
/** @import {OptionField} from "../../lib/types.js" */
/** @import {GamePlan} from "../../setup/plan.js" */

const RACE = "race";
const USUAL_SIZE = 4;
const RACE_PEGS = [8, 12, 16];
const RACE_MINUTES = [3, 5, 10, 0];

/**
 * The first of the wanted values that is on offer, or else the first on offer.
 * @template Value
 * @param {Value[]} choices
 * @param {any[]} wanted
 * @returns {Value}
 */
const oneOf = (choices, ...wanted) => wanted.find((each) => choices.includes(each)) ?? choices[0];

/** What the teacher last chose in this tab, for each game apart. A race has the first game's seating. */
function loadChoices() {
  const names = config.games.map(({ name }) => name);
  const kind = oneOf([...names, RACE], loadDraft("class").kind);
  const offer = offerOf(oneOf(names, kind));
  const { plan, size, level, pegs, minutes } = loadDraft(`class.${kind}`);
  return {
    kind,
    plan: restorePlan(offer, plan),
    size: oneOf(offer.player_counts, size, USUAL_SIZE),
    level: oneOf(offer.levels, level),
    pegs: oneOf(RACE_PEGS, pegs),
    minutes: oneOf(RACE_MINUTES, minutes, 5),
  };
}

/** @param {Room} room */
export function makeChooser(room) {
  const element = keep(html("form.card.stack.class-chooser", { onsubmit: guard(begin) }));
  const foot = keep(html("div.stack"));
  let choices = loadChoices();
  /** @type {boolean | undefined} Until the teacher says, the absent are left out if the class has cards. */
  let leavesOut;
  /** @type {Record<string, () => OptionField[]>} By game, loaded when its options are first unfolded. */
  const options = {};
  const listAway = () => room.members.map(({ id }) => id).filter((id) => room.isAway(id));
  const listLeftOut = () => ((leavesOut ?? room.view.has_cards) ? listAway() : []);

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    saveDraft(`class.${choices.kind}`, Object.assign(choices, change));
    relabel();
  }

  /** @param {string} kind */
  function chooseKind(kind) {
    saveDraft("class", { kind });
    choices = loadChoices();
    relabel();
  }

  function begin() {
    const { kind, plan, size, level, pegs, minutes } = choices;
    if (kind === RACE) return room.act("race", { pegs, seconds: minutes * 60 || null });
    return room.act("seating", {
      ...gameRequest(offerOf(kind), plan, size),
      size,
      level,
      absent: listLeftOut(),
    });
  }

  function raceFields() {
    const limits = named(RACE_MINUTES, (count) => t(count ? "class.minutes" : "class.limit.none", { count }));
    return [
      segmented(t("class.race.puzzle"), named(RACE_PEGS, pegsTitle), choices.pegs, (pegs) =>
        choose({ pegs }),
      ),
      segmented(t("class.limit"), limits, choices.minutes, (minutes) => choose({ minutes })),
    ];
  }

  function gameFields() {
    const { kind, plan, size, level } = choices;
    const offer = offerOf(kind);
    const change = (/** @type {Partial<GamePlan>} */ changed) =>
      choose({ plan: { ...choices.plan, ...changed } });
    const sizes = named(offer.player_counts, number);
    const levels = select(named(offer.levels, levelTitle), level, (level) => choose({ level }));
    const more = [
      boardPicker(offer, plan.board, (board) => change({ board })),
      field(t("class.choose.level"), levels),
      fairStartField(offer, plan, size, change),
      optionFields(options[kind]?.() ?? [], plan, change),
    ];
    const ontoggle = guard(async () => {
      options[kind] ??= (await (await loadGame(kind)).setup()).options;
      relabel();
    });
    // Unfolded on arrival if anything was changed before, so that nothing applies unseen.
    const open = !options[kind] && (hasVariants(offer, plan) || plan.board !== offer.boards[0]);
    return [
      sizes.length > 1 && segmented(t("class.choose.size"), sizes, size, (size) => choose({ size })),
      presetField(offer, plan, change, size),
      fold(t("class.choose.more"), html("div.stack", more), {
        "data-key": kind,
        open,
        ontoggle,
      }),
    ];
  }

  function forecast() {
    const count = room.members.length - listLeftOut().length;
    const tables = Math.ceil(count / choices.size);
    const bots = tables * choices.size - count;
    return t(`class.choose.${count === 0 ? "nobody" : bots > 0 ? "forecast_bots" : "forecast"}`, {
      pupils: t("class.pupils", { count }),
      tables: t("class.tables", { count: tables }),
      count: bots,
    });
  }

  /** Leaves the fields alone, so that a pupil joining does not close a list that is open. */
  function update() {
    const [isRace, count] = [choices.kind === RACE, listAway().length];
    const leaveOut = (/** @type {boolean} */ isOn) => {
      leavesOut = isOn;
      update();
    };
    const action = t(isRace ? "class.race.start" : "class.choose.seat");
    render(
      foot,
      !isRace &&
        count > 0 &&
        checkbox(t("class.choose.leave_out", { count }), listLeftOut().length > 0, leaveOut),
      html("p.help.centred", isRace ? t("class.race.about") : forecast()),
      html("button", { type: "submit", class: "button primary large" }, action),
    );
  }

  function relabel() {
    const games = config.games.map(({ name }) => ({ value: name, label: gameTitle(name) }));
    const kinds = [...games, { value: RACE, label: t("class.race") }];
    const fields = choices.kind === RACE ? raceFields() : gameFields();
    render(element, segmented(t("class.choose"), kinds, choices.kind, chooseKind), fields, foot);
    update();
  }

  relabel();
  return { element, update, relabel };
}
