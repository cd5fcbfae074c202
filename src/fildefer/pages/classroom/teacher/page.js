// The teacher's addresses: the dashboard, the projector view, and one table watched closely.

/** @import {PageContext} from "../../lib/types.js" */
import { Refusal } from "../../lib/api.js";
import { keysOfClass, remember } from "../../lib/class-keys.js";
import { holdInTab } from "../../lib/keyring.js";
import { fetchClass, followLanguage } from "../session.js";
import { showDashboard } from "./dashboard.js";
import { showProjector } from "./projector.js";
import { Room } from "./room.js";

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
  const draw = room.isTeachers() ? showDashboard(host, room, context) : showProjector(host, room, context);
  room.events.addEventListener("tables", () => draw({ isMove: true }), { signal });
  room.follow(() => draw({}), signal);
  return { relabel: () => draw({ isNewLanguage: true }) };
}
