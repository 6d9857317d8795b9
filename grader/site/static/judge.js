// The worker that holds the engine. It runs no student code: it asks the page for children.

const FIRST = "pydantic pydantic_core annotated_types typing_extensions typing_inspection msgspec yaml jinja2 markupsafe charset_normalizer lark latex2mathml";
const waiting = [];
let started;

const ask = (request) => new Promise((resolve) => { waiting.push(resolve); postMessage({ child: request }); });

async function start(settings) {
  const { startPython } = await import(`./python.js?${settings.release}`);
  const isWatched = Object.values(settings.preload).some((modules) => modules?.length);
  const first = [...FIRST.split(" "), ...(isWatched ? ["numpy"] : [])];
  const { pyodide, worker, call } = await startPython(settings, { first, files: ["pack.zip"] });
  const page = {
    canWait: worker.canWait,
    has: worker.has,
    progress: (exercise) => postMessage({ exercise }),
    open: (setup) => ask({ open: JSON.parse(setup) }),
    call: (id, data, seconds) => ask({ call: id, data: data.toJs(), seconds }),
    close: (id) => postMessage({ close: id }),
  };
  const judge = pyodide.pyimport("grader.site.browser.judge").Judge(page, "/tmp/pack.zip");
  postMessage({ ready: true });
  return (request) => call(judge.answer, request);
}

export async function receive({ settings, request, answer }) {
  if (settings) return void (started = start(settings)).catch(() => {});
  if (answer) return waiting.shift()(answer);
  try {
    postMessage({ reply: await (await started)(request) });
  } catch (error) {
    console.error(error);
    postMessage({ broken: true });
  }
}
