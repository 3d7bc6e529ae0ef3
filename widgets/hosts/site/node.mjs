// Runs some Python in Pyodide. The argument is JSON: Pyodide's folder and its library, folders to mount, and the code.
import { pathToFileURL } from "node:url";

const { pyodide, library, mounts, code } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const python = await loadPyodide({ stdLibURL: library, stdin: () => null });
for (const [inside, outside] of Object.entries(mounts)) python.mountNodeFS(inside, outside);
try {
  await python.runPythonAsync(code);
} catch (error) {
  console.error(error.message); // or Node would print the whole of Pyodide's one line of source
  process.exitCode = 1;
}
