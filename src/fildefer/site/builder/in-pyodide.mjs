// The build's tasks that need Pyodide itself. Deno runs this for python.py, in a folder with the task's files.

import { libraryOptions, unpack } from "bundles";
import { loadPyodide } from "pyodide";

const { task, inputs, paths, modules } = JSON.parse(Deno.readTextFileSync("task.json"));
const files = Object.fromEntries(inputs.map((name) => [name, Deno.readFileSync(name)]));
const indexURL = Deno.realPathSync(new URL(".", import.meta.resolve("pyodide")));
/** Bytecode is a tenth smaller if tracebacks give lines alone. */
const NO_COLUMNS = { PYTHONNODEBUGRANGES: "1" };

/** Writes each source's bytecode, without docstrings, to `out/` and beside the source, which it replaces. */
function compile(pyodide) {
  unpack(pyodide.FS, files.sources);
  const toBytecode = pyodide.runPython(`
    import importlib.util, marshal, pathlib
    def to_bytecode(path):
        source = pathlib.Path("/python", path)
        code = compile(source.read_bytes(), path, "exec", dont_inherit=True, optimize=2)
        bytecode = importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        source.rename(f"{source}c").write_bytes(bytecode)
        return bytecode
    to_bytecode
  `);
  for (const [number, path] of paths.entries()) Deno.writeFileSync(`out/${number}`, toBytecode(path).toJs());
}

const tasks = {
  async compile() {
    compile(await loadPyodide({ indexURL, env: NO_COLUMNS }));
  },

  /**
   * Also starts as a browser will, and lists what a first turn imports. Then it runs every kernel, so that a
   * missing module or symbol stops the build.
   */
  async rehearse() {
    const options = { indexURL, stdLibURL: "empty.zip", _makeSnapshot: true };
    const { env, fsInit } = libraryOptions([files.library]);
    const pyodide = await loadPyodide({ ...options, fsInit, env: { ...env, ...NO_COLUMNS } });
    compile(pyodide);
    pyodide.runPython("import fildefer.site.runtime.calls as calls; calls.prepare()");
    pyodide.makeMemorySnapshot();
    Deno.writeTextFileSync("out/first", pyodide.runPython("calls.rehearse()"));
    unpack(pyodide.FS, files.numpy);
    pyodide.runPython(`
      import importlib, fildefer.registry, fildefer.text
      calls.add_part("numpy")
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
