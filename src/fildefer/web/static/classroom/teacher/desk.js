// The teacher's own page. It is safe to project too: it never shows the secret link or a race's answer.

/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
import { button } from "../../lib/controls.js";
import { openDialog } from "../../lib/dialog.js";
import { fill, html, refresh } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { guideText } from "../guide.js";
import { offlineNote, spacedCode } from "../parts.js";
import { Chooser } from "./chooser.js";
import { activityTitle, controls, enterPhase, phaseOf, statusOf } from "./controls.js";
import { invitation, openInvitation } from "./invitation.js";
import { knockNotice, pupilList, removedList } from "./pupils.js";
import { openResults } from "./results.js";
import { keepsake, openClassSettings } from "./settings.js";
import { Stage } from "./stage.js";

/** @param {ClassSession} line */
function tools(line) {
  const { id, activity, played } = line.view;
  const openGuide = () => openDialog({ title: t("class.guide"), body: guideText(), look: "wide" });
  return [
    activity && button(t("class.invite.show"), () => openInvitation(line), { icon: "share", look: "quiet" }),
    played > 0 && button(t("class.results"), () => openResults(line), { icon: "chart", look: "quiet" }),
    button(t("class.guide.short"), openGuide, { icon: "book", look: "quiet" }),
    button(t("class.settings"), () => openClassSettings(line), { icon: "sliders", look: "quiet" }),
    button(t("class.projector"), `#/class/${id}/projector`, { icon: "school" }),
  ];
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession} line
 * @param {PageContext} context
 */
export function showDesk(host, line, { setTitle }) {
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
  const chooser = new Chooser(line);
  const lobby = html("div", { class: "class-lobby" }, invite, chooser.element);
  const stage = new Stage(line, { element: lobby, update: () => chooser.update() });

  /** @param {string} [tableId] */
  function update(tableId) {
    const phase = phaseOf(line);
    bar.hidden = phase === "lobby";
    refresh(doing, html("h2", null, activityTitle(line)), html("p", null, statusOf(line)));
    refresh(buttons, controls(line));
    enterPhase(page, line);
    stage.update(tableId);
    if (tableId) return;
    refresh(toolbox, tools(line));
    refresh(notices, [offlineNote(line), knockNotice(line)]);
    hint.hidden = !["plan", "games"].includes(phase);
    hint.textContent = hint.hidden ? "" : t(`class.hint.${phase}`);
    const count = html("h2", { class: "caps ruled" }, t("class.pupils", { count: line.members.length }));
    refresh(roster, count, phase !== "race" && pupilList(line), removedList(line));
    roster.hidden = roster.childElementCount === 1;
  }

  function relabel() {
    title.textContent = t("class.named", { code: spacedCode(line.view.code) });
    setTitle(title.textContent);
    fill(invite, html("h2", { class: "caps ruled" }, t("class.invite")), invitation(line));
    fill(foot, keepsake(line));
    chooser.relabel();
    update();
  }

  const head = html("div", { class: "class-head" }, title, toolbox);
  const page = html(
    "div",
    { class: "page class-desk" },
    head,
    notices,
    bar,
    hint,
    stage.element,
    roster,
    foot,
  );
  fill(host, page);
  relabel();
  return { update, relabel };
}
