// The whole class on one screen that never scrolls, large enough for the back row.

import { spacedCode } from "../../lib/class-keys.js";
import { html, keep, onResize, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { typedAddress } from "../parts.js";
import { makeChooser } from "./chooser.js";
import { controls, enterPhase, lessonBar } from "./controls.js";
import { notices, pupilList } from "./pupils.js";
import { makeStage, openInvitation, peopleCard } from "./stage.js";

/** @import {Redraw} from "../session.js" */
/** @import {Room} from "./room.js" */
/** @import {PageContext} from "../../lib/types.js" */

/** A table's card reads best at about this width for its height. */
const CARD_SHAPE = 1.8;
const SMALLEST_PX = 10;
/** Under this size, a long word is broken rather than everyone's name made smaller. */
const WHOLE_WORDS_PX = 16;

/**
 * Takes the number of columns that makes the cards largest, then the largest type in which every name fits.
 * @param {HTMLElement} stage
 * @param {number} [largest]
 */
function fit(stage, largest = stage.clientHeight / 20) {
  const { clientWidth, clientHeight, childElementCount: count, style } = stage;
  const sizeWith = (/** @type {number} */ columns) =>
    Math.min(clientWidth / columns / CARD_SHAPE, clientHeight / Math.ceil(count / columns));
  const sizes = Array.from({ length: count }, (_, index) => sizeWith(index + 1));
  style.setProperty("--columns", String(1 + sizes.indexOf(Math.max(...sizes))));
  const boxes = [...stage.querySelectorAll(".class-people, .class-table, .class-table-head, .class-name")];
  let size = Math.max(largest, SMALLEST_PX);
  do {
    style.setProperty("--size", `${size}px`);
    style.setProperty("--wrap", size < WHOLE_WORDS_PX ? "anywhere" : "normal");
    size *= 0.94;
  } while (size >= SMALLEST_PX && boxes.some(overflows));
}

/** @param {Element} box */
function overflows(box) {
  const isTall = !box.matches(".class-name") && box.scrollHeight > box.clientHeight + 1;
  return isTall || box.scrollWidth > box.clientWidth + 1;
}

/** @param {Room} room */
function openChooser(room) {
  const { element, update } = makeChooser(room);
  const dialog = room.openLive(t("class.choose"), () => element);
  const follow = () => (room.view.activity ? dialog.close() : update());
  room.events.addEventListener("view", follow, { signal: dialog.signal });
}

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/**
 * @param {HTMLElement} host
 * @param {Room} room
 * @param {PageContext} context
 * @returns {Redraw}
 */
export function showProjector(host, room, { setTitle, signal }) {
  const page = keep(html("div.class-projector"));
  const drawStage = makeStage(room, () => peopleCard(t("class.roster"), pupilList(room)));
  const stage = drawStage();
  render(host, page);
  onResize(stage, () => fit(stage), signal);

  return ({ isMove }) => {
    const { phase, view } = room;
    const bare = "quiet icon-only";
    const code = [html("small", typedAddress()), html("b", spacedCode(view.code))];
    const buttons = [
      controls(room),
      phase === "lobby"
        ? button(t("class.choose"), () => openChooser(room), { look: "primary" })
        : html("button.button.quiet.class-code-button", { onclick: () => openInvitation(room) }, code),
      document.fullscreenEnabled &&
        button(t("class.projector.full"), toggleFullScreen, { icon: "expand", look: bare }),
    ];
    const exit = button(t("class.projector.leave"), `#/class/${view.id}/teacher`, {
      icon: "back",
      look: bare,
    });
    setTitle(t("class.projector"));
    page.classList.toggle("is-paused", Boolean(view.paused_at) && phase !== "over");
    render(page, lessonBar(room, buttons, exit), notices(room), drawStage());
    enterPhase(page, room);
    // A move never makes the names grow, or they would jump at every turn.
    fit(stage, isMove ? Number.parseFloat(stage.style.getPropertyValue("--size")) : undefined);
  };
}
