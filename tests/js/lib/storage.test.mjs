import assert from "node:assert/strict";
import test from "node:test";
import { keys, load, mayEraseStorage, save } from "../../../src/fildefer/pages/lib/storage.js";

function setGlobal(name, value) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

test("what blocked storage refuses lasts as long as the tab", () => {
  setGlobal("localStorage", undefined);
  assert.equal(save("stars", { 1: 3 }), false);
  assert.deepEqual(load("stars", {}), { 1: 3 });
  assert.deepEqual(keys("sta"), ["stars"]);
});

test("a damaged field gives way to its fallback, and the others are kept", () => {
  setGlobal("localStorage", undefined);
  const none = { tokens: {}, others: [], owner: null, seen: 0 };
  for (const damaged of [null, "x", true]) {
    save("keys", { tokens: damaged, others: damaged, seen: damaged, owner: "secret", later: 1 });
    assert.deepEqual(load("keys", none), { ...none, owner: "secret", later: 1 });
  }
  save("keys", [1]);
  assert.deepEqual(load("keys", none), none);
});

test("only Apple's browsers erase storage, and not from the home screen", () => {
  for (const [vendor, isInstalled, expected] of [
    ["Apple Computer, Inc.", false, true],
    ["Apple Computer, Inc.", true, false],
    ["Google Inc.", false, false],
    ["", false, false],
  ]) {
    setGlobal("navigator", { vendor });
    setGlobal("matchMedia", () => ({ matches: isInstalled }));
    assert.equal(mayEraseStorage(), expected);
  }
});
