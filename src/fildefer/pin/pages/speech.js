// What a beginner says, in French, for each move of PIN, and the other ways to say it, right and wrong.

import { html } from "../../pages/lib/dom.js";
import { everyWording } from "../../pages/practice/words.js";
import { still } from "./art/drawing.js";
import { cordAfter, fieldOf } from "./scene.js";
import { lay, linkedPegs, spellStop } from "./string/thread.js";

/** @import {GamePractice, Language} from "../../pages/practice/sentences.js" */
/** @import {GameEvent} from "../../pages/lib/types.js" */
/** @import {Position} from "./scene.js" */

export const details = ["wind"];

/** The other names that a board may give our colours, as in `pin/colours.py`. */
const COLOURS = new Map([
  ["blanc", "white"],
  ["vert", "green"],
  ["jaune", "yellow"],
  ["violet", "purple"],
  ["rouge", "red"],
  ["bleu", "blue"],
  ["rose", "pink"],
  ["noir", "black"],
  ["marron", "brown"],
  ["brun", "brown"],
  ["gris", "grey"],
  ["gray", "grey"],
]);
/** A player is asked for one placing in so many. */
const PLACINGS_A_PROMPT = { usual: 4, withDueWord: 2 };

/** @param {number} count @param {Language} language */
const pointsPhrase = (count, { t, number }) => t("speech.pin.points", { count, many: number(count) });

/** A designer's own colour may have no French name.
 * @param {number} value @param {Language} language @param {Position} position */
function pegPhrase(value, { t, has }, { board }) {
  const kind = board.pegs.find((/** @type {{value: number}} */ each) => each.value === value);
  const colour = kind.colour.trim().toLowerCase();
  const key = `speech.pin.peg.${COLOURS.get(colour) ?? colour}`;
  return t(has(key) ? key : "speech.pin.peg");
}

/** @param {string} hole A corner. */
const cornerOf = (hole) => ({ isBottom: hole.slice(1) === "1", isLeft: hole[0] === "a" });

/** @param {GameEvent} event @param {Language} language @param {Position} position */
export function say(event, language, position) {
  const { t, number } = language;
  /** @param {number} count */
  const points = (count) => pointsPhrase(count, language);
  const { hole } = event;
  switch (event.type) {
    case "place":
      // Nobody says anything of a peg that was dealt.
      if (event.seat === null) return null;
      return t("speech.pin.place", {
        peg: pegPhrase(event.value, language, position),
        hole,
        points: points(event.value),
      });
    case "anchor": {
      const { isBottom, isLeft } = cornerOf(hole);
      return t(`speech.pin.anchor.${isBottom ? "bottom" : "top"}_${isLeft ? "left" : "right"}`);
    }
    case "wind":
      return t(event.side === "L" ? "speech.pin.wind.left" : "speech.pin.wind.right", { hole });
    case "string": {
      const count = event.linked.length;
      const said = { hole: event.string.split(" ").at(-1), count, many: number(count, "f") };
      return t(count > 0 ? "speech.pin.string" : "speech.pin.empty_string", {
        ...said,
        points: points(event.score),
      });
    }
    case "drop":
      return t("speech.pin.drop");
    default:
      return null;
  }
}

/** A string is one decision, so it has one sentence, however many pegs it is wound round.
 * @param {string[]} moves @param {Position} position @returns {GameEvent | null} */
function eventOf(moves, position) {
  const [type, ...words] = moves[moves.length - 1].split(" ");
  if (type === "place") return { type, value: Number(words[0]), hole: words[1] };
  if (type === "anchor") return { type, hole: words[0] };
  if (type === "drop") return { type };
  const field = fieldOf(position);
  const cord = type === "plant" && cordAfter(field, position.scene.wound, moves);
  if (!cord) return null;
  const linked = linkedPegs(cord.stops, lay(field, cord.stops, field.centre(words[0])));
  const string = [field.anchor, ...cord.stops.map(spellStop), words[0]].join(" ");
  return { type: "string", string, linked, score: field.sum(linked), cord };
}

/** Players place in turn, so half of the pegs on the board are this player's.
 * @param {GameEvent} event @param {Position} position @param {boolean} hasDueWord */
function isAsked({ type }, { scene }, hasDueWord) {
  const placed = Math.floor(Object.keys(scene.pegs).length / 2);
  return type !== "place" || placed % PLACINGS_A_PROMPT[hasDueWord ? "withDueWord" : "usual"] === 0;
}

/** @param {GameEvent} event @param {Language} language */
function stringWordings({ string, linked, score }, language) {
  const hole = string.split(" ").at(-1);
  const planting = everyWording(
    "je [plante|plant] le [bout|end]",
    ["du [fil|string]", "de la [ficelle|twine]"],
    `en ${hole}`,
  );
  const count = linked.length;
  const linking = `je [relie|link] ${language.number(count, "f")} [${count > 1 ? "fiches" : "fiche"}|peg]`;
  const scoring = everyWording(["je [marque|score]", "je [gagne|win]"], pointsPhrase(score, language));
  const results = everyWording(linking, ["et", ""], scoring);
  if (count === 0) {
    const none = ["aucune [fiche|peg]", "pas de [fiche|peg]", "pas de [fiches|peg]"];
    const nothing = everyWording(["et", ""], "je ne [marque|score] aucun [point|point]");
    results.push(...everyWording("je ne [relie|link]", none, ["", ...nothing]));
  }
  return [
    ...everyWording(planting, "j’ai fini", ["", ...results]),
    ...everyWording(["", ...planting], results, ["", "j’ai fini"]),
  ];
}

/** They include each sentence of the kit's vocabulary sheet, and the glossary's other forms.
 * @param {GameEvent} event @param {Language} language @param {Position} position */
function otherWordings(event, language, position) {
  if (event.type === "string") return stringWordings(event, language);
  if (event.type === "drop") {
    const string = ["mon [fil|string]", "le [fil|string]", "ma [ficelle|twine]", "la [ficelle|twine]"];
    const nothing = everyWording(["", "et"], "je ne [marque|score]", [
      "aucun [point|point]",
      "pas de [points|point]",
      "pas de [point|point]",
    ]);
    return everyWording("[j’abandonne|give_up]", string, ["", ...nothing]);
  }
  if (event.type === "anchor") {
    const { isBottom, isLeft } = cornerOf(event.hole);
    const place = `[à ${isLeft ? "gauche" : "droite"}|sides] [en ${isBottom ? "bas" : "haut"}|heights]`;
    return [`je [choisis|choose] le [coin|corner] ${place}`];
  }
  const { value, hole } = event;
  const peg = pegPhrase(value, language, position);
  const pegs = [
    ...new Set([peg, peg.replace("marron", "brune")]),
    ...everyWording("une [fiche|peg] numéro", [String(value), language.number(value)]),
  ];
  const worth = everyWording(["", "et"], "[elle|peg] [vaut|be_worth]", pointsPhrase(value, language));
  return everyWording("je", ["[place|place]", "[pose|place]", "[mets|place]"], pegs, `en ${hole}`, [
    "",
    ...worth,
  ]);
}

/** The board as the move would leave it. A new peg is drawn alone. @param {GameEvent} event @param {Position} position */
function picture({ type, hole, value, cord = null }, position) {
  const { scene } = position;
  const round = {
    ...scene,
    ...(type === "place" && { pegs: { [hole]: value } }),
    ...(type === "anchor" && { pegs: {}, anchor: hole }),
  };
  return html("span", { class: "practice-board" }, still(fieldOf(position, round), scene.fills, cord));
}

/** @type {GamePractice} */
export const practice = {
  eventOf,
  isAsked,
  otherWordings,
  picture,
  wrongForms: {
    verb: {
      place: ["places", "placer", "placez"],
      vaut: ["vaux", "valent", "valoir"],
      choisis: ["choisit", "choisir", "choise"],
      plante: ["plantes", "planter", "plantez"],
      relie: ["relies", "relier", "reliez"],
      marque: ["marques", "marquer", "marquez"],
      "J’abandonne": ["J’abandonnes", "J’abandonner"],
    },
    elision: { "J’abandonne": ["Je abandonne"] },
    plural: { fiche: ["fiches"], fiches: ["fiche"], point: ["points"], points: ["point"] },
    agreement: {
      blanche: ["blanc", "blance"],
      verte: ["vert", "vertes"],
      jaune: ["jaunes"],
      violette: ["violet", "violettes"],
      rouge: ["rouges"],
      orange: ["oranges"],
      bleue: ["bleu", "bleues"],
      rose: ["roses"],
      noire: ["noir", "noires"],
      marron: ["marrons"],
      grise: ["gris", "grises"],
    },
    word: {
      "en haut": ["en bas"],
      "en bas": ["en haut"],
      "à gauche": ["à droite"],
      "à droite": ["à gauche"],
    },
  },
};
