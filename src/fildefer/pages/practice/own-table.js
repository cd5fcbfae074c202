// French at a table outside a class, switched on from its menu. The prompts are fetched only once it is on.

import { render } from "../lib/dom.js";
import { offers } from "../lib/games.js";
import { explain, t } from "../lib/text.js";
/** @import {View} from "../lib/types.js" */
/** @import {TableHooks} from "../screens/table.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Practice} from "./table.js" */
import { toast } from "../ui/announce.js";
import { button } from "../ui/controls.js";
import { isPractising, learnerAt, openSteps, stepAt } from "./own-steps.js";
import { practiceAt } from "./stored.js";

/**
 * @param {AbortSignal} signal
 * @returns {Required<Omit<TableHooks, "home">>}
 */
export function practiceHooks(signal) {
  /** @type {Practice | undefined} */
  let practice;
  /** @type {Session | undefined} */
  let shown;
  let redraw = async () => {};
  /** @param {View} view */
  const isOn = ({ game }) => offers(game, "sentences") && isPractising();
  const loadPractice = async () => {
    const { Practice } = await import("./table.js");
    practice ??= new Practice({ learner: learnerAt, step: stepAt, signal });
    return practice;
  };
  /** @param {Session} session */
  const reportEntry = (session) =>
    practiceAt(session.id).answers.length > 0 && {
      label: t("practice.report"),
      icon: "school",
      run: async () => (await import("./report.js")).openReport(session),
    };
  return {
    changed(session, _news, aside) {
      shown = session;
      redraw = async () => {
        const loaded = isOn(session.view) && (await loadPractice());
        if (loaded && isOn(session.view)) loaded.show(session, aside);
        else render(aside);
      };
      redraw().catch((error) => toast(explain(error), { kind: "error" }));
    },
    async beforePlay(session, moves) {
      const loaded = isOn(session.view) && (await loadPractice().catch(() => null));
      return loaded ? loaded.beforePlay(session, moves) : true;
    },
    moreMenu() {
      const session = shown;
      if (!session || !offers(session.view.game, "sentences")) return [];
      const run = () => openSteps(session, () => redraw());
      return [
        { label: t("table.say_aloud"), icon: "sound", run, isPressed: isPractising() },
        reportEntry(session),
      ];
    },
    moreResult(session) {
      const entry = reportEntry(session);
      return entry && button(entry.label, entry.run, { icon: entry.icon });
    },
  };
}
