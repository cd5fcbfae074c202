// The teacher's own page. In case it is projected, it never shows a secret or a race's answer, and shows
// a pupil's French by name only in a dialog.

import { spacedCode } from "../../lib/class-keys.js";
import { html, keep, render } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {Redraw, TeacherSession} from "../types.js" */
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { guideText } from "../guide.js";
import { makeChooser } from "./chooser.js";
import { controls, enterPhase, lessonBar } from "./controls.js";
import { practicePanel } from "./evidence.js";
import { openHomework } from "./homework.js";
import { openNames } from "./names.js";
import { notices, pupilList, removedList } from "./pupils.js";
import { openResults } from "./results.js";
import { linkRequest, openClassSettings, prolongButtons, secretLinkNote } from "./settings.js";
import { makeStage, openInvitation } from "./stage.js";

/** @param {TeacherSession} room */
function tools(room) {
  const { id, activity, played, is_closed } = room.view;
  const openGuide = () => openDialog({ title: t("class.guide"), body: guideText(), look: "wide" });
  /** @type {(key: string, icon: string, open: (room: TeacherSession) => unknown) => HTMLElement} */
  const tool = (key, icon, open) => button(t(key), () => open(room), { icon, look: "quiet" });
  return [
    activity && !is_closed && tool("class.invite.show", "share", openInvitation),
    played > 0 && tool("class.results", "chart", openResults),
    !is_closed && tool("class.homework", "log", openHomework),
    tool("class.guide.short", "book", openGuide),
    tool("class.settings", "sliders", openClassSettings),
    !is_closed && button(t("class.projector"), `#/class/${id}/projector`, { icon: "school" }),
  ];
}

/** @param {TeacherSession} room */
function roster(room) {
  const { phase, members } = room;
  const head = [
    html("h2.caps.ruled", t("class.pupils", { count: members.length })),
    phase === "lobby" && button(t("class.names"), () => openNames(room), { icon: "person", look: "quiet" }),
  ];
  // A race has its own list.
  const people = [html("div.row", head), phase !== "race" && pupilList(room), removedList(room)];
  return html("section.card.class-roster", people);
}

/**
 * @param {HTMLElement} host
 * @param {TeacherSession} room
 * @param {PageContext} context
 * @returns {Redraw}
 */
export function showDashboard(host, room, { setTitle, signal }) {
  const page = keep(html("div.page.class-dashboard"));
  const chooser = makeChooser(room);
  const stage = makeStage(room, () => [roster(room), chooser.element]);
  const practice = practicePanel(room, signal);
  const askForLink = linkRequest(room, () => draw({}));

  /** @type {Redraw} */
  function draw({ isMove, isNewLanguage }) {
    const { phase } = room;
    const title = t("class.named", { code: spacedCode(room.view.code) });
    setTitle(title);
    if (isNewLanguage) chooser.relabel();
    if (!isMove) for (const part of [chooser, practice]) part.update();
    const reopening = phase === "closed" && [
      html("b", t("class.reopen")),
      prolongButtons(room, room.act.bind(room)),
    ];
    render(
      page,
      html("div.row.class-head", html("h1", title), tools(room)),
      notices(room),
      phase !== "lobby" && lessonBar(room, reopening || controls(room)),
      ["plan", "games"].includes(phase) && html("p.help", t(`class.hint.${phase}`)),
      stage(),
      keep(practice.element),
      phase !== "lobby" && roster(room),
      html("div.row.class-foot", secretLinkNote(room)),
    );
    render(host, askForLink() ?? page);
    enterPhase(page, room);
  }

  return draw;
}
