// The teacher's addresses: the dashboard, the projector view, and one table watched closely.

/** @import {PageContext} from "../../lib/types.js" */
import { Refusal } from "../../lib/api.js";
import { follow } from "../follow.js";
import { keysOfClass, remember } from "../keys.js";
import { ClassSession, fetchClass } from "../session.js";
import { showDashboard } from "./dashboard.js";
import { showProjector } from "./projector.js";

/**
 * A link's secret is kept only once it has worked, so a mangled link cannot displace a good one.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function teacherSession(id, signal) {
  const { offered, teacher } = keysOfClass(id);
  for (const token of [offered, teacher]) {
    const first = token && /^[\w-]+$/.test(token) ? await fetchClass(id, token, signal) : null;
    if (!token || first?.view.role !== "teacher") continue;
    remember(id, { teacher: token, offered: null, ...(token === offered && { must_save_link: false }) });
    return new ClassSession(token, { ...first, view: first.view });
  }
  throw new Refusal("not_the_teacher", {}, 403);
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id, part, tableId] = context.path;
  if (part === "table" && tableId) {
    const [{ openTable }, { showSpeech }] = await Promise.all([
      import("../../screens/table.js"),
      import("../../practice/strip.js"),
    ]);
    return openTable(host, tableId, context, {
      home: `#/class/${id}/teacher`,
      changed: (session, _, aside) => showSpeech(session, aside),
    });
  }
  if (part !== "teacher" && part !== "projector") throw new Refusal("no_such_page");
  const session = await teacherSession(id, context.signal);
  session.isProjected = part === "projector";
  const show = session.isProjected ? showProjector : showDashboard;
  return follow(host, session, context.signal, (signal) => show(host, session, { ...context, signal }), {
    followsLanguage: session.isProjected,
  });
}
