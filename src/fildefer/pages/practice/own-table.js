// French at a table outside a class. The prompts are fetched only once it is on.

import { request, TIMEOUT_MS } from "../lib/api.js";
import { html, render } from "../lib/dom.js";
import { offers } from "../lib/games.js";
import { explain, t } from "../lib/text.js";
import { toast } from "../ui/announce.js";
import { button, field, guard, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatNames } from "../ui/seats.js";
import {
  isOnForEveryGame,
  loadLearner,
  loadOlderAnswers,
  loadUsualFrench,
  NO_FRENCH,
  saveLearner,
  saveUsualFrench,
} from "./stored.js";

/** @import {FrenchData, StepOrNone} from "fildefer/french" */
/** @import {View} from "../lib/types.js" */
/** @import {TableHooks} from "../table/live.js" */
/** @import {Session} from "../table/session.js" */
/** @import {Examiner, Practice} from "./table.js" */

/**
 * @param {View} view
 * @param {number} seat
 */
const getOwnStep = ({ practice, seats }, seat) => practice?.steps[seats[seat].person ?? ""] ?? null;

/**
 * @param {Session} session
 * @param {number} seat
 */
const identify = (session, seat) => ({
  player: { table_id: session.id, due: loadLearner(session.view.seats[seat].name).due },
  options: { token: session.tokenFor(seat), timeout: TIMEOUT_MS },
});

/** @type {Examiner} */
const examiner = {
  french: (view, seat) =>
    view.practice && { ...view.practice.french, step: getOwnStep(view, seat) ?? view.practice.french.step },
  ask(session, seat, turn) {
    const { player, options } = identify(session, seat);
    return request("POST ui/tables/{table_id}/french/prompt", { ...player, turn }, options);
  },
  async mark(session, seat, key, given) {
    const { player, options } = identify(session, seat);
    const reply = await request(
      "POST ui/tables/{table_id}/french/answer",
      { ...player, key, given },
      options,
    );
    saveLearner(session.view.seats[seat].name, { due: reply.due });
    return reply;
  },
};

/**
 * @param {Session} session
 * @param {FrenchData} french
 */
const setFrench = (session, french) => session.change("POST ui/tables/{table_id}/french", null, { french });

/**
 * @param {Session} session
 * @param {number} seat
 * @param {StepOrNone | null} step
 */
const setOwnStep = (session, seat, step) =>
  session.change("POST ui/tables/{table_id}/french/step", seat, { step });

/**
 * Gives a game that was started without set-up the device's French, and its players the steps that they last had.
 * @param {Session} session
 */
async function beginFrench(session) {
  const { view, steps, activeSeats, isOwner } = session;
  const usual = loadUsualFrench();
  const isNew = !steps.some(({ seat }) => seat !== null && activeSeats.includes(seat));
  if (view.is_over || view.class_id || usual.step === "none" || !(isNew || isOnForEveryGame())) return;
  if (isOwner && !view.practice) await setFrench(session, usual);
  for (const seat of activeSeats) {
    const step = loadLearner(view.seats[seat].name).own_step ?? (session.view.practice ? null : usual.step);
    if (step && !getOwnStep(view, seat)) await setOwnStep(session, seat, step);
  }
}

/** @param {Session} session */
async function openFrench(session) {
  const { frenchForm, stepChoices } = await import("./form.js");
  const [{ view, activeSeats, isOwner }, ownSteps] = [session, html("div.stack.practice-own")];
  const form = frenchForm(view.practice?.french ?? NO_FRENCH, async (french) => {
    await setFrench(session, french);
    saveUsualFrench(french);
  });
  /** @param {number} seat */
  const stepField = (seat) => {
    const choices = [{ value: null, label: t("practice.step.as_table") }, ...stepChoices()];
    /** @param {StepOrNone | null} step */
    const choose = async (step) => {
      await setOwnStep(session, seat, step).finally(drawSteps);
      saveLearner(view.seats[seat].name, { own_step: step });
    };
    const own = getOwnStep(session.view, seat);
    const list = select(choices, own, (step) => guard(() => choose(step))(), { "data-step": own });
    return field(t("practice.step.of", { name: seatNames(view.seats)[seat] }), list);
  };
  const isAlone = isOwner && view.seats.filter(({ person }) => person).length === 1;
  const listed = activeSeats.filter((seat) => !isAlone || getOwnStep(view, seat));
  const drawSteps = () => render(ownSteps, listed.map(stepField));
  drawSteps();
  const done = button(t("practice.settings.done"), () => dialog.close(), { look: "primary" });
  const body = [html("p", t("practice.settings.help")), isOwner && form.element, ownSteps, done];
  const dialog = openDialog({ title: t("practice.title"), body });
}

/**
 * @param {AbortSignal} signal
 * @returns {Required<Omit<TableHooks, "home">>}
 */
export function practiceHooks(signal) {
  /** @type {Practice | undefined} */
  let practice;
  /** @type {Session | undefined} */
  let shown;
  /** @type {Promise<void> | undefined} */
  let beginning;
  /** @param {View} view */
  const isOn = ({ game, practice }) => {
    const steps = practice ? [practice.french.step, ...Object.values(practice.steps)] : [];
    return offers(game, "sentences") && (isOnForEveryGame() || steps.some((step) => step !== "none"));
  };
  /** @param {Session} session */
  const loadPractice = async (session) => {
    if (offers(session.view.game, "sentences") && session.seats.length > 0)
      beginning ??= guard(() => beginFrench(session))();
    await beginning;
    if (!isOn(session.view) && !practice) return null;
    const { Practice } = await import("./table.js");
    practice ??= new Practice(session, examiner, signal);
    return practice;
  };
  /** @param {Session} session */
  const reportEntry = (session) => {
    const { id, view, seats, isOwner } = session;
    const answered = view.practice?.answered ?? [];
    const isOwn = (/** @type {string} */ person) =>
      isOwner || seats.some((seat) => view.seats[seat].person === person);
    const run = async () => (await import("./report.js")).openReport(session);
    return (
      (answered.some(isOwn) || loadOlderAnswers(id).length > 0) && {
        label: t("practice.report"),
        icon: "school",
        run,
      }
    );
  };
  return {
    changed(session, _news, aside) {
      shown = session;
      const redraw = async () => {
        (await loadPractice(session))?.show(aside);
        if (!isOn(session.view)) render(aside);
      };
      redraw().catch((error) => toast(explain(error), { kind: "error" }));
    },
    async beforePlay(session, moves) {
      const loaded = await loadPractice(session).catch(() => null);
      return loaded ? loaded.beforePlay(moves) : true;
    },
    moreMenu() {
      const session = shown;
      if (!session || session.view.class_id || !offers(session.view.game, "sentences")) return [];
      const entry = {
        label: t("table.say_aloud"),
        icon: "sound",
        run: () => openFrench(session),
        isPressed: isOn(session.view),
      };
      return [(session.isOwner || session.activeSeats.length > 0) && entry, reportEntry(session)];
    },
    moreResult(session) {
      const entry = reportEntry(session);
      return [practice?.goalButtons(), entry && button(entry.label, entry.run, { icon: entry.icon })];
    },
  };
}
