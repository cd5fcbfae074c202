// Line icons on a grid of 24. They are decoration: the control that holds one carries the words.

import { svg } from "../lib/dom.js";

/** @type {Record<string, string>} */
const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
  check: "M4 13l5 5L20 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20h2M20 14h.01",
  copy: "M9 9h11v12H9zM5 15H4V3h11v2",
  download: "M12 3v12M7 10l5 5 5-5M4 17v4h16v-4",
  upload: "M12 15V3M7 8l5-5 5 5M4 17v4h16v-4",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  trash: "M4 7h16M9 7V3h6v4M6 7l1 14h10l1-14M10 11v6M14 11v6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  bot: "M5 8h14v12H5zM12 8V4M10.5 4h3M9 12v1.5M15 12v1.5M9.5 17h5M2 12v4M22 12v4",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c1-8 15-8 16 0",
  link: "M10 7l2.5-2.5a4.9 4.9 0 0 1 7 7L17 14M14 17l-2.5 2.5a4.9 4.9 0 0 1-7-7L7 10M9 15l6-6",
  chart: "M4 3v17h17M7 15l4-5 3 3 6-7",
  flag: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  log: "M6 3h13v18H6zM10 8h5M10 12h5M10 16h3M4 7h3M4 17h3",
  sound: "M4 9h4l5-4v14l-5-4H4zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  school: "M3 4h18v12H3zM8 21l2-5M16 21l-2-5M7 9h6M7 12h9",
  pause: "M8 5v14M16 5v14",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 7v5l3.5 2",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  "zoom-in": "M3.5 10a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15 15l6 6M7 10h6M10 7v6",
  "zoom-out": "M3.5 10a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15 15l6 6M7 10h6",
  return: "M10 6l-6 6 6 6M4 12h16",
  again: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  bell: "M4 18c2-2 2-4 2-8a6 6 0 0 1 12 0c0 4 0 6 2 8zM10 21h4M12 2v2",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
};

/** @param {string} name */
export function icon(name) {
  return svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
