// Whole numbers in French words, in the traditional spelling that school books use.

const SMALL = [
  ..."zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize".split(" "),
  ..."quatorze quinze seize dix-sept dix-huit dix-neuf".split(" "),
];
/** @type {Record<number, string>} */
const TENS = { 2: "vingt", 3: "trente", 4: "quarante", 5: "cinquante", 6: "soixante", 8: "quatre-vingt" };

/**
 * @param {number} value
 * @returns {string}
 */
function masculine(value) {
  if (value < 20) return SMALL[value];
  if (value < 100) {
    // Seventy and ninety count on from sixty and eighty.
    const tens = value < 60 ? Math.floor(value / 10) : value < 80 ? 6 : 8;
    const rest = value - 10 * tens;
    if (rest === 0) return value === 80 ? "quatre-vingts" : TENS[tens];
    return `${TENS[tens]}${rest % 10 === 1 && value < 80 ? " et " : "-"}${SMALL[rest]}`;
  }
  const [hundreds, rest] = [Math.floor(value / 100), value % 100];
  const word = hundreds > 1 && rest === 0 ? "cents" : "cent";
  return [hundreds > 1 && SMALL[hundreds], word, rest > 0 && masculine(rest)].filter(Boolean).join(" ");
}

/**
 * @param {number} value From 0 to 999, which is beyond any score.
 * @param {"m" | "f"} [gender] Of what is counted: « vingt et une fiches ».
 */
export function inFrenchWords(value, gender = "m") {
  return gender === "f" ? masculine(value).replace(/un$/, "une") : masculine(value);
}
