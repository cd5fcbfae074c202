/** La Tour Majestueuse, as the shell finds it. */

import { cover } from "./cover.js";

/** @type {import("../../pages/lib/types.js").Game} */
export default {
  cover,
  styles: ["tower.css", "pieces.css", "table.css", "action-panel.css"],
  kitCounts: [{ name: "cards", label: "tour.kit.cards", choices: [4, 6, 8, 12, 24, 36, 48], usual: 4 }],
  ui: () => import("./board.js"),
  setup: () => import("./setup.js"),
  tutorial: async () => (await import("./tutorial.js")).tutorial,
  pages: { pad: { label: "tour.pad.title", load: () => import("./pad.js") } },
  rules: async () => (await import("./rules.js")).rules(),
};
