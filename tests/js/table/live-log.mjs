// Reads the stories of support/table_stories.py, and follows each over bad networks. See test_live_log.py.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { page } from "./english.mjs";

const { catchUp, newsBetween } = await page("pages/table/history.js");
const { holdersAt } = await page("pages/table/holders.js");
const { linesOf } = await page("pages/table/log.js");

const LOSS_RATES = [0, 0.1, 0.4, 0.9];
const UI = {
  sentence: (event, { names }) => `${names[event.seat]}: ${event.type}`,
  verdictSentence: ({ round }, { names }) => `${names}: verdict ${round}`,
};
const logOf = (history) => linesOf(UI, history.view, history, null).map(({ ply, text }) => `${ply} ${text}`);

function seeded(seed) {
  let state = seed + 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Which frames arrive, and in what order: some are lost, late or repeated, and the last always comes. */
function arrivals(count, loss, random) {
  const sent = [...Array(count).keys()].flatMap((index) => (random() < loss / 2 ? [index, index] : [index]));
  const timed = sent.filter(() => random() >= loss).map((index) => [index + 10 * loss * random(), index]);
  return [...timed.sort(([one], [other]) => one - other).map(([, index]) => index), count - 1];
}

const counts = { merged: 0, fetched: 0, moves: 0, note_types: {} };

async function follow({ seed, frames }, loss) {
  const random = seeded(seed);
  const reloaded = new Map(frames.map(({ view, history }) => [view.revision, history]));
  const announced = [];
  let known = frames[0].history;
  let server = 0;
  for (const index of arrivals(frames.length, loss, random)) {
    // The server may have gone further by the time that it is asked.
    server = Math.min(frames.length - 1, Math.max(server, index + Math.floor(4 * loss * random())));
    let way = "merged";
    const next = await catchUp(known, frames[index].view, async () => {
      way = "fetched";
      return frames[server].history;
    });
    if (next === known) continue;
    counts[way] += 1;
    announced.push(...newsBetween(known, next).notes.map((note) => note.number));
    known = next;
    const fresh = reloaded.get(known.view.revision);
    const where = `seed ${seed}, loss ${loss}, revision ${known.view.revision}`;
    assert.deepEqual([known.steps, known.notes], [fresh.steps, fresh.notes], where);
    assert.deepEqual(logOf(known), logOf(fresh), where);
  }
  assert.equal(known.view.revision, frames.at(-1).view.revision);
  assert.equal(new Set(announced).size, announced.length, `seed ${seed}: a note was announced twice`);
}

/** At the end, each move still belongs to whoever sat in the seat just before it was played. */
function checkMakers({ seed, frames }) {
  const makers = new Map();
  for (const [index, { view }] of frames.slice(1).entries()) {
    const before = frames[index].view;
    for (const { ply, seat } of view.latest.filter((step) => step.ply > before.ply && step.seat !== null)) {
      makers.set(ply, { seat, id: before.holders.findLast((holder) => holder.seat === seat).id });
    }
  }
  const { view, steps, notes } = frames.at(-1).history;
  for (const { ply, seat } of steps.filter((step) => step.seat !== null)) {
    assert.deepEqual(
      { seat, id: holdersAt(view, ply)[seat].id },
      makers.get(ply),
      `seed ${seed}, ply ${ply}`,
    );
    counts.moves += 1;
  }
  for (const { type } of notes) counts.note_types[type] = (counts.note_types[type] ?? 0) + 1;
}

for (const story of JSON.parse(readFileSync(0, "utf8"))) {
  checkMakers(story);
  for (const loss of LOSS_RATES) await follow(story, loss);
}
console.log(JSON.stringify(counts));
