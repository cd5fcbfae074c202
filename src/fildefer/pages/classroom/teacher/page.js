// The teacher's addresses: the dashboard, the projector view, and one table watched closely.

/** @import {PageContext} from "../../lib/types.js" */
import { Refusal } from "../../lib/api.js";
import { keysOfClass, remember } from "../../lib/class-keys.js";
import { holdInTab } from "../../lib/keyring.js";
import { follow, followLanguage } from "../follow.js";
import { ClassSession, fetchClass, PROJECTOR } from "../session.js";
import { showDashboard } from "./dashboard.js";
import { showProjector } from "./projector.js";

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
    if (secret === offered) remember(id, { must_save_link: false });
    if (secret === successor)
      remember(id, { successor: undefined, must_save_link: true, has_saved_link: false });
    remember(id, { teacher: secret, offered: null });
    return { token: secret + suffix, first, view };
  }
  throw new Refusal("not_the_teacher", {}, 403);
}

/**
 * @param {HTMLElement} host
 * @param {PageContext} context
 */
export async function open(host, context) {
  const [id, part, detail] = context.path;
  if (!["teacher", "projector", "table"].includes(part)) throw new Refusal("no_such_page");
  const { token, first, view } = await findRoom(id, part === "projector" ? PROJECTOR : "", context.signal);
  if (part !== "teacher" && detail) {
    const [{ openTable }, { showSpeech }] = await Promise.all([
      import("../../screens/table.js"),
      import("../../practice/strip.js"),
      followLanguage(view),
    ]);
    holdInTab(detail, token, null, context.signal);
    return openTable(host, detail, context, {
      home: `#/class/${id}/${view.role}`,
      changed: (session, _, aside) => showSpeech(session, aside),
    });
  }
  if (view.role === "teacher") {
    const session = new ClassSession(token, { ...first, view });
    return follow(host, session, context.signal, (signal) =>
      showDashboard(host, session, { ...context, signal }),
    );
  }
  const session = new ClassSession(token, { ...first, view });
  return follow(host, session, context.signal, (signal) =>
    showProjector(host, session, { ...context, signal }),
  );
}
