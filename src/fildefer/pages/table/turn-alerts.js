// Tells someone who is looking elsewhere that it is their turn: a badge on the icon, and a notification.

import { load, save } from "../lib/storage.js";
import { t } from "../lib/text.js";

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const PLAIN_ICON = icon.href;
const BADGED_ICON = new URL("../art/icon-turn.svg", import.meta.url).href;

/** @type {Map<string, Promise<Notification | undefined>>} By table. */
const shown = new Map();
let badgeCount = 0;

/**
 * Marks the tab's icon, and an installed app's.
 * @param {number} count The games that wait for this browser.
 */
export function showBadge(count) {
  if (count === badgeCount) return;
  badgeCount = count;
  icon.href = count > 0 ? BADGED_ICON : PLAIN_ICON;
  navigator.setAppBadge?.(count).catch(() => {});
}

/** False on plain HTTP, in a tab on an iPhone, and once the person has refused. */
export function canNotify() {
  return isSecureContext && "Notification" in window && Notification.permission !== "denied";
}

export function isNotifying() {
  return canNotify() && Notification.permission === "granted" && load("notify", false);
}

/**
 * Call it from a press, since the browser may ask the person.
 * @param {boolean} isWanted
 * @returns {Promise<string>} A sentence that says what will happen now.
 */
export async function setNotifying(isWanted) {
  const isOn = isWanted && (await Notification.requestPermission()) === "granted";
  save("notify", isOn);
  return t(isOn ? "waiting.notify.on" : isWanted ? "waiting.notify.refused" : "waiting.notify.off");
}

/**
 * @param {string} title
 * @param {NotificationOptions} options
 */
async function show(title, options) {
  try {
    const notification = new Notification(title, options);
    notification.onclick = () => {
      focus();
      location.hash = `#/table/${options.tag}`;
    };
    return notification;
  } catch {
    // Android has notifications only through a service worker.
    const registration = await navigator.serviceWorker.register(new URL("notifier.js", import.meta.url));
    const starting = registration.installing ?? registration.waiting;
    while (!registration.active && starting && starting.state !== "redundant")
      await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
    await registration.showNotification(title, options);
    return (await registration.getNotifications({ tag: options.tag })).at(0);
  }
}

/**
 * Notifies of a turn, if that was asked for and the page is not being looked at.
 * @param {string} id The table's. As the tag, it makes two tabs' notifications one.
 * @param {string} body
 */
export function notifyOfTurn(id, body) {
  if (!isNotifying() || document.hasFocus()) return;
  const options = { body, tag: id, icon: PLAIN_ICON, data: location.href };
  shown.set(
    id,
    show(t("status.your_turn"), options).catch(() => undefined),
  );
}

/** @param {string} id */
export function withdrawNotification(id) {
  shown.get(id)?.then((notification) => notification?.close());
  shown.delete(id);
}

addEventListener("focus", () => {
  for (const id of shown.keys()) withdrawNotification(id);
});
