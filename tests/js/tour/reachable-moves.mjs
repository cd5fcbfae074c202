// Reads positions, and prints for each its cards, and what is shown for every build that taps can reach.

import { readFileSync } from "node:fs";
import { allCards, buildFor, draftOf, litBars, withBar } from "../../../src/fildefer/tour/pages/drafts.js";

function reachable(position) {
  const builds = {};
  const cards = allCards(position);
  for (const card of cards) {
    const visit = (draft, taps) => {
      const { move, key, cost, points, wins, loses } = buildFor(position, draft);
      if (key !== card.key) throw new Error(`A lit bar changed ${card.key} to ${key}.`);
      builds[move] = { cost, points, wins, loses };
      if (taps === 0) return;
      for (const bar of litBars(position, draft)) visit(withBar(position, draft, bar), taps - 1);
    };
    visit(draftOf(card), card.kinds.length);
  }
  return { cards: cards.length, builds };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(reachable)));
