// The student's work, kept in the browser. Each file and each answer is stored apart, so that two tabs do not
// undo one another.

export class Work {
  #prefix; #onFull;
  #unkept = new Map(); // what the browser had no room for

  constructor(assignment, onFull) {
    // Several sites may share an origin, as on GitHub Pages.
    this.#prefix = `gradewell:${new URL(".", location).pathname}:${assignment}:`;
    this.#onFull = onFull;
  }

  get isAtRisk() {
    return [...this.#unkept.keys()].some((key) => /^(file|answer):/.test(key));
  }

  get(key) {
    if (this.#unkept.has(key)) return this.#unkept.get(key);
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + key)) ?? undefined;
    } catch {
      return undefined;
    }
  }

  // `undefined` removes it.
  set(key, value) {
    try {
      if (value === undefined) localStorage.removeItem(this.#prefix + key);
      else localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#unkept.delete(key);
    } catch {
      const wasAtRisk = this.isAtRisk;
      this.#unkept.set(key, value);
      if (this.isAtRisk && !wasAtRisk) this.#onFull();
    }
  }

  // Sets several keys, and returns what would set them back.
  change(values) {
    const before = Object.fromEntries(Object.keys(values).map((key) => [key, this.get(key)]));
    for (const [key, value] of Object.entries(values)) this.set(key, value);
    return before;
  }

  // All that is kept under keys that start so, by the rest of the key.
  under(start) {
    const keys = new Set(this.#unkept.keys());
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(this.#prefix)) keys.add(key.slice(this.#prefix.length));
    } catch {
      // The browser keeps nothing for this site.
    }
    const entries = [...keys].filter((key) => key.startsWith(start)).sort().map((key) => [key.slice(start.length), this.get(key)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
}
