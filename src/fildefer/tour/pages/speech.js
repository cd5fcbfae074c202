/** What a beginner says, in French, for each move of Tour, and the other ways to say it, right and wrong. */

import { html } from "../../pages/lib/dom.js";
import { everyWording } from "../../pages/practice/words.js";
import { emblem } from "../../pages/ui/seats.js";
import { die } from "./die.js";
import { buildFor } from "./drafts.js";
import { placard, rivets as rivetFigure } from "./pieces.js";
import { countOf, isHorizontal, readMove, rivetsInHand, sizeOf } from "./scene.js";

/** @import {GamePractice, Language} from "../../pages/practice/sentences.js" */
/** @import {GameEvent} from "../../pages/lib/types.js" */
/** @import {TourPosition} from "./scene.js" */

export const details = ["token"];

/** The rivets that a move really brings, under any rivet limit. @param {GameEvent} event */
const gainOf = ({ pips = 1, lost = 0 }) => pips - lost;

/** @param {number} count @param {Language} language */
const rivetsPhrase = (count, { t, number }) => t("speech.tour.rivets", { count, many: number(count) });

/** @param {number} count Of squares. @param {boolean} isFlat @param {"bar" | "twins"} form @param {Language} language */
const barPhrase = (count, isFlat, form, { t, number }) =>
  t(`speech.tour.${form}${isFlat ? "_horizontal" : ""}`, { count, size: number(count, "f") });

/** Such as « une barre de quatre cases » or « deux barres de deux cases ».
 * @param {GameEvent} event @param {Language} language @param {TourPosition} position */
function bars(event, language, position) {
  const { t } = language;
  /** @param {number} index @param {"bar" | "twins"} form */
  const phrase = (index, form) =>
    barPhrase(event.sizes[index], isHorizontal(position, event.bars[index]), form, language);
  if (event.bars.length === 1) return phrase(0, "bar");
  const [first, second] = [phrase(0, "bar"), phrase(1, "bar")];
  return first === second ? phrase(0, "twins") : t("speech.tour.both", { first, second });
}

/** Several 1s are in the pool without being alone.
 * @param {number[]} dice @param {Language} language */
function poolDice(dice, { t }) {
  const count = dice.filter((face) => face !== 1).length;
  if (dice.length - count < 2) return t("speech.tour.pool.lone", { count: dice.length });
  const ones = t("speech.tour.pool.ones");
  return count === 0
    ? ones
    : t("speech.tour.both", { first: ones, second: t("speech.tour.pool.lone", { count }) });
}

/** @param {GameEvent} event @param {Language} language @param {TourPosition} position @param {string[]} names */
export function say(event, language, position, names) {
  const { t, number } = language;
  /** @param {number} count */
  const rivets = (count) => rivetsPhrase(count, language);
  switch (event.type) {
    case "roll":
    case "rivet":
    case "skip":
      return t(`speech.tour.${event.type}`);
    case "pool":
      return t(gainOf(event) > 0 ? "speech.tour.pool" : "speech.tour.pool_for_nothing", {
        dice: poolDice(event.dice, language),
        rivets: rivets(gainOf(event)),
      });
    case "build":
      return t(event.bought > 0 ? "speech.tour.build_buying" : "speech.tour.build", {
        dice: number(event.count),
        face: number(event.face),
        count: event.bought,
        many: number(event.bought),
        bars: bars(event, language, position),
      });
    case "strike":
      return t("speech.tour.strike", { name: names[event.target], rivets: rivets(event.cost) });
    case "token":
      return event.seat === null ? null : t(`speech.tour.token.${event.token}`);
    default:
      return null;
  }
}

/** @param {string[]} moves @param {TourPosition} position @returns {GameEvent | null} */
function eventOf(moves, position) {
  const { scene, options } = position;
  const { verb: type, numbers } = readMove(moves[moves.length - 1]);
  const room = (options.rivet_limit ?? Number.POSITIVE_INFINITY) - rivetsInHand(position);
  const { dice, pips } = scene.pool;
  if (type === "rivet") return { type, lost: Math.max(0, 1 - room) };
  if (type === "pool") return { type, dice, pips, lost: Math.max(0, pips - room) };
  if (type === "strike") return { type, target: numbers[0], cost: scene.rules.strike };
  if (type !== "build") return null;
  const [face, ...built] = numbers;
  const count = countOf(position, face);
  const sizes = built.map((bar) => sizeOf(position, bar));
  const total = sizes[0] + (sizes[1] ?? 0);
  const cost = buildFor(position, { face, bars: built })?.cost;
  return { type, face, count, bars: built, sizes, bought: Math.max(0, total - count), cost };
}

const TAKE = "je [prends|take]";
const PAY = ["je [paie|pay]", "je [paye|pay]"];
const AND = ["et", ""];

/** The bars in either order, and with or without « horizontale ».
 * @param {GameEvent} event @param {Language} language @param {TourPosition} position */
function barWordings({ bars: built, sizes }, language, position) {
  /** @type {(index: number, form: "bar" | "twins", isFlat: boolean) => string[]} */
  const phrases = (index, form, isFlat) =>
    [...new Set([isFlat, false])].map((flat) => barPhrase(sizes[index], flat, form, language));
  const flats = built.map((/** @type {number} */ bar) => isHorizontal(position, bar));
  const first = phrases(0, "bar", flats[0]);
  if (built.length === 1) return first;
  const second = phrases(1, "bar", flats[1]);
  const twins = sizes[0] === sizes[1] ? phrases(0, "twins", flats[0] && flats[1]) : [];
  return [...twins, ...everyWording(first, "et", second), ...everyWording(second, "et", first)];
}

/** @param {GameEvent} event @param {Language} language @param {TourPosition} position */
function buildWordings(event, language, position) {
  const { number } = language;
  const { count, face, bought, cost } = event;
  const group = `${number(count)} [dés|die] qui [font|make] ${number(face)}`;
  const buying = bought > 0 ? `et [j’achète|buy] ${number(bought)} [${bought > 1 ? "dés" : "dé"}|die]` : "";
  const built = barWordings(event, language, position);
  const counted = event.bars.length > 1 ? "deux [barres|bar]" : "une [barre|bar]";
  const price = everyWording(["ça [coûte|cost]", ...PAY], rivetsPhrase(cost, language));
  const toBuild = ["pour [construire|build]", "et je [construis|build]", "je [construis|build]"];
  return [
    ...everyWording(TAKE, group, buying, toBuild, built, ["", ...price]),
    ...everyWording(["", `il y a ${group}`], "je [construis|build]", [
      ...everyWording(built, ["", ...price]),
      ...everyWording(counted, price),
    ]),
  ];
}

/** They include each sentence of the kit's vocabulary sheet, and the glossary's other forms.
 * @param {GameEvent} event @param {Language} language @param {TourPosition} position @param {string[]} names */
function otherWordings(event, language, position, names) {
  if (event.type === "build") return buildWordings(event, language, position);
  if (event.type === "strike") {
    const paying = everyWording(PAY, rivetsPhrase(event.cost, language), AND);
    const workers = ["[ouvriers|worker]", "[ouvrières|worker]"];
    const striking = everyWording(["tes", "vos"], workers, "[font grève|go_on_strike]");
    const name = names[event.target];
    return [...everyWording(paying, ["", name], striking), ...everyWording(paying, striking, name)];
  }
  const gain = gainOf(event);
  const inHand = ["", `maintenant, j’ai ${rivetsPhrase(rivetsInHand(position) + gain, language)}`];
  if (event.type === "rivet")
    return everyWording(gain > 0 ? [TAKE, "je [gagne|win]"] : TAKE, "un [rivet|rivet]", inHand);
  // « Les dés seuls » is the pool's name, and the kit's phrase stands for any pool too.
  const dice = [poolDice(event.dice, language), "les [dés seuls|pool]", "les 1 et les [dés seuls|pool]"];
  const spelt = dice.flatMap((phrase) => [phrase, phrase.replace("1", "un")]);
  const gaining = [
    `je [gagne|win] ${rivetsPhrase(gain, language)}`,
    ...(gain > 0 ? [] : ["je ne [gagne|win] aucun [rivet|rivet]"]),
  ];
  return everyWording(TAKE, [...new Set(spelt)], gain > 0 ? AND : [...AND, "mais"], gaining, inHand);
}

/** @param {GameEvent} event @param {TourPosition} position */
function picture(event, position) {
  if (event.type === "strike") return [rivetFigure(`−${event.cost}`), placard(), emblem(event.target)];
  if (event.type !== "build")
    return [event.dice?.map((/** @type {number} */ face) => die(face)), rivetFigure(`+${gainOf(event)}`)];
  let laid = 0;
  return event.bars.map((/** @type {number} */ bar) =>
    html(
      "span",
      { class: "practice-bar" },
      Array.from({ length: sizeOf(position, bar) }, () =>
        die(event.face, laid++ < event.count ? undefined : "is-bought"),
      ),
    ),
  );
}

/** @type {GamePractice} */
export const practice = {
  eventOf,
  otherWordings,
  picture,
  // The pips lost to a rivet limit, and the dice that are used when some are spare.
  arguable: ({ pips, sizes, count }) => {
    const used = sizes ? sizes[0] + (sizes[1] ?? 0) : 0;
    return pips ? [pips] : used < count ? [used] : [];
  },
  wrongForms: {
    verb: {
      prends: ["prend", "prendre", "prenez"],
      gagne: ["gagnes", "gagner", "gagnez"],
      paie: ["paies", "payer", "payez"],
      "j’achète": ["j’achètes", "j’acheter", "j’achetez"],
      construire: ["construis", "construit"],
      construis: ["construit", "construire"],
      font: ["fait", "faisent"],
      "font grève": ["fait grève", "faisent grève", "faire grève"],
    },
    elision: { "j’achète": ["je achète"] },
    plural: {
      rivet: ["rivets"],
      rivets: ["rivet"],
      dé: ["dés"],
      dés: ["dé"],
      barre: ["barres"],
      barres: ["barre"],
      case: ["cases"],
      cases: ["case"],
      ouvriers: ["ouvrier"],
    },
    agreement: {
      "dé seul": ["dé seule", "dé seuls"],
      "dés seuls": ["dés seul", "dés seules"],
      horizontale: ["horizontal", "horizontales"],
      horizontales: ["horizontale", "horizontaux"],
    },
  },
};
