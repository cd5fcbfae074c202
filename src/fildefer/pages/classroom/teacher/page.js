// The teacher's addresses: the dashboard, the projector view, and one table watched closely.

import { askAsTeacher, Refusal } from "../../lib/api.js";
import { keysOfClass, remember } from "../../lib/class-keys.js";
import { html, keep, render } from "../../lib/dom.js";
import { holdInTab } from "../../lib/keyring.js";
import { t } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { guideText } from "../opening.js";
import { classTitle } from "../parts.js";
import { fetchClass, followLanguage } from "../session.js";
import { makeChooser } from "./chooser.js";
import { controls, enterPhase, lessonBar } from "./controls.js";
import { practicePanel } from "./evidence.js";
import { openHomework } from "./homework.js";
import { showProjector } from "./projector.js";
import { notices, openNames, pupilList, removedList } from "./pupils.js";
import { openResults } from "./results.js";
import { Room } from "./room.js";
import { linkRequest, openClassSettings, prolongButtons, secretLinkNote } from "./settings.js";
import { makeStage, openInvitation } from "./stage.js";

/** @import {Redraw, TeacherSession} from "../session.js" */
/** @import {PageContext} from "../../lib/types.js" */

/** After the secret, it tells the server that the whole room can see this page. */
const PROJECTOR = ".projector";

/**
 * A link's secret is kept only once it has worked, so a mangled link cannot displace a good one.
 * @param {string} id
 * @param {string} suffix
 * @param {AbortSignal} signal
 */
async function findRoom(id, suffix, signal) {
  const { offered, successor, teacher } = keysOfClass(id);
  for (const secret of [offered, successor, teacher]) {
    if (!secret || !/^[\w-]+$/.test(secret)) continue;
    const { view, ...first } = await fetchClass(id, secret + suffix, signal);
    if (!("pupils" in view)) continue;
    if (secret === offered) remember(id, { has_saved_link: true });
    if (secret === successor) remember(id, { successor: undefined, has_saved_link: false });
    remember(id, { teacher: secret, offered: null });
    return new Room(secret + suffix, { ...first, view });
  }
  throw new Refusal("not_the_teacher", {}, 403);
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const { signal, path } = context;
  const [id, part, table] = path;
  if (!["teacher", "projector", "table"].includes(part)) throw new Refusal("no_such_page");
  const room = await findRoom(id, part === "projector" ? PROJECTOR : "", signal);
  if (part !== "teacher" && table) {
    const [{ openTable }, { showSpeech }] = await Promise.all([
      import("../../screens/table.js"),
      import("../../practice/strip.js"),
      followLanguage(room.view),
    ]);
    holdInTab(table, room.token, null, signal);
    return openTable(host, table, context, {
      home: `#/class/${id}/${room.view.role}`,
      changed: (session, _, aside) => showSpeech(session, aside),
    });
  }
  askAsTeacher({ id, token: room.token, signal });
  const draw = room.isTeachers() ? showDashboard(host, room, context) : showProjector(host, room, context);
  room.events.addEventListener("tables", () => draw({ isMove: true }), { signal });
  room.follow(() => draw({}), signal);
  return { relabel: () => draw({ isNewLanguage: true }) };
}

// The dashboard. In case it is projected, it never shows a secret or a race's answer, and shows a pupil's
// French by name only in a dialog.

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
function showDashboard(host, room, { setTitle, signal }) {
  const page = keep(html("div.page.class-dashboard"));
  const chooser = makeChooser(room);
  const stage = makeStage(room, () => [roster(room), chooser.element]);
  const practice = practicePanel(room, signal);
  const askForLink = linkRequest(room, () => draw({}));

  /** @type {Redraw} */
  function draw({ isMove, isNewLanguage }) {
    const { phase } = room;
    const title = classTitle(room.view);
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
