// The teacher's own page. In case it is projected, it never shows a secret or a race's answer, and shows
// a pupil's French by name only in a dialog.

import { spacedCode } from "../../lib/class-keys.js";
import { html, keep, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {TeacherSession} from "../types.js" */
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { guideText } from "../guide.js";
import { offlineNote } from "../parts.js";
import { ActivityPanel } from "./activity-panel.js";
import { Chooser } from "./chooser.js";
import { controls, enterPhase } from "./controls.js";
import { practicePanel } from "./evidence.js";
import { openHomework } from "./homework.js";
import { invitation, openInvitation } from "./invitation.js";
import { openNames } from "./names.js";
import { activityTitle, phaseOf, statusOf } from "./phase.js";
import { claimNotice, pupilList, removedList } from "./pupils.js";
import { openResults } from "./results.js";
import {
  askToSaveLink,
  erasureWarning,
  mustSaveLink,
  openClassSettings,
  prolongButtons,
  secretLinkNote,
} from "./settings.js";

/** @param {TeacherSession} session */
function tools(session) {
  const { id, activity, played, is_closed } = session.view;
  const openGuide = () => openDialog({ title: t("class.guide"), body: guideText(), look: "wide" });
  return [
    activity &&
      !is_closed &&
      button(t("class.invite.show"), () => openInvitation(session), { icon: "share", look: "quiet" }),
    played > 0 && button(t("class.results"), () => openResults(session), { icon: "chart", look: "quiet" }),
    !is_closed && button(t("class.homework"), () => openHomework(session), { icon: "log", look: "quiet" }),
    button(t("class.guide.short"), openGuide, { icon: "book", look: "quiet" }),
    button(t("class.settings"), () => openClassSettings(session), { icon: "sliders", look: "quiet" }),
    !is_closed && button(t("class.projector"), `#/class/${id}/projector`, { icon: "school" }),
  ];
}

/**
 * @param {HTMLElement} host
 * @param {TeacherSession} session
 * @param {PageContext} context
 */
export function showDashboard(host, session, { setTitle, signal }) {
  const title = html("h1");
  const toolbox = html("div", { class: "row" });
  const notices = html("div", { class: "class-notices", role: "status" });
  const doing = html("div", { class: "class-doing" });
  const buttons = html("div", { class: "row class-controls" });
  const bar = html("div", { class: "class-bar plate" }, doing, buttons);
  const hint = html("p", { class: "help" });
  const roster = html("section", { class: "card stack" });
  const foot = html("div", { class: "row class-foot" });
  const invite = html("section", { class: "card stack" });
  const chooser = new Chooser(session);
  const practice = practicePanel(session, signal);
  /** @type {(() => void) | null} Redraws the request to save the link, while that stands in for the page. */
  let asking = null;
  const arrivals = html("section", { class: "card stack" });
  const lobby = html(
    "div",
    { class: "class-lobby" },
    html("div", { class: "stack" }, invite, arrivals),
    chooser.element,
  );
  const panel = new ActivityPanel(session, { element: lobby, update: () => chooser.update() });

  /** @param {string} [tableId] */
  function update(tableId) {
    if (mustSaveLink(session)) asking ??= askToSaveLink(host, session, update);
    else if (!page.isConnected) showPage();
    const phase = phaseOf(session);
    bar.hidden = phase === "lobby";
    render(doing, html("h2", null, activityTitle(session)), html("p", null, statusOf(session)));
    const reopening = phase === "closed" && [html("b", null, t("class.reopen")), prolongButtons(session)];
    render(buttons, reopening || controls(session));
    panel.element.hidden = phase === "closed";
    enterPhase(page, session);
    panel.update(tableId);
    if (tableId) return;
    render(toolbox, tools(session));
    render(notices, offlineNote(session), claimNotice(session), erasureWarning(session, update));
    hint.hidden = !["plan", "games"].includes(phase);
    hint.textContent = hint.hidden ? "" : t(`class.hint.${phase}`);
    const count = html("h2", { class: "caps ruled" }, t("class.pupils", { count: session.members.length }));
    const names = button(t("class.names"), () => openNames(session), {
      icon: "person",
      look: "quiet class-link",
    });
    const people = [count, phase !== "race" && pupilList(session), removedList(session)];
    render(arrivals, phase === "lobby" && [people, names]);
    render(roster, phase !== "lobby" && people);
    roster.hidden = roster.childElementCount <= 1;
    practice.update();
    render(foot, secretLinkNote(session));
  }

  function showPage() {
    asking = null;
    render(host, keep(page));
  }

  function relabel() {
    asking?.();
    title.textContent = t("class.named", { code: spacedCode(session.view.code) });
    setTitle(title.textContent);
    render(invite, html("h2", { class: "caps ruled" }, t("class.invite")), invitation(session));
    chooser.relabel();
    update();
  }

  const head = html("div", { class: "class-head" }, title, toolbox);
  const page = html(
    "div",
    { class: "page class-dashboard" },
    head,
    notices,
    bar,
    hint,
    panel.element,
    practice.element,
    roster,
    foot,
  );
  relabel();
  return { update, relabel };
}
