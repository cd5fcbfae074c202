// The way back to each class that this browser teaches or has joined.

import { request } from "../lib/api.js";
import { knownClasses, spacedCode, unlistClass } from "../lib/class-keys.js";
import { html, keep, render } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { tile } from "../ui/controls.js";
import { icon } from "../ui/icons.js";

/**
 * @param {ReturnType<typeof knownClasses>[number]} known
 * @param {AbortSignal} signal
 */
async function classLink({ id, teacher, pupil }, signal) {
  const message = await request(
    "GET ui/classes/{class_id}",
    { class_id: id },
    { token: teacher ?? pupil, signal },
  ).catch((error) => {
    if (error.code === "no_such_class") unlistClass(id);
  });
  const view = message?.view;
  if (view?.role !== "teacher" && view?.role !== "pupil") return null;
  const count = view.role === "pupil" ? view.homework.filter((task) => task.done_at === null).length : 0;
  const who = view.role === "pupil" ? view.you.name : t("class.projector.leave");
  const details = [
    who,
    view.is_closed && t("class.closed"),
    count > 0 && t("class.homework.to_do", { count }),
  ];
  const title = t("class.named", { code: spacedCode(view.code) });
  const shown = { picture: icon("school"), title, help: details.filter(Boolean).join(" · ") };
  return tile(shown, `#/class/${id}${view.role === "teacher" ? "/teacher" : ""}`, { look: "waiting-link" });
}

/**
 * It draws itself.
 * @param {AbortSignal} signal
 */
export function myClasses(signal, most = 3) {
  const element = keep(html("div.turns"));
  Promise.all(knownClasses().map((known) => classLink(known, signal))).then((links) =>
    render(element, links.filter(Boolean).slice(0, most)),
  );
  return element;
}
