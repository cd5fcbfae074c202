import assert from "node:assert/strict";
import { test } from "node:test";
import { page } from "./english.mjs";

const { LiveSocket } = await page("pages/lib/socket.js");

test("a handshake that stalls is closed before the next one begins", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const calls = [];
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    constructor() {
      calls.push("connect");
    }
    close() {
      calls.push("close");
    }
  };
  globalThis.addEventListener = () => {};
  Object.assign(document, { baseURI: location.href, addEventListener });

  new LiveSocket("live", { lost: () => calls.push("lost") }, new AbortController().signal);
  context.mock.timers.tick(8000);
  context.mock.timers.tick(250);
  assert.deepEqual(calls, ["connect", "close", "lost", "connect"]);
});
