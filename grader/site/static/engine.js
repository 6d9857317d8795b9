// The page's end of the workers: one judge, and the children that it asks for.

const GUEST = "grader.runtime.guest:serve";

// A worker made from a blob inherits the page's Content-Security-Policy, which a static host cannot send.
function startWorker(settings, file) {
  const address = JSON.stringify(`${settings.home}${file}?${settings.release}`);
  const source = `import { receive } from ${address}; onmessage = ({ data }) => receive(data);`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
}

class Child {
  isBusy = true;
  #last = Promise.resolve();
  #settle = () => {};

  constructor(settings, inFull, onLoading) {
    this.inFull = inFull;
    this.worker = startWorker(settings, "child.js");
    this.worker.onerror = () => this.end("start");
    this.worker.onmessage = ({ data }) => {
      if ("loading" in data) onLoading((this.loading = data.loading));
      else if (data.ended) this.end(data.ended);
      else this.#settle(data);
    };
  }

  // `seconds` is for all the calls of one child. A download does not count.
  ask(message, seconds = Infinity) {
    const send = () => new Promise((resolve) => {
      if (this.ended) return resolve({ ended: this.ended });
      let before = performance.now();
      const count = () => {
        // A page that was asleep has not run the script either.
        this.spent += this.loading ? 0 : Math.min(performance.now() - before, 1500) / 1000;
        before = performance.now();
      };
      const timer = setInterval(() => { count(); if (this.spent > seconds) this.end("time"); }, 200);
      this.#settle = (answer) => { count(); clearInterval(timer); resolve(answer); };
      this.worker.postMessage(message);
    });
    return (this.#last = this.#last.then(send));
  }

  end(why) {
    this.ended ??= why;
    this.worker.terminate();
    this.#settle({ ended: this.ended });
  }
}

export class Engine {
  #settings; #onProgress; #judge; #settle;
  #children = [];
  #last = Promise.resolve();
  #isCancelled = false;

  // `onProgress` hears `{ready}`, `{loading}` with a library's name, `{exercise}` and `{running}`.
  constructor(settings, onProgress) {
    [this.#settings, this.#onProgress] = [settings, onProgress];
  }

  // One at a time. The reply is undefined if the engine could not be loaded; the next request tries again.
  ask(request) {
    const send = () => new Promise((resolve) => {
      this.#settle = resolve;
      this.#isCancelled = false;
      (this.#judge ??= this.#startJudge()).postMessage({ request: JSON.stringify(request) });
    });
    return (this.#last = this.#last.then(send));
  }

  // Has a child import these modules while the student reads.
  warmUp(preload) {
    if (this.#children.some((child) => !child.ended) || !("Suspending" in WebAssembly)) return;
    this.#open({ guest: GUEST, preload, inFull: [] }, true);
  }

  cancel() {
    this.#isCancelled = true;
    for (const child of this.#children) if (child.isBusy) child.end("cancelled");
  }

  #startJudge() {
    const judge = startWorker(this.#settings, "judge.js");
    const broken = () => {
      judge.terminate();
      this.#judge = undefined;
      this.cancel();
      this.#onProgress({ ready: false, loading: "" });
      this.#settle();
    };
    judge.onerror = broken;
    judge.onmessage = async ({ data }) => {
      if (data.child) judge.postMessage({ answer: { ended: "", ...(await this.#serve(data.child)) } });
      else if ("close" in data) this.#close(data.close);
      else if (data.reply) this.#settle(JSON.parse(data.reply));
      else if (data.broken) broken();
      else this.#onProgress(data);
    };
    judge.postMessage({ settings: this.#settings });
    return judge;
  }

  async #serve({ open, call, data, seconds }) {
    if (this.#isCancelled) return { ended: "cancelled" };
    this.#onProgress({ running: !open });
    return open ? this.#open(open) : this.#children[call].ask({ data }, seconds);
  }

  async #open(setup, isWarming = false) {
    const inFull = setup.inFull.join();
    for (const child of this.#children) if (!child.isBusy && child.inFull !== inFull) child.end("spoiled");
    let child = this.#children.find((each) => !each.isBusy && !each.ended && each.guest === setup.guest);
    if (!child) this.#children.push((child = new Child(this.#settings, inFull, (loading) => this.#onProgress({ loading }))));
    child.guest = setup.guest;
    child.isBusy = !isWarming; // a check then waits for this one, rather than start another
    const answer = await child.ask({ setup, settings: this.#settings });
    if (answer.ended === "spoiled") return this.#open(setup, isWarming);
    child.spent = 0;
    return { ...answer, id: this.#children.indexOf(child) };
  }

  #close(id) {
    const child = this.#children[id];
    child.ask({});
    child.isBusy = false;
  }
}
