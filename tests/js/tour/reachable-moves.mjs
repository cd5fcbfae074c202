// Reads positions, and prints for each the builds that taps can reach, with the cost shown.

import { readFileSync } from "node:fs";
import { buildFor, offersFor, withBar } from "../../../src/fildefer/web/static/tour/offers.js";

function reachable(position) {
  const costs = {};
  const visit = (draft) => {
    const build = buildFor(position, draft);
    if (build) costs[build.move] = build.cost;
    else for (const bar of offersFor(position, draft).keys()) visit(withBar(position, draft, bar));
  };
  for (const { face } of position.scene.groups) {
    for (const isSplit of [false, true]) visit({ face, bars: [], isSplit });
  }
  return costs;
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(reachable)));
