// The one form for the French, at a table, in a class and in a homework.

/** @import {FrenchData, StepOrNone, WordListData} from "fildefer/french" */
/** @import {Shelf} from "./stored.js" */
import { html, keep, render } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";
import { t } from "../lib/text.js";
import { button, field, guard, segmented, select } from "../ui/controls.js";
import { deviceShelf, loadUsualFrench, saveUsualFrench } from "./stored.js";
import { canSpeak } from "./voice.js";

/** @type {StepOrNone[]} */
const STEPS = ["none", "read", "listen", "choose", "build", "type"];
const TOPICS = /** @type {const} */ (["move", "past", "compare", "numbers"]);
const DIRECTIONS = /** @type {const} */ (["to_french", "from_french", "both"]);
const AMOUNTS = [
  ...[1, 2, 3].map((per_move) => ({ per_move, goal: 0 })),
  ...[25, 40].map((goal) => ({ per_move: 1, goal })),
];

export const stepChoices = () => STEPS.map((value) => ({ value, label: t(`practice.step.${value}`) }));

/**
 * In a few words, such as "Choose · Week 3".
 * @param {FrenchData} french
 */
export function describeFrench({ step, source, words }) {
  const what = words?.name ?? (source !== "move" && t(`practice.source.${source}`));
  return [t(`practice.step.${step}`), step !== "none" && what].filter(Boolean).join(" · ");
}

/**
 * @param {FrenchData} french
 * @param {(french: FrenchData) => unknown} change If it fails, the form goes back to what it showed.
 * @param {Shelf} [shelf]
 * @returns {{element: HTMLElement, update: (french?: FrenchData) => void}}
 */
export function frenchForm(french, change, shelf = deviceShelf) {
  const element = keep(html("div.stack.practice-form"));
  // A form around this one would redraw, and so take the focus from it.
  element.addEventListener("change", (event) => event.stopPropagation());
  /** @type {WordListData[]} */
  let lists = [];

  /** @param {Partial<FrenchData>} changed */
  async function choose(changed) {
    const before = french;
    update({ ...french, ...changed });
    try {
      await change(french);
    } catch (error) {
      update(before);
      throw error;
    }
  }

  /** @param {WordListData} words */
  function chooseList(words) {
    const isFirst = !french.words && french.per_move === 1 && french.goal === 0;
    return choose({ source: "list", words, ...(isFirst && { per_move: 2 }) });
  }

  /** @param {WordListData} [words] */
  async function edit(words) {
    const saved = await (await import("./word-lists.js")).editList(shelf, words);
    lists = await shelf.load();
    if (saved) await chooseList(saved);
    else if (words && !lists.some(({ id }) => id === words.id)) await choose({ source: "move", words: null });
  }

  function sourceFields() {
    const { source, words, direction, step } = french;
    const whole = lists.find(({ id }) => id === words?.id);
    const sources = [
      ...TOPICS.map((value) => ({ value, label: t(`practice.source.${value}`) })),
      ...[...lists, ...(words && !whole ? [words] : [])].map(({ id, name }) => ({ value: id, label: name })),
    ];
    /** @param {string} value */
    const chooseSource = (value) => {
      const topic = TOPICS.find((each) => each === value);
      const list = lists.find(({ id }) => id === value);
      return guard(() => (topic ? choose({ source: topic, words: null }) : list && chooseList(list)))();
    };
    const directions = DIRECTIONS.map((value) => ({ value, label: t(`practice.direction.${value}`) }));
    const print = async () => whole && (await import("./word-lists.js")).printCards(whole);
    return [
      field(t("practice.source"), select(sources, words?.id ?? source, chooseSource)),
      html(
        "div.row",
        button(t("practice.list.new"), () => edit(), { look: "quiet", icon: "plus" }),
        whole && button(t("practice.list.edit"), () => edit(whole), { look: "quiet", icon: "log" }),
        whole && button(t("practice.list.print"), print, { look: "quiet", icon: "print" }),
      ),
      words &&
        !["read", "listen"].includes(step) &&
        field(
          t("practice.direction"),
          select(directions, direction, (chosen) => guard(() => choose({ direction: chosen }))()),
        ),
    ];
  }

  function amountField() {
    const amounts = AMOUNTS.map((value) => ({
      value,
      label: t(value.goal ? "practice.amount.goal" : "practice.amount.per_move", {
        count: value.goal || value.per_move,
      }),
    }));
    const chosen = AMOUNTS.find(({ per_move, goal }) => goal === french.goal && per_move === french.per_move);
    const list = select(amounts, chosen ?? AMOUNTS[0], (amount) => guard(() => choose(amount))());
    return field(t("practice.amount"), list, french.goal ? t("practice.amount.goal.help") : undefined);
  }

  /** @param {FrenchData} [shown] */
  function update(shown = french) {
    french = shown;
    const { step } = french;
    const noVoice = step === "listen" && !canSpeak() ? ` ${t("practice.step.listen.no_voice")}` : "";
    const help = t(`practice.step.${step}.help`) + noVoice;
    const steps = segmented(
      t("practice.step"),
      stepChoices(),
      step,
      (chosen) => choose({ step: chosen }),
      help,
    );
    render(element, steps, step !== "none" && [sourceFields(), amountField()]);
  }

  update();
  // Without either, the form still offers the topics.
  Promise.allSettled([shelf.load(), loadStyles(["practice/form.css"])]).then(([loaded]) => {
    if (loaded.status === "fulfilled") lists = loaded.value;
    update();
  });
  return { element, update };
}

/** For a table's set-up: the form, folded under what is chosen, which the device keeps for later games. */
export function frenchFold() {
  const summary = html("summary");
  const form = frenchForm(loadUsualFrench(), (french) => {
    saveUsualFrench(french);
    Object.assign(fold, { chosen: french }).draw();
  });
  const element = keep(html("details.fold", summary, form.element));
  const fold = {
    chosen: loadUsualFrench(),
    draw() {
      render(summary, t("practice.french"), " · ", describeFrench(fold.chosen));
      form.update();
      return element;
    },
  };
  return fold;
}
