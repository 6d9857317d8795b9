// Starts Pyodide and the engine in a worker. Both the judge and the children begin here.

const bytesAt = async (address) => {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
};

// zipimport compiles each module of the standard library twice: the first time, only to learn its name.
const SITECUSTOMIZE = `
import _functools, zipimport
zipimport._compile_source = _functools._lru_cache_wrapper(zipimport._compile_source, 1, False, tuple)
`;

// `first` names the modules that are sure to be wanted: their wheels are fetched side by side.
export async function startPython(settings, { first = [], inFull = [], files = [] }) {
  const fetched = new Map();
  const early = settings.wheels
    .filter((wheel) => wheel.modules.some((module) => first.includes(module) && !inFull.includes(module)))
    .map(({ address }) => bytesAt(address).then((bytes) => fetched.set(address, bytes), () => {}));
  const own = Promise.all(["engine.zip", ...files].map((file) => bytesAt(`${settings.home}${file}?${settings.release}`)));
  const { loadPyodide } = await import(`${settings.pyodide}pyodide.mjs`);
  const pyodide = await loadPyodide({
    indexURL: settings.pyodide,
    jsglobals: {}, // so that `import js` gives a script nothing of the browser's
    env: { PYTHONHASHSEED: "0" },
    fsInit: (disk, { sitePackages }) => disk.writeFile(`${sitePackages}/sitecustomize.py`, SITECUSTOMIZE),
  });
  const [engine, ...others] = await own;
  pyodide.unpackArchive(engine, "zip", { extractDir: "/engine" });
  files.forEach((file, index) => pyodide.FS.writeFile(`/tmp/${file}`, others[index]));
  await Promise.all(early);

  const packages = Object.entries(pyodide.lockfile.packages);
  const distributed = Object.fromEntries(packages.flatMap(([name, { imports }]) => imports.map((module) => [module, name])));
  // Pyodide must not lay its own release of a library over the pinned one.
  for (const module of settings.wheels.flatMap((wheel) => wheel.modules)) {
    const name = pyodide.lockfile.packages[distributed[module]]?.name;
    if (name && !inFull.includes(module)) pyodide.loadedPackages[name] = "pinned";
  }
  const loading = (library) => postMessage({ loading: library });
  const worker = {
    canWait: "Suspending" in WebAssembly,
    wheels: JSON.stringify(settings.wheels),
    distributed: JSON.stringify(distributed),
    // Synchronous, as Python's `import` is.
    fetch(address, library) {
      const bytes = fetched.get(address);
      if (fetched.delete(address)) return bytes;
      const request = new XMLHttpRequest();
      try {
        loading(library);
        request.open("GET", address, false);
        request.responseType = "arraybuffer";
        request.send();
        return new Uint8Array(request.response);
      } catch {
        return undefined;
      } finally {
        loading("");
      }
    },
    async load(name) {
      let failed = false;
      loading(name);
      await pyodide.loadPackage(name, { messageCallback() {}, errorCallback: () => (failed = true) }).catch(() => (failed = true));
      loading("");
      return !failed;
    },
    // Whether Pyodide's distribution can be reached for these modules, which spaces separate.
    async has(modules) {
      const files = modules.split(" ").map((module) => pyodide.lockfile.packages[distributed[module]].file_name);
      const answers = files.map((file) => fetch(settings.pyodide + file, { method: "HEAD" }).then(({ ok }) => ok, () => false));
      return (await Promise.all(answers)).every(Boolean);
    },
  };
  pyodide.runPython("import sys; sys.path.append('/engine')");
  const installer = pyodide.pyimport("grader.site.browser.installer").start(worker, JSON.stringify(inFull));
  // A function that may wait for JavaScript has to be called in a special way.
  const call = (action, ...given) => (worker.canWait ? action.callPromising(...given) : action(...given));
  return { pyodide, worker, installer, call };
}
