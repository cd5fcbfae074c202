import assert from "node:assert/strict";
import test from "node:test";

globalThis.location = new URL("http://localhost/");
globalThis.navigator ??= {};
const STATIC = "../../../src/fildefer/";
const { hold, release } = await import(`${STATIC}pages/lib/keyring.js`);
const { nameForBot, seatNames } = await import(`${STATIC}pages/ui/seats.js`);
const { save } = await import(`${STATIC}pages/lib/storage.js`);
const { countGame, levelToOffer, tallies } = await import(`${STATIC}pages/rivals/tally.js`);

const ADA = { name: "Ada", bot: null };
const EASY = { name: null, bot: "easy" };
const LEVELS = ["easy", "medium", "hard", "master"];

function finished(id, more) {
  hold(id, { tokens: { 1: "token" } });
  return { id, game: "pin", seats: [EASY, ADA], winners: [1], is_unaided: true, class_id: null, ...more };
}

test("a game counts once, for its own game and level, and outlives its table", () => {
  const games = [finished("a"), finished("b", { winners: [0] }), finished("c", { winners: [0, 1] })];
  assert.deepEqual([...games, ...games].map(countGame), ["won", "lost", "drawn", "won", "lost", "drawn"]);
  release("a");
  save("rival.odd", ["not", "a", "game"]);
  assert.deepEqual(tallies("pin").easy, { won: 1, drawn: 1, lost: 1 });
  assert.deepEqual([tallies("pin").hard, tallies("tour").easy], Array(2).fill({ won: 0, drawn: 0, lost: 0 }));
});

test("only an unaided game of one's own, one against one, counts", () => {
  const others = [
    { is_unaided: false },
    { is_unaided: undefined },
    { winners: [] },
    { class_id: "class" },
    { seats: [ADA, ADA] },
    { seats: [ADA, EASY] },
    { seats: [EASY, ADA, EASY] },
    { seats: [{ name: null, bot: "my_bots:Greedy" }, ADA] },
  ];
  for (const more of others) assert.equal(countGame(finished("d", more)), null, JSON.stringify(more));
});

test("two wins bring the next rival, and the last one stays", () => {
  const offered = (wins) =>
    levelToOffer(LEVELS, Object.fromEntries(wins.map((won, at) => [LEVELS[at], { won }])));
  assert.deepEqual([[], [1], [2], [0, 0, 2], [2, 2, 2, 9]].map(offered), [
    "easy",
    "easy",
    "medium",
    "master",
    "master",
  ]);
});

test("a rival's name follows the level, and other names stay", () => {
  const seats = [
    EASY,
    { name: "Firmin", bot: "hard" },
    { name: "Gustave", bot: "hard" },
    { name: "Léonie", bot: null },
  ];
  assert.deepEqual(seatNames(seats), ["Firmin", "Barnabé", "Gustave", "Léonie"]);
  assert.deepEqual([nameForBot("easy", []), nameForBot("easy", [{ name: "Firmin" }])], ["Firmin", "Gustave"]);
});
