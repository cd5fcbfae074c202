import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./vocabulary.mjs";

const { Refusal } = await page("pages/lib/api.js");
const { sendAnswers } = await page("pages/practice/sending.js");
const { keepLearner, learnerCalled } = await page("pages/practice/stored.js");
globalThis.setTimeout = (run) => setImmediate(run);

const answers = (count) => Array.from({ length: count }, (_, id) => ({ id: String(id) }));

test("answers are sent in batches, and kept until the server has them", async () => {
  keepLearner("ada", { unsent: answers(60) });
  const failures = [
    new Refusal("unreachable"),
    new Refusal("too_fast", {}, 429),
    new Refusal("busy", {}, 503),
  ];
  const sizes = [];
  const report = async (batch) => {
    sizes.push(batch.length);
    if (failures.length > 0) throw failures.pop();
  };
  await Promise.all([sendAnswers(() => "ada", report), sendAnswers(() => "ada", report)]);
  assert.deepEqual([sizes, learnerCalled("ada").unsent], [[50, 50, 50, 50, 10], []]);
});

test("answers that the server refuses for good are not sent again", async () => {
  keepLearner("léo", { unsent: answers(1) });
  await sendAnswers(
    () => "léo",
    () => Promise.reject(new Refusal("no_such_class", {}, 404)),
  );
  assert.deepEqual(learnerCalled("léo").unsent, []);
});

test("one pupil's answers wait while another has the device", async () => {
  keepLearner("zoé", { unsent: answers(2) });
  let learner = "zoé";
  const report = async () => {
    assert.equal(learner, "zoé");
    learner = "inès";
    throw new Refusal("unreachable");
  };
  await sendAnswers(() => learner, report);
  assert.deepEqual(learnerCalled("zoé").unsent, answers(2));
});
