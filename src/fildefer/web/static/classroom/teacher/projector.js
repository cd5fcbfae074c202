// The whole class on one screen that never scrolls, large enough for the back row.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { button } from "../../lib/controls.js";
import { fill, html, refresh } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { offlineNote, spacedCode } from "../parts.js";
import { activityTitle, controls, enterPhase, phaseOf, statusOf } from "./controls.js";
import { invitation, openInvitation, typedAddress } from "./invitation.js";
import { knockNotice, pupilList } from "./pupils.js";
import { Stage } from "./stage.js";

/** A table's card reads best at about this width for its height. */
const CARD_SHAPE = 1.8;

/**
 * The number of columns that makes the cards largest.
 * @param {number} count
 * @param {{width: number, height: number}} room
 */
function bestColumns(count, { width, height }) {
  /** @param {number} columns */
  const size = (columns) => Math.min(width / columns / CARD_SHAPE, height / Math.ceil(count / columns));
  const candidates = Array.from({ length: count }, (_, index) => index + 1);
  return candidates.reduce((best, columns) => (size(columns) > size(best) ? columns : best), 1);
}

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} line
 * @param {PageContext} context
 */
export function showProjector(host, line, { setTitle, signal }) {
  const exit = html("div");
  const doing = html("div", { class: "class-doing" });
  const buttons = html("div", { class: "row class-controls" });
  const corner = html("div", { class: "class-corner" });
  const notices = html("div", { class: "class-notices", role: "status" });
  const invite = html("div", { class: "card" });
  const people = html("div", { class: "card class-people", tabindex: 0, role: "group" });
  const lobby = html("div", { class: "class-lobby" }, invite, people);
  const stage = new Stage(line, { element: lobby, update: () => refresh(people, pupilList(line)) });
  const desk = `#/class/${line.view.id}/teacher`;

  function fit() {
    const count = line.view.activity?.groups?.length ?? 1;
    const columns = bestColumns(count, stage.element.getBoundingClientRect());
    page.style.setProperty("--columns", String(columns));
    page.style.setProperty("--rows", String(Math.ceil(count / columns)));
    page.style.setProperty("--crowd", String(line.members.length));
  }

  /** @param {string} [tableId] */
  function update(tableId) {
    const phase = phaseOf(line);
    page.classList.toggle("is-paused", Boolean(line.view.paused_at) && phase !== "over");
    refresh(doing, html("h1", null, activityTitle(line)), html("p", null, statusOf(line)));
    refresh(
      buttons,
      phase === "lobby" ? button(t("class.choose"), desk, { look: "primary" }) : controls(line),
    );
    enterPhase(page, line);
    stage.update(tableId);
    if (tableId) return;
    refresh(notices, [offlineNote(line), knockNotice(line)]);
    fit();
  }

  function relabel() {
    setTitle(t("class.projector"));
    fill(exit, button(t("class.projector.leave"), desk, { icon: "back", look: "quiet icon-only" }));
    fill(
      corner,
      html(
        "button",
        { type: "button", class: "button quiet class-door", onclick: () => openInvitation(line) },
        html("small", null, typedAddress()),
        html("b", null, spacedCode(line.view.code)),
      ),
      document.fullscreenEnabled &&
        button(t("class.projector.full"), toggleFullScreen, { icon: "expand", look: "quiet icon-only" }),
    );
    fill(invite, invitation(line));
    people.setAttribute("aria-label", t("class.roster"));
    update();
  }

  const bar = html("div", { class: "class-bar plate" }, exit, doing, buttons, corner);
  const page = html("div", { class: "class-projector" }, bar, notices, stage.element);
  fill(host, page);
  const resizing = new ResizeObserver(fit);
  resizing.observe(stage.element);
  signal.addEventListener("abort", () => resizing.disconnect());
  relabel();
  return { update, relabel };
}
