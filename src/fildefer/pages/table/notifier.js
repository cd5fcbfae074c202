// A service worker that only brings the game's tab forward when its notification is pressed. No page is in
// its scope, so it never sees a request.

const worker = /** @type {any} */ (self);

/** @param {Notification} notification Its `data` is the address of the page that showed it. */
async function bringForward({ data, tag }) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url === data) ?? tabs.at(0);
  await (tab ? tab.focus() : worker.clients.openWindow(new URL(`#/table/${tag}`, data)));
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification));
});
