// The worker in which Python runs. python.js sends it messages, and fildefer/site/runtime/calls.py answers.

import { libraryOptions, unpack } from "./bundles.js";

/** A zip file with nothing in it. Our library bundle has the standard library, compiled. */
const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...new Uint8Array(18)]);
const CALLS = "fildefer.site.runtime.calls";
const PIECE_BYTES = 1 << 19;
/** An export of each of Pyodide's two small modules that use wasm-gc. */
const GC_HELPERS = /Jsv_GetError_import|trampoline_call/;

/** @type {any} */
let pyodide;
/** @type {any} */
let calls;

/** @param {Blob} blob */
async function inflate(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Blob} blob A compressed module. */
async function importModule(blob) {
  const address = URL.createObjectURL(new Blob([await inflate(blob)], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** @param {Uint8Array<ArrayBuffer>} memory */
async function sendSnapshot(memory) {
  // In small pieces, so that calls are answered meanwhile.
  const compression = new CompressionStream("gzip");
  const compressed = new Response(compression.readable).arrayBuffer();
  const writer = compression.writable.getWriter();
  for (let at = 0; at < memory.length; at += PIECE_BYTES) {
    await writer.write(memory.subarray(at, at + PIECE_BYTES));
    await new Promise((resolve) => setTimeout(resolve));
  }
  await writer.close();
  postMessage({ type: "snapshot", value: await compressed });
}

/** @returns {Promise<string> | null} The name of a lock that is held for as long as this worker lives. */
function holdLock() {
  if (!navigator.locks) return null;
  const name = `fildefer worker ${crypto.randomUUID()}`;
  return new Promise((resolve) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(() => resolve(""));
  });
}

/**
 * wasm-gc crashes the tab on iOS 18 (pyodide#5428, #5670). Pyodide no longer checks for that, and its check
 * missed iPads in a worker. Where a helper does not compile, it uses JavaScript instead.
 */
function refuseGcHelpers() {
  /** @param {any} bytes */
  const check = (bytes) => {
    if (bytes.byteLength < 1000 && GC_HELPERS.test(new TextDecoder().decode(bytes))) {
      throw new WebAssembly.CompileError("wasm-gc is not safe here.");
    }
    return bytes;
  };
  const { compile, Module } = WebAssembly;
  Object.assign(WebAssembly, {
    compile: async (/** @type {BufferSource} */ bytes) => compile(check(bytes)),
    Module: new Proxy(Module, { construct: (_, [bytes]) => new Module(check(bytes)) }),
  });
}

/** @type {Record<string, (message: any) => unknown>} */
const handlers = {
  async start({ loader, glue, platform, wasm, library, games, snapshot, isIos }) {
    if (isIos) refuseGcHelpers();
    const [{ loadPyodide }, { default: createPyodideModule }, module, files, memory] = await Promise.all([
      importModule(loader),
      importModule(glue),
      inflate(wasm),
      Promise.all([library, games].map(inflate)),
      snapshot && inflate(snapshot),
    ]);
    // Pyodide fetches these two itself, and has no setting by which to be handed them.
    self.fetch = async (address) =>
      String(address).endsWith(".wasm")
        ? new Response(module, { headers: { "Content-Type": "application/wasm" } })
        : new Response(EMPTY_ZIP);
    // Pyodide would only log a module that does not compile, and then wait for ever.
    if (!memory && !WebAssembly.validate(module)) throw new Error("This browser's WebAssembly is too old.");
    pyodide = await loadPyodide({
      indexURL: new URL(".", location.href).href,
      lockFileContents: { info: platform, packages: {} },
      createPyodideModule,
      ...libraryOptions(files),
      ...(memory ? { _loadSnapshot: memory } : { _makeSnapshot: true }),
    });
    if (!memory) {
      pyodide.runPython(`import ${CALLS}; ${CALLS}.prepare()`);
      sendSnapshot(pyodide.makeMemorySnapshot());
    }
    calls = pyodide.pyimport(CALLS);
    calls.resume();
    return holdLock();
  },

  async add({ name, part }) {
    unpack(pyodide.FS, await inflate(part));
    calls.add_part(name);
  },

  call({ target, json, buffers }) {
    return calls.answer(target, json, ...buffers);
  },
};

addEventListener("message", async ({ data }) => {
  postMessage({ type: "working" });
  try {
    postMessage({ type: "done", value: await handlers[data.type](data) });
  } catch (error) {
    // `calls.answer` catches Python's exceptions, so the interpreter itself has failed.
    postMessage({ type: "crashed", value: String(error) });
  }
});
