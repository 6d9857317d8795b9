// A plain textarea with line numbers, tabs for the files, and the keys that Python needs.

const INDENT = "    ";

export const element = (tag, properties = {}, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

export class Editor {
  #findings = {}; // by file and line, of the last check
  #isLeaving = false;

  constructor(root, exercise, work, say, onChange) {
    Object.assign(this, { root, exercise, work, say });
    this.area = root.querySelector("textarea");
    this.area.addEventListener("input", () => {
      work.set(`file:${this.name}`, { text: this.area.value });
      work.set(`open:${exercise}`, this.name);
      delete this.#findings[this.name];
      this.#showTabs();
      this.#showLines();
      onChange();
    });
    this.area.addEventListener("keydown", (event) => this.#press(event));
    for (const type of ["keyup", "click"]) this.area.addEventListener(type, () => this.#showNote());
  }

  show(findings = this.#findings) {
    this.#findings = findings;
    const files = this.work.under("file:");
    const own = this.root.dataset.file;
    const isAlone = document.querySelectorAll(".editor").length === 1;
    const scripts = Object.keys(files).filter((name) => files[name].text !== undefined);
    const chosen = this.work.get(`open:${this.exercise}`);
    this.name = chosen in files || chosen === own ? chosen : (isAlone && !(own in files) && scripts[0]) || own;
    const file = files[this.name] ?? { text: this.area.defaultValue };
    if (this.area.value !== (file.text ?? "")) this.area.value = file.text ?? "";
    this.area.readOnly = file.text === undefined || !/\.py$/i.test(this.name);
    this.root.querySelector(".code").hidden = file.text === undefined;
    this.#showTabs();
    this.#showLines();
  }

  goTo(file, line) {
    this.work.set(`open:${this.exercise}`, file);
    this.show();
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    const at = start + (lines[line - 1] ?? "").length;
    this.area.setSelectionRange(at, at);
    this.area.focus({ preventScroll: true });
    this.root.querySelector(".lines").children[line - 1]?.scrollIntoView({ block: "center" });
    this.#showNote();
  }

  #showTabs() {
    const files = this.work.under("file:");
    const others = [...document.querySelectorAll(".editor")].filter((each) => each !== this.root).map((each) => each.dataset.file);
    const own = others.length ? [this.root.dataset.file] : [];
    const names = new Set([...own, ...Object.keys(files).filter((name) => !others.includes(name)), this.name]);
    this.root.querySelector(".tabs").replaceChildren(...[...names].map((name) => {
      const tab = element("button", { ariaPressed: String(name === this.name) }, name);
      const remove = element("button", { ariaLabel: this.say("remove", { file: name }) }, "×");
      Object.assign(tab.dataset, { do: "openFile", file: name });
      Object.assign(remove.dataset, { do: "removeFile", file: name });
      return element("span", {}, tab, ...(name in files ? [remove] : []));
    }));
  }

  #showLines() {
    const found = this.#findings[this.name] ?? {};
    const lines = new DocumentFragment();
    this.area.value.split("\n").forEach((text, index) => {
      lines.append(element("div", found[index + 1] ? { className: found[index + 1][0][0] } : {}, text));
    });
    this.root.querySelector(".lines").replaceChildren(lines);
    this.#showNote();
  }

  // Under the code: the findings at the cursor's line, or else why the file cannot be edited.
  #showNote() {
    const line = this.area.value.slice(0, this.area.selectionStart).split("\n").length;
    const found = this.#findings[this.name]?.[line];
    const note = this.root.querySelector(".unedited");
    const fixed = this.area.readOnly ? this.say(this.area.value ? "notebook" : "data") : "";
    note.textContent = found ? found.map(([, text]) => text).join(" ") : fixed;
    note.className = `notice unedited ${found?.[0][0] ?? ""}`;
    note.hidden = !note.textContent;
  }

  #press(event) {
    const { area } = this;
    const isLeaving = this.#isLeaving;
    if (event.key !== "Shift") this.#isLeaving = event.key === "Escape";
    if (area.readOnly || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const start = area.value.slice(0, area.selectionStart).lastIndexOf("\n") + 1;
    const before = area.value.slice(start, area.selectionStart);
    // Unlike setting the value, this command keeps the browser's undo.
    const insert = (text) => document.execCommand(text ? "insertText" : "delete", false, text);
    if (event.key === "Enter") {
      const indent = before.match(/^[ \t]*/)[0];
      insert(`\n${indent}${/^[^#]*:\s*$/.test(before) ? this.#indent : ""}`);
    } else if (event.key === "Tab" && !isLeaving) {
      if (!event.shiftKey && area.selectionStart === area.selectionEnd) insert(this.#indent);
      else {
        const end = `${area.value}\n`.indexOf("\n", Math.max(area.selectionStart, area.selectionEnd - 1));
        const lines = area.value.slice(start, end);
        const moved = event.shiftKey ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, this.#indent);
        if (moved !== lines) {
          area.setSelectionRange(start, end);
          insert(moved);
          area.setSelectionRange(moved.includes("\n") ? start : start + moved.length, start + moved.length);
        }
      }
    } else return;
    event.preventDefault();
  }

  get #indent() {
    return /^\t/m.test(this.area.value) ? "\t" : INDENT;
  }
}
