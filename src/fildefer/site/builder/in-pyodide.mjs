// Compiles Python in Pyodide itself. Deno runs this for python.py, in a folder with the task's files.
//
// Given `modules`, it starts as a browser will, and prints what a first turn imports. Then it imports them
// all and runs every kernel, so that a missing module or symbol stops the build.

import { libraryOptions, unpack } from "bundles";
import { loadPyodide } from "pyodide";

const { paths, modules } = JSON.parse(Deno.readTextFileSync("task.json"));
const asInBrowsers = modules && {
  ...libraryOptions([Deno.readFileSync("library")]),
  stdLibURL: "empty.zip",
  _makeSnapshot: true,
};
const pyodide = await loadPyodide({
  ...asInBrowsers,
  indexURL: Deno.realPathSync(new URL(".", import.meta.resolve("pyodide"))),
  // Bytecode is a tenth smaller if tracebacks give lines alone.
  env: { ...asInBrowsers?.env, PYTHONNODEBUGRANGES: "1" },
});

unpack(pyodide.FS, Deno.readFileSync("sources"));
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

if (modules) {
  pyodide.runPython("import fildefer.site.runtime.calls as calls; calls.prepare()");
  pyodide.makeMemorySnapshot();
  console.log(pyodide.runPython("calls.rehearse()"));
  unpack(pyodide.FS, Deno.readFileSync("numpy"));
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
}
