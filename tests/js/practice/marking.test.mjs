import assert from "node:assert/strict";
import { test } from "node:test";
import { page, vocabularyOf } from "./vocabulary.mjs";

const { afterTry, begin, dueAfter } = await page("pages/practice/attempts.js");
const { mark, missedIfShown } = await page("pages/practice/marking.js");
const { choicesFor, exerciseFor, reminderFor, tilesFor } = await page("pages/practice/prompts.js");
const { textOf } = await page("pages/practice/words.js");
const [tour, pin] = [await vocabularyOf("tour"), await vocabularyOf("pin")];

const site = {
  board: { bars: [{ from: [0, 0], to: [4, 0], size: 4 }] },
  options: {},
  to_move: 0,
  scene: {
    groups: [{ face: 5, count: 3 }],
    pool: { dice: [3, 4, 6, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1], pips: 25 },
    players: [{ rivets: 9 }],
    prices: { 5: { single: { 4: 7 } } },
    rules: { strike: 5 },
  },
};
const pegboard = (placed) => ({
  board: { pegs: [{ colour: "green", value: 2 }] },
  scene: { pegs: { ...Array(placed).fill(2) } },
});
const ask = (move) => exerciseFor(tour, [move], site, ["Ada", "Léo"]);
const [build, rivet, pool, strike] = ["build 5 1", "rivet", "pool", "strike 1"].map(ask);
const place = exerciseFor(pin, ["place 2 c4"], pegboard(0), []);
const BUILD =
  "Je prends trois dés qui font cinq et j’achète un dé pour construire une barre horizontale de quatre cases.";

/** The reason in English, then the words missed in French. */
function told(exercise, text) {
  const { reason, missed = [] } = mark(exercise, text);
  return [
    tour.english.t(`practice.reason.${reason.kind}`, reason.params),
    ...missed.map((id) => tour.french.t(id)),
  ];
}

test("a miss is given its reason, and charged to its word", () => {
  const changed = (from, to) => told(build, BUILD.replace(from, to));
  const verb = (name) => [`Check the form of the verb “${name}”.`, name];
  assert.deepEqual(changed("prends", "prend"), verb("prendre"));
  assert.deepEqual(changed("prends", "prenons"), verb("prendre"));
  assert.deepEqual(changed("font", "fait"), verb("faire"));
  assert.deepEqual(changed("quatre", "quatorze"), ["Check the number: you need to say 4.", "quatre"]);
  assert.deepEqual(changed("quatre", "huit"), ["Check the number: you need to say 4.", "quatre"]);
  assert.deepEqual(changed("un dé", "deux dés"), ["Check the number: you need to say 1.", "un", "un dé"]);
  assert.deepEqual(changed("quatre", "quatr"), ["Check the spelling of “quatr”.", "quatre"]);
  assert.deepEqual(changed("une barre", "un barre"), ["“barre” is feminine.", "une barre"]);
  assert.deepEqual(changed("un dé", "une dé"), ["“dé” is masculine.", "un dé"]);
  assert.deepEqual(changed("cases", "case"), ["Look at “case”: singular or plural?", "une case"]);
  assert.deepEqual(changed("horizontale", "horizontal"), [
    "Check how “horizontal” agrees with its noun.",
    "une barre horizontale",
  ]);
  assert.deepEqual(changed("barre", "poutre"), ["“poutre” is not the word you need here.", "une barre"]);
  assert.deepEqual(changed("une barre", "une jolie barre"), ["“jolie” is not needed."]);
  assert.deepEqual(changed("barre horizontale", "horizontale barre"), [
    "The words are right, but not their order.",
  ]);
  assert.match(changed("j’achète", "je achète").join(), /^Check the apostrophe.*acheter$/);
  assert.match(changed("j’achète", "jachète")[0], /^Check the apostrophe/);
  assert.equal(told(build, "Je prends")[0], "Something is missing after “prends”.");
  assert.equal(told(rivet, "Je prends un clou")[0], "“clou” is not the word you need here.");
  assert.equal(told(build, "Je prends trois dés")[0], "Something is missing after “dés”.");
  assert.deepEqual(told(rivet, "prends un rivet"), ["The start of the sentence is missing."]);
  assert.deepEqual(told(rivet, "Je prends un rivets"), ["Look at “rivets”: singular or plural?", "un rivet"]);
  assert.deepEqual(told(pool, "Je prends les dés seuls et je gagne vingt-six rivets"), [
    "Check the number: you need to say 25.",
    "cinq",
  ]);
  assert.deepEqual(told(place, "Je place une fiche verte en c4. Il vaut deux points."), [
    "“fiche” is feminine.",
    "une fiche",
  ]);
  assert.deepEqual(told(place, "Je place une fiche verte en c5"), ["“c5” is not the word you need here."]);
  assert.deepEqual(missedIfShown(rivet), ["glossary.tour.verb.take", "glossary.tour.m.rivet"]);
});

test("a missing or mistaken accent is pointed at and passes, but not in a name", () => {
  const accents = (exercise, text) => mark(exercise, text).accents;
  assert.deepEqual(accents(build, BUILD.replaceAll("é", "e").replace("è", "é")), ["dés", "achète", "dé"]);
  assert.deepEqual(accents(build, BUILD.normalize("NFD")), []);
  assert.deepEqual(accents(strike, "jepaye cinq rivets,leo tes ouvrieres font grève"), ["ouvrières"]);
});

test("nothing typed, or a number in figures, is asked again and not marked", () => {
  for (const text of ["", " … ", BUILD.replace("quatre", "4"), BUILD.replace("un dé", "1 dé")])
    assert.equal(mark(build, text).verdict, "unmarked", text);
  assert.equal(mark(pool, "Je prends les 1 et les dés seuls et je gagne 25 rivets").verdict, "unmarked");
});

test("the sentence is shown after two different misses", () => {
  const phases = [];
  let attempt = begin({ id: "t.1.0" }, null);
  for (const text of ["", "Je prend un rivet", "Je prend un rivet", "Je prends une rivet"]) {
    attempt = afterTry(attempt, text, mark(rivet, text));
    phases.push(attempt.phase);
  }
  assert.deepEqual(phases, ["asking", "asking", "asking", "shown"]);
});

test("a missed word is tested by the next prompt that has it, and recalled by one that has not", () => {
  for (const [id, isTested] of [
    ["glossary.tour.f.square", (text) => !text.includes("cases")],
    ["word.number.5", (text) => !/cinq\b/.test(text)],
  ]) {
    for (const seed of "abcdefgh") {
      assert.ok(choicesFor(build, seed, [id]).map(textOf).some(isTested));
      assert.equal(reminderFor(build, seed, [id]), undefined);
      assert.equal(reminderFor(rivet, seed, [id]).id, id);
    }
  }
  for (const seed of "abcdefgh")
    assert.ok(tilesFor(build, seed, ["glossary.tour.f.square"]).includes("de quatre case"));
});

test("a word stays due until it has been right twice, and reading it does not count", () => {
  const after = (due, isRight, used) => dueAfter(due, { is_right: isRight, missed: [] }, used);
  const due = dueAfter({}, { is_right: false, missed: ["a"] }, ["a"]);
  assert.deepEqual([after(due, null, ["a"]), after(due, true, ["b"])], [due, due]);
  assert.deepEqual(Object.keys(after(due, true, ["a"])), ["a"]);
  assert.deepEqual(after(after(due, true, ["a"]), true, ["a"]), {});
});

test("PIN asks each player for three placings in ten, or five while one of their words is due", () => {
  const asked = (hasDueWord) =>
    [...Array(20).keys()].filter((placed) =>
      pin.speech.practice.isAsked(place.event, pegboard(placed), hasDueWord),
    );
  assert.deepEqual(asked(false), [0, 1, 8, 9, 16, 17]);
  assert.deepEqual(asked(true), [0, 1, 4, 5, 8, 9, 12, 13, 16, 17]);
});
