// The build's tasks that need Pyodide itself. Deno runs this for python.py, in a folder with the task's files.

import { libraryOptions, unpack } from "bundles";
import { loadPyodide } from "pyodide";

const { task, inputs, paths, modules } = JSON.parse(Deno.readTextFileSync("task.json"));
const files = Object.fromEntries(inputs.map((name) => [name, Deno.readFileSync(name)]));

/** Pyodide, on our compiled standard library if the task has it. */
function start(options = {}) {
  const library = files.library && { stdLibURL: "empty.zip", ...libraryOptions(files.library) };
  const indexURL = new URL(".", import.meta.resolve("pyodide"));
  return loadPyodide({ indexURL: Deno.realPathSync(indexURL), ...library, ...options });
}

const tasks = {
  /** Bytecode for each source, without docstrings. */
  async compile() {
    const pyodide = await start();
    unpack(pyodide.FS, files.sources, "/sources");
    const compile = pyodide.runPython(`
      import importlib.util, marshal, pathlib
      def to_bytecode(path):
          code = compile(pathlib.Path("/sources", path).read_bytes(), path, "exec", dont_inherit=True, optimize=2)
          return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
      to_bytecode
    `);
    for (const [number, path] of paths.entries()) Deno.writeFileSync(`out/${number}`, compile(path).toJs());
  },

  /** Starts as a browser will and runs every kernel, so that a missing module or symbol stops the build. */
  async check() {
    const first = await start({ _makeSnapshot: true });
    first.runPython("import fildefer.site.runtime.calls as calls; calls.prepare()");
    const pyodide = await start({ _loadSnapshot: first.makeMemorySnapshot() });
    unpack(pyodide.FS, files.numpy);
    pyodide.runPython(`
      import importlib, fildefer.registry, fildefer.text
      calls.resume()
      calls.load_kernels()
      for name in ${JSON.stringify(modules)}:
          importlib.import_module(name)
      for game in fildefer.registry.GAMES.values():
          game.warm_up()
      for language in fildefer.text.LANGUAGES:
          fildefer.text.number(language, 1234.5)
    `);
  },
};

await tasks[task]();
