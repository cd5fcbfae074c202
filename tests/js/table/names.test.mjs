import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./english.mjs";

const { shortNames } = await page("pages/ui/seats.js");
const { finalNames, moversOf, namesAt } = await page("pages/table/holders.js");

/** Two seats. The second is Zoé's throughout, and the first has these holders. */
function viewWith(...holders) {
  const first = holders.map((holder, index) => ({ id: index + 1, seat: 0, bot: null, moves: 0, ...holder }));
  const zoe = { id: 0, seat: 1, since: 0, name: "Zoé", bot: null, moves: 9 };
  return { holders: [zoe, ...first], seats: [first.at(-1), zoe] };
}

const ADA = { since: 0, name: "Ada", moves: 2 };
const STAND_IN = { since: 4, name: "Ada", bot: "easy", is_stand_in: true, moves: 3 };

test("a move is named after whoever held the seat then, and only their own are a newcomer's", () => {
  const view = viewWith(ADA, STAND_IN, { since: 10, name: "Max" });
  const at = (ply) => namesAt(view, ply, 0);
  assert.deepEqual(
    [0, 4, 5, 10, 11].map((ply) => at(ply).names[0]),
    ["Ada", "Ada", "Bot for Ada", "Bot for Ada", "Max"],
  );
  assert.deepEqual(
    [4, 5, 11].map((ply) => at(ply).you),
    [null, null, 0],
  );
});

test("a result is the last mover's, so a bot's win is not a person's", () => {
  const view = viewWith(ADA, STAND_IN, { id: 1, since: 10, name: "Ada" });
  assert.deepEqual(finalNames(view, 0), { names: ["Bot for Ada", "Zoé"], you: null });
});

test("a resigned seat's result is the resigner's", () => {
  const view = viewWith({ ...ADA, has_resigned: true }, STAND_IN);
  assert.deepEqual(finalNames(view, 0), { names: ["Ada", "Zoé"], you: 0 });
});

test("someone who comes back to a seat is one player", () => {
  const movers = moversOf(viewWith(ADA, STAND_IN, { id: 1, since: 10, name: "Ada", moves: 4 }), 0);
  assert.deepEqual(
    movers.map(({ id, moves }) => [id, moves]),
    [
      [2, 3],
      [1, 6],
    ],
  );
});

test("long names are shortened as on a class list, unless two would then be alike", () => {
  const shorten = (...names) => shortNames(names.map((name) => ({ name, bot: null })));
  const long = ["Marie-Clémentine de La Tour d’Auvergne", "Jean de La Fontaine du Bois", "Anne Marie"];
  assert.deepEqual(shorten(...long), ["Marie-Clémentine A.", "Jean B.", "Anne Marie"]);
  const alike = ["Marie-Clémentine Dupont", "Marie-Clémentine Durand", "Wolfeschlegelsteinhausen"];
  assert.deepEqual(shorten(...alike), alike);
  assert.deepEqual(shortNames([{ ...STAND_IN, name: long[1] }]), ["Bot for Jean B."]);
});
