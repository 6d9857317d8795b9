// A worker that runs student code, for one child after another.
//
// Starting Python takes seconds, and there is no `fork`. So the memory is copied before any student code has
// run, and put back after each child.

// A finaliser would free an object of one child in the memory of the next.
globalThis.FinalizationRegistry = class { register() {} unregister() {} };

let python, child, clean, libraries, resume;
const preloaded = new Set();

const compiledLibraries = () => Object.keys(python.pyodide._module.LDSO.loadedLibsByName).length;
// Python's event loop may have a turn pending, which must not outlive its memory.
const settled = () => new Promise((resolve) => setTimeout(resolve));

async function open({ guest, preload, inFull }, settings) {
  if (!python) {
    const { startPython } = await import(`./python.js?${settings.release}`);
    const first = ["msgspec", "charset_normalizer", ...preload.map((module) => module.split(".")[0])];
    python = await startPython(settings, { first, inFull });
    python.worker.reply = (data) => postMessage({ data: data.toJs() });
    python.worker.next = () => new Promise((resolve) => (resume = resolve));
    child = python.pyodide.pyimport("grader.site.browser.child").ChildWorker(python.worker, python.installer);
    child = { preload: child.preload, enterFolder: child.enter_folder, call: child.call };
  }
  const wanted = [guest, ...preload];
  if (!wanted.every((module) => preloaded.has(module))) {
    await python.call(child.preload, guest, JSON.stringify(preload));
    wanted.forEach((module) => preloaded.add(module));
    await settled();
    [clean, libraries] = [python.pyodide._module.HEAPU8.slice(), compiledLibraries()];
  }
  child.enterFolder();
  postMessage({});
}

async function close() {
  await settled();
  // A compiled library that was loaded since the copy would be left pointing into memory that is gone.
  const isSpoiled = Boolean(resume) || compiledLibraries() !== libraries;
  if (!isSpoiled) python.pyodide._module.HEAPU8.set(clean);
  postMessage({ ended: isSpoiled ? "spoiled" : undefined });
}

export async function receive({ setup, settings, data }) {
  try {
    if (setup) await open(setup, settings);
    else if (!data) await close();
    else if (resume) {
      resume(data);
      resume = undefined;
    } else await python.call(child.call, data);
  } catch (error) {
    console.error(error);
    postMessage({ ended: setup ? "start" : error?.name === "ExitStatus" || error?.name === "Exit" ? "exit" : "crash" });
  }
}
