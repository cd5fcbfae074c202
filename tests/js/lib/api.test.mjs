import assert from "node:assert/strict";
import test from "node:test";
import { request } from "../../../src/fildefer/pages/lib/api.js";

test("an abort that the caller did not ask for means that the server is unreachable", async () => {
  globalThis.fetch = () => Promise.reject(new DOMException("Fetch is aborted", "AbortError"));
  const { signal } = new AbortController();
  await assert.rejects(request("GET ui/config", {}, { signal, timeout: 1 }), { code: "unreachable" });
  await assert.rejects(request("GET ui/config", {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
});
