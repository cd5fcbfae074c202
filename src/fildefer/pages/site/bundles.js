// Puts the builder's bundles of files into Pyodide. The builder uses this too.

/** Holds the standard library and every package. */
const FOLDER = "/python";

/**
 * @param {any} FS Emscripten's file system.
 * @param {Uint8Array} bundle A line of JSON with each file's path and size, then their contents.
 */
export function unpack(FS, bundle) {
  let at = bundle.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)));
  const folders = new Set(index.map(([path]) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const folder of folders) FS.mkdirTree(`${FOLDER}/${folder}`);
  for (const [path, size] of index) {
    FS.writeFile(`${FOLDER}/${path}`, bundle.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/**
 * The options with which `loadPyodide` starts on our compiled library.
 * @param {Uint8Array[]} bundles
 */
export function libraryOptions(bundles) {
  return {
    env: { PYTHONPATH: FOLDER, PYTHONOPTIMIZE: "2" },
    fsInit: async (/** @type {unknown} */ FS) => {
      for (const bundle of bundles) unpack(FS, bundle);
    },
  };
}
