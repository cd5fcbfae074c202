// Printing pages that are drawn for the printer alone.

import { html } from "../lib/dom.js";
import { loadStyles } from "../lib/games.js";

/** @param {HTMLElement[]} pages Each starts a sheet. */
export async function printAlone(pages) {
  await loadStyles(["styles/paper.css"]);
  document.querySelector(".printout")?.remove();
  const printout = html("div.printout", pages);
  document.body.append(printout);
  await Promise.all([...printout.querySelectorAll("img")].map((picture) => picture.decode()));
  print();
  // A phone's browser is still printing when print() returns, so the pages stay until the next press.
  for (const type of ["pointerdown", "keydown", "hashchange"])
    addEventListener(type, () => printout.remove(), { once: true });
}
