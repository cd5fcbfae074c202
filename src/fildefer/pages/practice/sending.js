// Sends a pupil's answers to their class. They stay on the device until the server has them.

/** @import {Answer} from "./attempts.js" */
import { Refusal } from "../lib/api.js";
import { backOff } from "../lib/socket.js";
import { keepLearner, learnerCalled } from "./stored.js";

const ANSWERS_A_REQUEST = 50;

/** @type {Set<string>} The learners whose answers are on their way. */
const sending = new Set();

/**
 * Whether the server would refuse the same request again.
 * @param {unknown} error
 */
function isFinal(error) {
  return error instanceof Refusal && error.status >= 400 && error.status < 500 && error.status !== 429;
}

/**
 * Tries until all are sent, even once the table has been left. An answer's id makes a repeat count once.
 * @param {() => string} learnerNow Sending stops if someone else takes the device.
 * @param {(answers: Answer[]) => Promise<unknown>} report
 */
export async function sendAnswers(learnerNow, report) {
  const learner = learnerNow();
  if (sending.has(learner)) return;
  sending.add(learner);
  try {
    let failures = 0;
    while (learnerNow() === learner && learnerCalled(learner).unsent.length > 0) {
      const batch = learnerCalled(learner).unsent.slice(0, ANSWERS_A_REQUEST);
      if (await report(batch).then(() => true, isFinal)) {
        const unsent = learnerCalled(learner).unsent.filter(
          ({ id }) => !batch.some((sent) => sent.id === id),
        );
        keepLearner(learner, { unsent });
        failures = 0;
      } else await new Promise((resolve) => setTimeout(resolve, backOff(failures++)));
    }
  } finally {
    sending.delete(learner);
  }
}
