// The one form for the French, at a table, in a class and in a homework.

/** @import {FrenchData, StepOrNone, WordListData} from "fildefer/french" */
/** @import {Shelf} from "./stored.js" */
import { html, keep, render } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";
import { explain, t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button, field, segmented, select } from "../ui/controls.js";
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

/** @type {<Value>(name: string, values: readonly Value[]) => {value: Value, label: string}[]} */
const listChoices = (name, values) =>
  values.map((value) => ({ value, label: t(`practice.${name}.${value}`) }));

export const stepChoices = () => listChoices("step", STEPS);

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

  // Changes go one after another: one that overtook the last could name a list that is gone.
  let sending = Promise.resolve();

  /** @param {Partial<FrenchData>} changed */
  function choose(changed) {
    const [before, chosen] = [french, { ...french, ...changed }];
    update(chosen);
    const send = async () => void (await change(chosen));
    sending = sending.then(send).catch((error) => {
      if (french === chosen) update(before);
      toast(explain(error), { kind: "error" });
    });
    return sending;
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

  function drawFields() {
    const { source, words, direction, step, goal } = french;
    const whole = lists.find(({ id }) => id === words?.id);
    const own = [...lists, ...(words && !whole ? [words] : [])].map(({ id, name }) => ({
      value: id,
      label: name,
    }));
    /** @param {string} value */
    const chooseSource = (value) => {
      const topic = TOPICS.find((each) => each === value);
      const list = lists.find(({ id }) => id === value);
      return topic ? choose({ source: topic, words: null }) : list && chooseList(list);
    };
    const print = async () => whole && (await import("./word-lists.js")).printCards(whole);
    const ways = select(listChoices("direction", DIRECTIONS), direction, (direction) =>
      choose({ direction }),
    );
    const amounts = AMOUNTS.map((value) => ({
      value,
      label: t(`practice.amount.${value.goal ? "goal" : "per_move"}`, {
        count: value.goal || value.per_move,
      }),
    }));
    const amount =
      AMOUNTS.find((each) => each.goal === goal && each.per_move === french.per_move) ?? AMOUNTS[0];
    return [
      field(
        t("practice.source"),
        select([...listChoices("source", TOPICS), ...own], words?.id ?? source, chooseSource),
      ),
      html(
        "div.row",
        button(t("practice.list.new"), () => edit(), { look: "quiet", icon: "plus" }),
        whole && button(t("practice.list.edit"), () => edit(whole), { look: "quiet", icon: "log" }),
        whole && button(t("practice.list.print"), print, { look: "quiet", icon: "print" }),
      ),
      words && !["read", "listen"].includes(step) && field(t("practice.direction"), ways),
      field(
        t("practice.amount"),
        select(amounts, amount, choose),
        goal ? t("practice.amount.goal.help") : undefined,
      ),
    ];
  }

  /** @param {FrenchData} [shown] */
  function update(shown = french) {
    french = shown;
    const { step } = french;
    const noVoice = step === "listen" && !canSpeak() ? ` ${t("practice.step.listen.no_voice")}` : "";
    const help = t(`practice.step.${step}.help`) + noVoice;
    const steps = segmented(t("practice.step"), stepChoices(), step, (step) => choose({ step }), help);
    render(element, steps, step !== "none" && drawFields());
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
