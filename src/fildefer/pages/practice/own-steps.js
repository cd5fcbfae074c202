// Outside a class, each player's step is chosen at the table and kept on the device.

import { html, render } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";
/** @import {View} from "../lib/types.js" */
/** @import {Session} from "../table/session.js" */
/** @import {PracticeStep} from "./steps.js" */
import { button, checkbox, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { seatNames } from "../ui/names.js";
import { STEPS } from "./steps.js";
import { keepLearner, learnerCalled } from "./stored.js";

export function isPractising() {
  return load("say_aloud", false);
}

/** @param {boolean} isOn */
function practise(isOn) {
  save("say_aloud", isOn);
  // A browser that had the sentences on before there were steps lacks this, and so asks nothing unbidden.
  save("practice.usual_step", "choose");
}

/**
 * A player is known by name, so that their step and their missed words follow them to the next game.
 * @param {View} view
 * @param {number} seat
 */
export function learnerAt({ seats }, seat) {
  const names = seats.map(({ name }) => name?.toLowerCase() ?? "");
  const isOwnName = names[seat] && names.indexOf(names[seat]) === seat;
  return isOwnName ? `name.${names[seat]}` : `seat.${seat}.${names[seat]}`;
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {PracticeStep | null}
 */
export function stepAt(view, seat) {
  const { step = load("practice.usual_step", null) } = learnerCalled(learnerAt(view, seat));
  return isPractising() ? step : null;
}

/**
 * Turns French on, and offers a step to each player at this screen.
 * @param {Session} session
 * @param {() => Promise<void>} changed
 */
export function openSteps(session, changed) {
  const { view, activeSeats } = session;
  const names = seatNames(view.seats);
  const body = html("div", { class: "stack practice-steps" });
  const choices = [null, ...STEPS].map((value) => ({ value, label: t(`practice.step.${value ?? "none"}`) }));
  /** @param {number} seat */
  const chooser = (seat) => {
    const step = stepAt(view, seat);
    const field = segmented(names[seat], choices, step, (chosen) => {
      keepLearner(learnerAt(view, seat), { step: chosen });
      return draw();
    });
    field.append(html("p", { class: "help" }, t(`practice.step.${step ?? "none"}.help`)));
    return field;
  };
  /** @param {boolean} isOn */
  const turn = (isOn) => {
    practise(isOn);
    return draw();
  };
  const draw = () => {
    render(
      body,
      html("p", null, t("practice.settings.help")),
      checkbox(t("practice.settings.on"), isPractising(), turn),
      isPractising() && activeSeats.map(chooser),
      button(t("practice.settings.done"), () => dialog.close(), { look: "primary" }),
    );
    return changed();
  };
  const dialog = openDialog({ title: t("practice.title"), body });
  return isPractising() ? draw() : turn(true);
}
