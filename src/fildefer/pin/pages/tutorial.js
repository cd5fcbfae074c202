// One short round on a small board. Its row of three pegs is there to be grazed, then woven.

/** @import {Tutorial} from "../../pages/lib/types.js" */

const GOOD_SCORE = 12;

/** @type {Tutorial} */
export const tutorial = {
  start: {
    board: {
      format: 1,
      game: "pin",
      name: "tutorial",
      width_mm: 140,
      holes_per_side: 5,
      pitch_mm: 30,
      peg_diameter_mm: 8,
      string_mm: 260,
      pegs: [
        { colour: "white", value: 1, count: 2 },
        { colour: "green", value: 2, count: 2 },
        { colour: "yellow", value: 3, count: 2 },
        { colour: "purple", value: 4, count: 2 },
        { colour: "red", value: 5, count: 1 },
      ],
    },
    moves: ["4 b5", "2 b3", "3 e4", "3 d3", "1 c1", "4 d2", "2 d5"].map((peg) => `place ${peg}`),
  },
  rivals: ["pin.tutorial.rival"],
  seat: 1,
  steps: [
    { text: "pin.tutorial.story" },
    {
      text: "pin.tutorial.place",
      accept: ([move]) => move === "place 5 c3",
      show: ["place 5 c3"],
      retry: "pin.tutorial.place_retry",
      spotlight: '.pin-compartment[data-value="5"]',
    },
    {
      text: "pin.tutorial.wind",
      before: ["place 1 a4", "anchor a1"],
      signal: "wound b3R",
      show: ["wind b3R"],
      retry: "pin.tutorial.not_yet",
    },
    {
      text: "pin.tutorial.graze",
      signal: "grazed c3",
      show: ["wind b3R", "wind d3R"],
      retry: "pin.tutorial.not_yet",
    },
    {
      text: "pin.tutorial.weave",
      signal: "linked c3",
      show: ["wind b3R", "wind c3L", "wind d3R"],
      retry: "pin.tutorial.not_yet",
    },
    {
      text: "pin.tutorial.plant",
      accept: (_, after) => after.scores[1] >= GOOD_SCORE,
      show: ["wind b3R", "wind c3L", "wind d3R", "wind d2R", "plant c2"],
      retry: "pin.tutorial.plant_retry",
      spotlight: ".pin-meter",
    },
    { text: "pin.tutorial.swap" },
  ],
};
