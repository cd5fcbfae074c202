/** @import {Game} from "../../pages/lib/types.js" */
import { cover } from "./art/cover.js";
import { todayLink } from "./puzzles/progress.js";

/** @type {Game} */
export default {
  cover,
  today: todayLink,
  styles: ["board.css", "panel.css", "pages.css"],
  ui: () => import("./ui.js"),
  puzzles: () => import("./threading-board.js"),
  setup: () => import("./setup.js"),
  tutorial: async () => (await import("./tutorial.js")).tutorial,
  rules: async () => (await import("./rules.js")).rules(),
  kitCounts: [{ name: "puzzles", label: "pin.puzzles.title", choices: [0, 4, 8, 12, 16, 20, 24], usual: 8 }],
  pages: {
    puzzles: {
      label: "pin.puzzles.title",
      fills: true,
      link: "challenge",
      load: () => import("./puzzles/page.js"),
    },
    editor: { label: "pin.editor.title", fills: true, load: () => import("./editor.js") },
  },
};
