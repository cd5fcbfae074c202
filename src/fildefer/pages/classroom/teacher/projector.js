// The whole class on one screen that never scrolls, large enough for the back row.

import { spacedCode } from "../../lib/class-keys.js";
import { html, keep, onResize, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { offlineNote } from "../parts.js";
import { ActivityPanel } from "./activity-panel.js";
import { Chooser } from "./chooser.js";
import { controls, enterPhase } from "./controls.js";
import { invitation, openInvitation, typedAddress } from "./invitation.js";
import { activityTitle, gamesOf, phaseOf, statusOf } from "./phase.js";
import { claimNotice, pupilList } from "./pupils.js";

/** A table's card reads best at about this width for its height. */
const CARD_SHAPE = 1.8;
const SCALES = [1, 0.87, 0.76, 0.66, 0.58, 0.5, 0.44, 0.38];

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

/**
 * Lowers `--scale` until none of the boxes that hold names overflows, whatever their number and length.
 * @param {HTMLElement} page
 * @param {number} largest
 */
function shrinkToFit(page, largest) {
  const boxes = [...page.querySelectorAll(".class-people, .class-seats")];
  for (const scale of SCALES.filter((each) => each <= largest)) {
    page.style.setProperty("--scale", String(scale));
    if (boxes.every((box) => box.scrollHeight <= box.clientHeight + 1)) return;
  }
}

/** @param {ClassSession} session */
function openChooser(session) {
  const chooser = new Chooser(session);
  chooser.relabel();
  const dialog = openDialog({ title: t("class.choose"), body: chooser.element });
  session.whileOpen(dialog, () => (session.view.activity ? dialog.close() : chooser.update()), [
    "view",
    "presence",
  ]);
}

function toggleFullScreen() {
  return document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} session
 * @param {PageContext} context
 */
export function showProjector(host, session, { setTitle, signal }) {
  const exit = html("div");
  const doing = html("div", { class: "class-doing" });
  const buttons = html("div", { class: "row class-controls" });
  const corner = html("div", { class: "class-corner" });
  const notices = html("div", { class: "class-notices", role: "status" });
  const invite = html("div", { class: "card" });
  const people = html("div", { class: "card class-people", tabindex: 0, role: "group" });
  const lobby = html("div", { class: "class-lobby" }, invite, people);
  const showPeople = () => render(people, pupilList(session));
  const panel = new ActivityPanel(session, { element: lobby, update: showPeople }, fit);
  const dashboard = `#/class/${session.view.id}/teacher`;

  function fit() {
    const count = gamesOf(session)?.groups.length ?? 1;
    const columns = bestColumns(count, panel.element.getBoundingClientRect());
    page.style.setProperty("--columns", String(columns));
    page.style.setProperty("--rows", String(Math.ceil(count / columns)));
    shrinkToFit(page, 1);
  }

  /** @param {string} [tableId] */
  function update(tableId) {
    const phase = phaseOf(session);
    page.classList.toggle("is-paused", Boolean(session.view.paused_at) && phase !== "over");
    render(doing, html("h1", null, activityTitle(session)), html("p", null, statusOf(session)));
    render(
      buttons,
      phase === "lobby"
        ? button(t("class.choose"), () => openChooser(session), { look: "primary" })
        : controls(session),
    );
    panel.element.hidden = phase === "closed";
    enterPhase(page, session);
    panel.update(tableId);
    if (tableId) {
      // A move never makes the names grow, or they would jump at every turn.
      shrinkToFit(page, Number(page.style.getPropertyValue("--scale")));
      return;
    }
    render(notices, [offlineNote(session), claimNotice(session)]);
    fit();
  }

  function relabel() {
    setTitle(t("class.projector"));
    render(exit, button(t("class.projector.leave"), dashboard, { icon: "back", look: "quiet icon-only" }));
    render(
      corner,
      html(
        "button",
        { type: "button", class: "button quiet class-code-button", onclick: () => openInvitation(session) },
        html("small", null, typedAddress()),
        html("b", null, spacedCode(session.view.code)),
      ),
      document.fullscreenEnabled &&
        button(t("class.projector.full"), toggleFullScreen, { icon: "expand", look: "quiet icon-only" }),
    );
    render(invite, invitation(session));
    people.setAttribute("aria-label", t("class.roster"));
    update();
  }

  const bar = html("div", { class: "class-bar plate" }, exit, doing, buttons, corner);
  const page = html("div", { class: "class-projector" }, bar, notices, panel.element);
  render(host, keep(page));
  onResize(panel.element, fit, signal);
  relabel();
  return { update, relabel };
}
