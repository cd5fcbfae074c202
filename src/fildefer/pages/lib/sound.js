// Quiet sounds, synthesised so that there is nothing to download.

import { load, save } from "./storage.js";

/**
 * A struck tone, or with `noise` a knock: [start s, frequency Hz, length s, loudness].
 * @typedef {[start: number, frequency: number, length: number, loudness: number, kind?: "noise"]} Strike
 * @type {Record<string, Strike[]>}
 */
const SOUNDS = {
  tap: [[0, 1400, 0.03, 0.5, "noise"]],
  dice: [0, 0.06, 0.1, 0.19, 0.24, 0.35].map((start, index) => [
    start,
    2300 - 170 * index,
    0.04,
    0.8,
    "noise",
  ]),
  rivet: [
    [0, 2350, 0.12, 0.25],
    [0, 3520, 0.07, 0.12],
  ],
  clank: [
    [0, 900, 0.05, 0.9, "noise"],
    [0, 196, 0.35, 0.5],
    [0, 541, 0.25, 0.25],
    [0, 1058, 0.15, 0.15],
  ],
  token: [
    [0, 1319, 0.25, 0.3],
    [0.08, 1760, 0.4, 0.3],
  ],
  strike: [
    [0, 740, 0.16, 0.25],
    [0.18, 740, 0.4, 0.25],
    [0.18, 880, 0.4, 0.2],
  ],
  peg: [
    [0, 700, 0.05, 1, "noise"],
    [0, 260, 0.08, 0.5],
  ],
  catch: [[0, 392, 0.16, 0.4]],
  release: [[0, 294, 0.1, 0.25]],
  count: [[0, 880, 0.1, 0.25]],
  turn: [
    [0, 659, 0.3, 0.25],
    [0.12, 988, 0.5, 0.2],
  ],
  win: [523, 659, 784, 1047].map((frequency, index) => [index * 0.13, frequency, 0.7, 0.3]),
  refuse: [[0, 165, 0.18, 0.5]],
};
const VOLUME = 0.3;
const REST_AFTER_MS = 6000;

/** @type {AudioContext | null} */
let audio = null;
let restTimer = 0;
let stalledAt = -1;

// Browsers let a page make sound only once it has been touched.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio && stalledAt < 0) || wake(), { capture: true, passive: true });
}

function wake() {
  if (isMuted() || typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  // A running context keeps a phone's audio hardware, and its battery, busy.
  clearTimeout(restTimer);
  restTimer = setTimeout(() => audio?.suspend().catch(() => {}), REST_AFTER_MS);
}

export function isMuted() {
  return load("muted", false);
}

/** @param {boolean} isSilent */
export function setMuted(isSilent) {
  save("muted", isSilent);
  wake();
}

/**
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} length
 * @returns {[AudioScheduledSourceNode, AudioNode]} The source, and the node that it is heard through.
 */
function knock(context, frequency, length) {
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * length), context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(context, { buffer });
  return [source, source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency, Q: 3 }))];
}

/**
 * @param {string} name
 * @param {{delay?: number, pitch?: number}} [options] Delay in milliseconds; pitch as a ratio.
 */
export function sound(name, { delay = 0, pitch = 1 } = {}) {
  if (!audio || isMuted()) return;
  wake();
  // Sounds left waiting for a context that may not resume would all be heard at once, later.
  if (audio.state !== "running" && audio.currentTime === stalledAt) return;
  stalledAt = audio.state === "running" ? -1 : audio.currentTime;
  for (const [start, frequency, length, loudness, kind] of SOUNDS[name]) {
    const tone = new OscillatorNode(audio, { frequency: frequency * pitch, type: "triangle" });
    const [source, output] = kind === "noise" ? knock(audio, frequency * pitch, length) : [tone, tone];
    const envelope = new GainNode(audio, { gain: 0 });
    const begins = audio.currentTime + delay / 1000 + start;
    envelope.gain.setValueAtTime(0, begins);
    envelope.gain.linearRampToValueAtTime(loudness * VOLUME, begins + 0.004);
    envelope.gain.exponentialRampToValueAtTime(0.0005, begins + length);
    output.connect(envelope).connect(audio.destination);
    source.start(begins);
    source.stop(begins + length);
  }
}
