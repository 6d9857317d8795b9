// The page: what it shows, and what its buttons do. All reading and judging is the engine's, in a worker.

const settings = JSON.parse(document.getElementById("settings").textContent);
const [{ Editor, element }, { Engine }, { showReport }, { Work }] = await Promise.all(
  ["editor", "engine", "report", "work"].map((name) => import(`./${name}.js?${settings.release}`)),
);
document.getElementById("not-started").remove();
const whole = (address) => new URL(address, location).href;
settings.home = whole("gradewell/");
settings.pyodide = whole(settings.pyodide);
for (const wheel of settings.wheels) wheel.address = whole(wheel.address);

const MOST_BYTES = 25_000_000;
const OWN_DATA = { name: "", page: "own" };
const page = document.getElementById("page");
const work = new Work(settings.assignment, () => tell(say("not-kept")));
const engine = new Engine(settings, (news) => showProgress(Object.assign(progress, news)));
const wide = matchMedia("(min-width: 60rem)");
const progress = {}; // what the engine last said
const editors = new Map();
const prepared = new Set();
let variant = OWN_DATA; // the one that is shown
let busy; // the section whose work is being read or checked
let edits = 0;

const $ = (selector, within = page) => within.querySelector(selector);
const $$ = (selector, within = page) => [...within.querySelectorAll(selector)];
const lang = () => document.documentElement.lang;
const current = () => $(".exercise:not([hidden])");
// The page may have been replaced meanwhile, by that of another language or variant.
const shown = (section) => document.getElementById(section.id);
const unbroken = (text) => text.replace(/ (?=[:;?!»])/g, "\u00a0"); // as French punctuation wants
const say = (id, fields = {}) =>
  (settings.words[`site.page.${id}`] ?? settings.words[id])[lang()].replace(/\{(\w+)\}/g, (_, name) => fields[name]);

// Asking the engine

async function ask(action, request = {}) {
  const reply = await engine.ask({ action, lang: lang(), variant: variant.name, ...request });
  if (!reply || reply.error) throw new Error(reply?.error ?? say("no-engine"));
  return reply;
}

// The files and answers, of one exercise or of all.
function handedIn(exercise = "") {
  const answers = {};
  for (const area of $$("textarea.answer")) {
    const id = area.closest(".exercise").dataset.exercise;
    const text = work.get(answerKey(id, area.dataset.key));
    if (text && (!exercise || id === exercise)) (answers[id] ??= {})[area.dataset.key] = text;
  }
  const takesFiles = !exercise || editors.has(exercise);
  return { exercise, answers, files: takesFiles ? work.under("file:") : {} };
}

// An exercise whose data never change has one set of answers for all variants.
function answerKey(exercise, key, { name } = variant) {
  return `answer:${settings.varied.includes(exercise) ? name : ""}:${exercise}.${key}`;
}

// Shows progress, then any error, beside the section's buttons.
async function whileBusy(section, task) {
  if (busy) return;
  busy = section;
  Object.assign(progress, { running: false, exercise: "" });
  for (const button of $$("[data-do=check], [data-do=download]")) button.ariaDisabled = "true";
  showProgress();
  let [text, tone] = ["", ""];
  try {
    text = (await task()) ?? "";
  } catch (error) {
    [text, tone] = [error.message, "fail"];
  }
  busy = undefined;
  const status = $(".progress", shown(section)) ?? element("span");
  if (settings.preload[section.id]) engine.warmUp(settings.preload[section.id]); // in case its child was ended
  Object.assign(status, { textContent: unbroken(text), className: `progress ${tone}` });
  if (tone && !status.isConnected) tell(text);
  for (const button of $$("[aria-disabled]")) button.ariaDisabled = null;
  for (const stop of $$("[data-do=stop]")) {
    if (stop === document.activeElement) stop.previousElementSibling.focus();
    stop.hidden = true;
  }
}

function showProgress() {
  const status = busy && $(".progress", shown(busy));
  if (!status) return;
  const { ready, loading, running, exercise } = progress;
  const step = loading ? "loading" : !ready ? "starting" : !exercise ? "reading" : !busy.dataset.exercise ? "checking" : running ? "running" : "working";
  const text = say(step, { library: loading, exercise });
  if (status.textContent !== text) Object.assign(status, { textContent: text, className: "progress busy" });
  if (running) $("[data-do=stop]", shown(busy)).hidden = false;
}

function tell(text, undo) {
  const toast = document.getElementById("toast");
  const button = (words, action) =>
    element("button", { className: "link", onclick: () => { toast.replaceChildren(); action(); } }, say(words));
  const undone = undo ? [button("undo", () => { work.change(undo); changed(); showPage(); })] : [];
  toast.replaceChildren(element("span", {}, unbroken(text)), ...undone, button("dismiss", () => {}));
}

// Showing

async function showPage() {
  const wanted = work.get("variant") ?? OWN_DATA;
  const language = work.get("lang") ?? navigator.languages.map((each) => each.slice(0, 2)).find((each) => ["en", "fr"].includes(each)) ?? lang();
  const source = `${wanted.page}.${language}`;
  if (page.dataset.source !== source) {
    const response = await fetch(`${settings.home}pages/${source}.html?${settings.release}`).catch(() => undefined);
    if (response?.ok) {
      const [html, focused] = [await response.text(), document.activeElement.id];
      page.innerHTML = html;
      page.dataset.source = source;
      document.documentElement.lang = language;
      variant = wanted;
      editors.clear();
      showSection();
      document.getElementById(focused)?.focus({ preventScroll: true });
      return;
    }
    tell(say("no-page"));
    if (response?.status === 404 && wanted.name) return choose("variant", undefined); // the site has dropped it
  }
  variant = page.dataset.source === source ? wanted : variant;
  showSection();
}

function showSection() {
  const sections = $$(".exercise");
  const section = sections.find((each) => `#${encodeURI(each.id)}` === location.hash) ?? sections[0];
  const id = section.dataset.exercise;
  for (const each of sections) each.hidden = each !== section;
  document.title = $(".top").dataset.title;
  if ($("#group-name")) $("#group-name").value = variant.name;
  if ($(".contents")) $(".contents").open = wide.matches;
  showStatuses();
  if ($(".editor", section)) {
    if (!editors.has(id)) editors.set(id, new Editor($(".editor", section), id, work, say, changed));
    editors.get(id).show();
  }
  if (settings.preload[id]) engine.warmUp(settings.preload[id]);
  for (const area of $$("textarea.answer", section)) {
    area.value = work.get(answerKey(id, area.dataset.key)) ?? area.defaultValue;
    fit(area);
    readBack(area);
  }
  if (id && !prepared.has(id)) {
    prepared.add(id);
    ask("prepare", { exercise: id }).catch(() => {}); // a check will tell
  }
}

function showStatuses() {
  for (const link of $$(".contents a")) {
    const id = decodeURI(link.hash.slice(1));
    const [status, mark] = [work.get(`status:${answerKey(id, "")}`), $("i", link)];
    link.ariaCurrent = id === current().id ? "page" : null;
    if (mark) Object.assign(mark, { className: status ?? "", role: status ? "img" : null, ariaLabel: status ? say(`status.${status}`) : null });
  }
}

function fit(area) {
  area.style.height = "";
  area.style.height = `${area.scrollHeight + 2}px`;
}

// Only the latest text of a field is sent, however long the engine takes.
async function readBack(area) {
  if (area.classList.contains("prose") || area.dataset.reading) return;
  const [exercise, { key }, text] = [area.closest(".exercise").dataset.exercise, area.dataset, area.value];
  let [isRead, html] = [true, ""];
  if (text.trim() && text !== area.defaultValue) {
    area.dataset.reading = "yes";
    const reply = await ask("read", { exercise, answers: { [exercise]: { [key]: text } } }).catch(() => undefined);
    delete area.dataset.reading;
    if (area.value !== text) return readBack(area);
    [isRead, html] = reply?.read[key] ?? [true, ""];
  }
  area.ariaInvalid = isRead ? null : "true";
  area.nextElementSibling.innerHTML = html;
}

function changed() {
  edits += 1;
  for (const notice of $$(".stale", current()).concat($$("[id=':all'] .stale"))) notice.hidden = false;
  if (!busy) $(".progress", current())?.replaceChildren();
  work.set(`status:${answerKey(current().id, "")}`, undefined);
  showStatuses();
}

// Doing

async function check(section) {
  const [id, before, checked] = [section.dataset.exercise, edits, variant];
  let editor = editors.get(id);
  const request = handedIn(id);
  if (editor && !(editor.name in request.files) && editor.area.value) request.files[editor.name] = { text: editor.area.value };
  const { report, isPartial, statuses, criteria, findings } = await ask("check", request);
  for (const [exercise, status] of Object.entries(statuses)) work.set(`status:${answerKey(exercise, "", checked)}`, status);
  showStatuses();
  if (checked.page !== variant.page) return "";
  [section, editor] = [shown(section), editors.get(id)];
  const goTo = (file, line) => {
    const isEdited = editor && file in request.files;
    if (isEdited) editor.goTo(file, line);
    return isEdited;
  };
  const result = $(".result", section);
  const grade = showReport($(".report", result), report, goTo);
  result.hidden = false;
  $(".stale", result).hidden = edits === before;
  if (edits === before) {
    editor?.show(findings);
    for (const area of $$("textarea.answer", section)) {
      const [status, points] = criteria[area.id] ?? [];
      const tone = status === "fail" && points ? "partial" : status;
      const badge = $(".badge", area.parentElement);
      Object.assign(badge, { hidden: !tone, className: `badge ${tone}`, textContent: tone ? say(`status.${tone}`) : "" });
    }
    if (result.getBoundingClientRect().top > innerHeight - 200) result.scrollIntoView();
  }
  return isPartial ? say("checked-in-part") : say("checked", { grade });
}

async function open(section, files) {
  const big = files.find((file) => file.size > MOST_BYTES);
  if (big) throw new Error(say("too-big", { file: big.name, megabytes: MOST_BYTES / 1e6 }));
  const encoded = (file) => new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve([file.name, { data: reader.result.split(",")[1] ?? "" }]),
      onerror: () => reject(new Error(say("unreadable", { file: file.name }))),
    });
    reader.readAsDataURL(file.slice()); // without its type, which may hold a comma
  });
  const found = await ask("open", { files: Object.fromEntries(await Promise.all(files.map(encoded))) });
  const id = section.dataset.exercise;
  const values = {};
  for (const [name, file] of Object.entries($(".editor") ? found.files : {})) values[`file:${name}`] = file;
  const scripts = Object.keys(found.files).filter((name) => found.files[name].text !== undefined);
  const own = $(".editor", section)?.dataset.file;
  if (own && scripts.length) values[`open:${id}`] = scripts.includes(own) ? own : scripts[0];
  if (Object.keys(found.answers).length) values.variant = found.variant ?? ($("#group") ? variant : OWN_DATA);
  for (const [exercise, answers] of Object.entries(found.answers)) {
    for (const [key, text] of Object.entries(answers)) values[answerKey(exercise, key, values.variant)] = text;
  }
  if (!Object.keys(values).length) throw new Error([say("nothing-found"), ...found.notes].join(" "));
  for (const exercise of Object.keys(found.answers)) values[`status:${answerKey(exercise, "", values.variant)}`] = undefined;
  for (const badge of $$(".field .badge")) badge.hidden = true;
  const before = work.change(values);
  const isLost = (key) => /^(file|answer):/.test(key) && before[key] !== undefined && JSON.stringify(before[key]) !== JSON.stringify(values[key]);
  const notes = [...(Object.keys(before).some(isLost) ? [say("replaced")] : []), ...found.notes];
  if (notes.length) tell(notes.join("\n"), before);
  changed();
  await showPage();
  if (!scripts.length || !own) return say("loaded");
  return check(shown(section));
}

async function download() {
  const { name, data } = await ask("download", handedIn());
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  element("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
  if (variant.name && !$("#group")) tell(say("practice-file"));
  return say("downloaded", { file: name });
}

const choose = (key, value) => { work.set(key, value); return showPage(); };

const actions = {
  check() {
    document.getElementById("toast").replaceChildren();
    whileBusy(current(), () => check(current()));
  },
  download: () => whileBusy(current(), download),
  stop: () => engine.cancel(),
  choose: () => $("#chooser").click(),
  async language(button) {
    const wasChecked = $(".result:not([hidden])", current());
    await choose("lang", button.lang);
    if (wasChecked) actions.check();
  },
  ownData: () => choose("variant", OWN_DATA),
  newData() {
    const at = settings.practice.findIndex(({ name }) => name === variant.name);
    choose("variant", settings.practice[(at + 1) % settings.practice.length]);
  },
  openFile({ dataset }) {
    work.set(`open:${current().id}`, dataset.file);
    editors.get(current().id).show();
    $(".tabs [aria-pressed=true]", current()).focus();
  },
  removeFile({ dataset }) {
    tell(say("removed", dataset), work.change({ [`file:${dataset.file}`]: undefined }));
    changed();
    showSection();
    $(".tabs button", current()).focus();
  },
  erase() {
    const keys = Object.keys(work.under("")).filter((key) => key !== "lang");
    tell(say("erased"), work.change(Object.fromEntries(keys.map((key) => [key, undefined]))));
    page.dataset.source = ""; // so that it is shown afresh, without its reports
    showPage();
  },
};

page.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-do]");
  if (button) actions[button.dataset.do](button);
});
page.addEventListener("input", ({ target: area }) => {
  if (!area.matches("textarea.answer")) return;
  const isBlank = !area.value.trim() || area.value === area.defaultValue;
  work.set(answerKey(current().id, area.dataset.key), isBlank ? undefined : area.value);
  $(".badge", area.parentElement).hidden = true;
  fit(area);
  changed();
  clearTimeout(area.timer);
  area.timer = setTimeout(() => readBack(area), 250);
});
page.addEventListener("change", ({ target }) => {
  if (target.id !== "chooser" || !target.files.length) return;
  const files = [...target.files];
  whileBusy(current(), () => open(current(), files)).then(() => (target.value = ""));
});
page.addEventListener("submit", async (event) => {
  event.preventDefault();
  tell(say("starting"));
  try {
    const named = await ask("variant", { variant: $("#group-name").value });
    document.getElementById("toast").replaceChildren();
    await choose("variant", named);
  } catch (error) {
    tell(error.message);
  }
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && $("[data-do=check]", current())) actions.check();
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    const files = [...event.dataTransfer.files];
    if (type === "drop") whileBusy(current(), () => open(current(), files));
  });
}
addEventListener("hashchange", () => {
  showSection();
  scrollTo(0, 0);
  $(".name", current())?.focus({ preventScroll: true });
});
wide.addEventListener("change", showSection);
addEventListener("storage", showPage);
addEventListener("beforeunload", (event) => work.isAtRisk && event.preventDefault());
await showPage();
