// The teacher's own page. It is safe to project too: it never shows the secret link or a race's answer.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { button } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { html, keep, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { guideText } from "../guide.js";
import { offlineNote, spacedCode } from "../parts.js";
import { ActivityPanel } from "./activity-panel.js";
import { Chooser } from "./chooser.js";
import { controls, enterPhase } from "./controls.js";
import { invitation, openInvitation } from "./invitation.js";
import { activityTitle, phaseOf, statusOf } from "./phase.js";
import { claimNotice, pupilList, removedList } from "./pupils.js";
import { openResults } from "./results.js";
import { erasureWarning, openClassSettings, secretLinkNote } from "./settings.js";

/** @param {ClassSession} session */
function tools(session) {
  const { id, activity, played } = session.view;
  const openGuide = () => openDialog({ title: t("class.guide"), body: guideText(), look: "wide" });
  return [
    activity &&
      button(t("class.invite.show"), () => openInvitation(session), { icon: "share", look: "quiet" }),
    played > 0 && button(t("class.results"), () => openResults(session), { icon: "chart", look: "quiet" }),
    button(t("class.guide.short"), openGuide, { icon: "book", look: "quiet" }),
    button(t("class.settings"), () => openClassSettings(session), { icon: "sliders", look: "quiet" }),
    button(t("class.projector"), `#/class/${id}/projector`, { icon: "school" }),
  ];
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} session
 * @param {PageContext} context
 */
export function showDashboard(host, session, { setTitle }) {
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
  const lobby = html("div", { class: "class-lobby" }, invite, chooser.element);
  const panel = new ActivityPanel(session, { element: lobby, update: () => chooser.update() });

  /** @param {string} [tableId] */
  function update(tableId) {
    const phase = phaseOf(session);
    bar.hidden = phase === "lobby";
    render(doing, html("h2", null, activityTitle(session)), html("p", null, statusOf(session)));
    render(buttons, controls(session));
    enterPhase(page, session);
    panel.update(tableId);
    if (tableId) return;
    render(toolbox, tools(session));
    render(notices, offlineNote(session), claimNotice(session), erasureWarning(session, update));
    hint.hidden = !["plan", "games"].includes(phase);
    hint.textContent = hint.hidden ? "" : t(`class.hint.${phase}`);
    const count = html("h2", { class: "caps ruled" }, t("class.pupils", { count: session.members.length }));
    render(roster, count, phase !== "race" && pupilList(session), removedList(session));
    roster.hidden = roster.childElementCount === 1;
    render(foot, secretLinkNote(session));
  }

  function relabel() {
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
    roster,
    foot,
  );
  render(host, keep(page));
  relabel();
  return { update, relabel };
}
