// A pupil's homework: the list of it, and the way into a game.

import { html } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
/** @import {PageContext} from "../../lib/types.js" */
/** @import {ClassSession} from "../session.js" */
/** @import {PupilsHomework} from "fildefer/classrooms" */
/** @import {DeviceView} from "../types.js" */
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { serverTime } from "../clock.js";
import { dueSentence, homeworkDetails, homeworkIn, homeworkTitle } from "../parts.js";

/** @param {PupilsHomework} task */
function stateOf(task) {
  if (task.done_at !== null)
    return html("small.help.is-done", icon("check"), " ", t("class.homework.is_done"));
  const isLate = serverTime() > task.due_at;
  return html(
    "small",
    { class: ["help", isLate && "is-late"] },
    dueSentence(task),
    isLate && ` · ${t("class.homework.is_late")}`,
  );
}

/**
 * What is left to do comes first, by its due date.
 * @param {string} id The class's.
 * @param {PupilsHomework[]} homework
 */
export function homeworkList(id, homework) {
  const sorted = homework.toSorted(
    (one, other) => +!!one.done_at - +!!other.done_at || one.due_at - other.due_at,
  );
  const tasks = sorted.map((task) => {
    const hasBegun = task.table_id !== null || task.scores.some((score) => score !== null);
    const action = task.done_at ? "see" : hasBegun ? "resume" : "begin";
    const details = html("small.help", homeworkDetails(task));
    return html(
      "li",
      { "data-key": task.number },
      html("span", html("b", homeworkTitle(task)), details, stateOf(task)),
      button(t(`class.homework.${action}`), `#/class/${id}/homework/${task.number}`, {
        look: task.done_at ? "" : "primary",
      }),
    );
  });
  return (
    tasks.length > 0 && [html("h2.caps.ruled", t("class.homework")), html("ul.roster.class-homework", tasks)]
  );
}

/**
 * @param {HTMLElement} host
 * @param {ClassSession<DeviceView>} session
 * @param {PageContext} context
 * @param {PupilsHomework} task
 */
export async function openHomework(host, session, context, task) {
  const { number, goals } = task;
  const { view } = session;
  const now = () => homeworkIn(session.view, number) ?? task;
  if (!task.game) {
    const { puzzles } = await session.get("homework/{number}/puzzles", { number }, context.signal);
    return (await import("./puzzles.js")).openPuzzles(host, context, {
      puzzles,
      goals,
      scores: () => now().scores,
      handIn: (puzzle, string) => session.act("homework/{number}/string", { number, puzzle, string }),
      list: `#/class/${view.id}/homework`,
      draft: `homework ${view.id} ${number} ${view.role === "pupil" && view.you.id}`,
      isOffline: () => session.isOffline,
    });
  }
  await session.act("homework/{number}/begin", { number });
  const { openSeat } = await import("./table.js");
  return openSeat(host, session, context, now().table_id ?? "", {
    seat: 0,
    title: () => t(now().done_at ? "class.homework.is_done" : "class.homework"),
    french: () => now().practice,
    isHomework: true,
  });
}
