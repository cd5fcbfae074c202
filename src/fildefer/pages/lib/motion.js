// Motion is decoration over a page that is already correct, so all of it can be skipped.

import { html } from "./dom.js";

const preference = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.2, 0.7, 0.2, 1)";

export function reducedMotion() {
  return preference.matches;
}

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} [options]
 * @returns {Promise<void>} Settles when the animation ends or is cancelled.
 */
export async function animate(element, keyframes, options = {}) {
  if (reducedMotion() || document.hidden) return;
  const animation = element.animate(keyframes, {
    duration: 420,
    easing: EASE,
    fill: "backwards",
    ...options,
  });
  await animation.finished.catch(() => {});
}

/** @param {Element | DOMRect} place */
function centreOf(place) {
  const box = place instanceof Element ? place.getBoundingClientRect() : place;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Flies a node above the page in a low arc, then removes it.
 * @param {Element} node
 * @param {Element | DOMRect | null} from
 * @param {Element | DOMRect | null} to
 * @param {{duration?: number, delay?: number}} [timing]
 */
export async function fly(node, from, to, { duration = 600, delay = 0 } = {}) {
  if (reducedMotion() || !from || !to) return;
  const start = centreOf(from);
  const end = centreOf(to);
  const lift = Math.min(48, Math.hypot(end.x - start.x, end.y - start.y) / 6);
  const flyer = html("div.flyer", { "aria-hidden": true }, node);
  document.body.append(flyer);
  /** @type {(x: number, y: number, scale: number) => string} */
  const at = (x, y, scale) => `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})`;
  await animate(
    flyer,
    [
      { transform: at(start.x, start.y, 0.8), opacity: 0 },
      { opacity: 1, offset: 0.1 },
      { transform: at((start.x + end.x) / 2, (start.y + end.y) / 2 - lift, 1.2), offset: 0.5 },
      { transform: at(end.x, end.y, 0.8), opacity: 1 },
    ],
    { duration, delay, easing: "ease-in-out" },
  );
  flyer.remove();
}

/** @type {WeakMap<Element, number>} */
const counting = new WeakMap();

/**
 * Counts an element's text from one number to another, through whole steps.
 * @param {Element} element
 * @param {number} from
 * @param {number} to
 * @param {(value: number) => string} [format]
 */
export function countUp(element, from, to, format = String) {
  cancelAnimationFrame(counting.get(element) ?? 0);
  element.textContent = format(to);
  if (reducedMotion() || Math.abs(to - from) <= 1) return;
  const began = performance.now();
  const duration = Math.min(900, 70 * Math.abs(to - from));
  const tick = () => {
    const remaining = Math.max(0, 1 - (performance.now() - began) / duration);
    element.textContent = format(to - Math.trunc((to - from) * remaining));
    if (remaining > 0) counting.set(element, requestAnimationFrame(tick));
  };
  counting.set(element, requestAnimationFrame(tick));
}
