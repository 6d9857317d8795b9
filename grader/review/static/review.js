// Moves between questions, answers and panes, and takes the marks.
//
// The page moves on at once, and marks are saved behind it. The lists show only what the server has confirmed.

import { $, Refusal, ask, badge, button, changeSettings, element, readNumber, say, settings, typed } from "./common.js";
import { decide } from "./decide.js";
import { awaits, listAnswers, listClassWide, listComments, listQuestions, rowsOf } from "./lists.js";
import { offerShare } from "./options.js";
import { busy, draftOf, inTurn, sendMark, sending, setDraft, showStatus, unsaved } from "./saving.js";

const DOUBLE_PRESS = 300; // milliseconds

let questions = [];
let sheet = null; // the open question: what `answers` gave, its id, and the panes fetched so far
let pane = ""; // what the page shows: marking, decisions or student
let rows = [];
let row = null; // the answers that the form is about
let stamp = ""; // of the marks and results that the page shows
let turn = 0; // of the latest navigation: a slower answer to an earlier one is dropped
let submitted = -Infinity; // when the form last was, if nothing else was done since
const refusals = [];

const form = () => ({ points: $("points").value.trim(), comment: $("comment").value.trim() });
const inShare = () => questions.filter(({ id }) => !settings.questions.length || settings.questions.includes(id));
const listsAll = () => settings.questions.length > 0 || questions.length <= 12 || !questions.some(question => question.total);
const listed = () => questions.filter(q => q.id === sheet?.id || ((settings.every || listsAll() || q.total) && inShare().includes(q)));

function asSaved({ status, points, comment }) {
  return { points: ["review", "error", "skipped"].includes(status) ? "" : typed(points), comment };
}

const same = (a, b) => a.comment === b.comment && (a.points === b.points || readNumber(a.points) === readNumber(b.points));

function complain(text) {
  $("trouble").textContent = text;
  $("trouble").hidden = !text;
}

function showProgress(progress) {
  const several = new Set(progress.questions.map(question => question.exercise)).size > 1;
  questions = progress.questions.map(q => ({ ...q, label: several ? `${q.exercise} · ${q.title}` : q.title }));
  const sum = field => inShare().reduce((count, question) => count + question[field], 0);
  $("remaining").textContent = sum("left") ? say("page.left", { count: sum("left") }) : say("page.none-left");
  $("progress").style.width = `${100 * (1 - sum("left") / (sum("total") || 1))}%`;
  const share = [settings.section, settings.questions.length && say("page.question-count", { count: settings.questions.length })].filter(Boolean);
  Object.assign($("narrowed"), { hidden: !share.length, textContent: say("page.narrowed", { share: share.join(", ") }) });
  Object.assign($("undecided"), { hidden: !progress.undecided, textContent: progress.undecided });
  $("every-label").hidden = listsAll();
  complain(progress.behind.length ? [say("page.behind"), ...progress.behind].join("\n") : "");
  listQuestions(listed(), sheet?.id, goTo);
}

// Navigation. The address says where the page is, so that reloading, Back and links from other pages work.

function navigate(place, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", `#${place}`);
  return route();
}

const goTo = (question, submission) => navigate(new URLSearchParams(submission ? { question, submission } : { question }));

function route() {
  const place = new URLSearchParams(location.hash.slice(1));
  if (place.get("grouping")) changeSettings({ grouping: place.get("grouping") });
  if (place.has("student")) return openPane("student", { handle: place.get("student") });
  if (place.has("decisions") || !questions.length) return openPane("decisions");
  const named = questions.find(question => question.id === place.get("question"));
  return openQuestion((named ?? inShare().find(question => question.left) ?? listed()[0] ?? questions[0]).id, place.get("submission"));
}

function leave(view) {
  row = null;
  submitted = -Infinity;
  pane = document.body.className = view;
  $("to-marking").ariaCurrent = view === "marking";
  $("to-decisions").ariaCurrent = view === "decisions";
  $("marking").inert = true;
  $("panes").replaceChildren();
  return ++turn;
}

async function openPane(path, query) {
  const mine = leave(path);
  sheet = null;
  const html = await inTurn(() => ask(path, query));
  if (mine === turn) $("panes").innerHTML = html;
}

async function fetchSheet(criterion) {
  const answers = await ask("answers", { criterion });
  for (const answer of answers.cases) {
    // The page was reloaded while this draft was being saved.
    const draft = draftOf(criterion, answer.id);
    if (draft && draft.seen !== answer.version && !answer.awaits && !sending(criterion, answer.id) && same(draft, asSaved(answer))) setDraft(criterion, [answer]);
  }
  return { id: criterion, ...answers, panes: new Map(), separate: sheet?.id === criterion ? sheet.separate : new Set() };
}

// Opens a question at a submission's id or code, or else at what awaits a mark, or else at the same student.
async function openQuestion(criterion, wanted) {
  const [previous, mine] = [row?.[0].id, leave("marking")];
  sheet = null;
  await inTurn(async () => {
    const fetched = await fetchSheet(criterion);
    if (mine !== turn) return;
    if (wanted && settings.section && !fetched.cases.some(({ id, alias }) => [id, alias].includes(wanted))) {
      changeSettings({ section: "" });
      return void refresh().then(() => openQuestion(criterion, wanted));
    }
    useSheet(fetched);
    show(rowOf(wanted) ?? rows.find(each => awaits(sheet, each[0])) ?? rowOf(previous) ?? rows[0]);
  });
}

function useSheet(fetched) {
  sheet = fetched;
  stamp = sheet.stamp;
  rows = rowsOf(sheet);
  $("grouping").value = settings.grouping;
  listQuestions(listed(), sheet.id, goTo);
  $("questions").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
}

const rowOf = wanted => rows.find(each => each.some(({ id, alias }) => [id, alias].includes(wanted)));

// Catches up with another tab, an editor, a regrade or a decision, and leaves what is being typed alone.
function refresh(own = false) {
  return inTurn(async () => {
    const progress = await ask("progress");
    showProgress(progress);
    if (progress.stamp === stamp) return;
    stamp = progress.stamp;
    if (!own) showStatus("");
    $("undo").hidden = true;
    if (!sheet) return void (pane === "marking" ? $("marking").inert && route() : reloadPane());
    const fetched = await fetchSheet(sheet.id);
    if (fetched.id !== sheet?.id) return;
    const before = row?.[0];
    useSheet(fetched);
    const now = rowOf(before?.id) ?? rows[0];
    show(now, { focus: false, changed: !own && now?.some(answer => answer.id === before?.id && answer.version !== before.version) });
  });
}

async function reloadPane() {
  const [mine, handle] = [turn, new URLSearchParams(location.hash.slice(1)).get("student")];
  const html = await inTurn(() => ask(pane, { handle }));
  if (mine !== turn) return;
  const top = $("panes").scrollTop;
  $("panes").innerHTML = html;
  $("panes").scrollTop = top;
}

// One answer.

function panesOf({ id }) {
  const { id: criterion, panes } = sheet;
  if (!panes.has(id)) panes.set(id, ask("case", { criterion, id }).catch(error => (panes.delete(id), Promise.reject(error))));
  return panes.get(id);
}

function fill({ points, comment }, focus) {
  if (form().points !== points) $("points").value = points;
  if (form().comment !== comment) $("comment").value = comment;
  if (focus && !matchMedia("(pointer: coarse)").matches) { // a phone's keyboard would cover the work
    $("points").focus();
    $("points").select();
  }
}

function separate() {
  sheet.separate.add(row[0].alike);
  regroup();
}

function showHeading(changed) {
  const [first] = row;
  $("who").replaceChildren(...row.slice(0, 20).flatMap(({ name, alias }, index) => [index ? " · " : "", element("a", { href: `#student=${alias}` }, name)]));
  const source = first.source && say(`page.source.${first.source}`) + (first.status === "skipped" ? "" : ` · ${typed(first.points)}`);
  $("flags").replaceChildren(...[
    row.length > 1 && badge("review", say("page.identical", { count: row.length })),
    row.length > 1 && button("link", say("page.separate"), separate),
    source && badge("missing", source),
    first.signed && element("span", { className: "soft" }, first.signed),
    first.recheck && badge("partial", say("page.recheck")),
    changed && badge("partial", say("page.changed")),
    sheet.hidden && badge("missing", say("page.hidden")),
  ].filter(Boolean));
  Object.assign($("report"), { hidden: $("blind").checked, href: `class/reports/${encodeURIComponent(first.id)}.html` });
  $("previous").disabled = row === rows[0];
  $("next").disabled = row === rows.at(-1);
}

// What depends on the draft and on the saves under way.
function showForm() {
  const draft = draftOf(sheet.id, row[0].id);
  const waiting = sending(sheet.id, row[0].id);
  $("discard").hidden = !draft || waiting;
  $("unmark").hidden = row[0].source !== "own" || !!draft || waiting;
  $("marking").classList.toggle("draft", unsaved().includes(draft));
  listComments(sheet, $("comment").value, reuse);
}

async function show(next, { focus = true, changed = false } = {}) {
  const stays = next && row?.[0].id === next[0].id && !focus;
  const mine = stays ? ++turn : leave("marking");
  const question = questions.find(({ id }) => id === sheet.id);
  row = next;
  $("question").textContent = question.label;
  $("drop").textContent = say(question.dropped ? "page.restore" : "page.drop");
  listAnswers(sheet, rows, row, show);
  if (!row) return [$("who"), $("flags")].forEach(part => part.replaceChildren());
  const [first] = row;
  const place = new URLSearchParams({ question: sheet.id, submission: first.alias });
  history.replaceState(null, "", `#${place}`);
  $("to-marking").href = `#${place}`;
  $("out-of").textContent = typed(sheet.outOf);
  $("marking").inert = false;
  if (!stays) hint("");
  showHeading(changed);
  fill(draftOf(sheet.id, first.id) ?? asSaved(first), focus || (changed && document.activeElement === $("points") && !draftOf(sheet.id, first.id)));
  showForm();
  const html = await panesOf(first);
  if (mine !== turn) return;
  if (!stays || html !== $("panes").shown || !$("panes").firstChild) {
    $("panes").innerHTML = $("panes").shown = html;
    const [work, line] = [".work", ".work details[open] .marked"].map(selector => $("panes").querySelector(selector));
    if (line) work.scrollTop = line.offsetTop - work.clientHeight / 2;
  }
  listClassWide(sheet, first);
  const following = rows[rows.indexOf(next) + 1];
  if (following) panesOf(following[0]).catch(() => {});
}

function regroup() {
  const id = row?.[0].id;
  rows = rowsOf(sheet);
  show(rowOf(id) ?? rows[0]);
}

function step(by, across) {
  if (!sheet) return;
  const [list, current] = across ? [listed(), listed().find(({ id }) => id === sheet.id)] : [rows, row];
  const next = list[list.indexOf(current) + by];
  if (next) across ? goTo(next.id) : show(next);
}

// The form.

function hint(text) {
  $("hint").textContent = text;
  $("points").ariaInvalid = !!text;
}

function keepDraft() {
  if (!row) return;
  const had = !!draftOf(sheet.id, row[0].id);
  const untouched = same(form(), asSaved(row[0])) && !sending(sheet.id, row[0].id);
  submitted = -Infinity;
  $("undo").hidden = true;
  hint("");
  setDraft(sheet.id, row, untouched ? null : form());
  showForm();
  if (had === untouched) listAnswers(sheet, rows, row, show);
}

// Words of one's own are kept, unless they were only typed to find this comment.
function reuse({ points, comment }) {
  const own = form().comment;
  const replaceable = comment.toLowerCase().includes(own.toLowerCase()) || sheet.comments.some(known => known.comment === own);
  fill({ points: typed(points), comment: replaceable ? comment : own.includes(comment) ? own : `${own}\n${comment}` }, true);
  keepDraft();
}

function send(criterion, answers, entry, undoable = true) {
  const [{ source, recheck }, previous] = [answers[0], asSaved(answers[0])];
  const overlaps = sending(criterion, answers[0].id);
  $("undo").hidden = true;
  sendMark(criterion, answers, entry, reply => {
    const current = sheet?.id === criterion ? sheet.cases : [];
    for (const answer of [...answers, ...current]) Object.assign(answer, reply.states[answer.id]);
    showProgress(reply);
    if (reply.before === stamp) stamp = reply.stamp;
    else refresh(true);
    if (undoable && !entry.keep && !recheck && !overlaps && !busy() && !unsaved().length) {
      $("undo").hidden = false;
      $("undo").onclick = () => {
        send(criterion, answers, source === "own" ? previous : { points: null }, false);
        goTo(criterion, answers[0].alias);
      };
    }
    if (sheet?.id !== criterion) return;
    sheet.comments = reply.comments;
    listAnswers(sheet, rows, row, show);
    if (!row) return;
    if (row[0].id in reply.states) showHeading(false);
    if (row[0].id in reply.states && !draftOf(criterion, row[0].id)) fill(asSaved(row[0]), document.activeElement === $("points"));
    showForm();
  }, error => {
    const [now] = Object.values(error.states ?? {});
    const who = say("page.about", { name: answers[0].name, question: questions.find(({ id }) => id === criterion)?.label });
    const mark = now?.source && say("page.now", { mark: [typed(now.points), now.comment, now.signed].filter(Boolean).join(" · ") });
    const text = [who, error.message, mark, !entry.keep && entry.points !== null && say("page.kept")].filter(Boolean).join("\n");
    refusals.push({ title: say(entry.keep ? "page.changed" : "page.not-saved"), text, criterion, alias: answers[0].alias });
    if (sheet) listAnswers(sheet, rows, row, show);
    if (row) showForm();
    showRefusal();
  });
}

function showRefusal() {
  $("refusal-title").textContent = refusals[0].title;
  $("reason").textContent = refusals[0].text;
  if (!$("refusal").open) $("refusal").showModal();
  $("refusal").focus(); // not its button, which an Enter meant for the next answer would press
}

// Returns to the answer. Without the server, the page can still show what was typed for the open question.
function closeRefusal() {
  $("refusal").close();
  const { criterion, alias } = refusals.shift();
  if (refusals.length) return showRefusal();
  if (sheet?.id !== criterion || !rowOf(alias)) return goTo(criterion, alias);
  show(rowOf(alias));
  refresh();
}

function submit(event) {
  event.preventDefault();
  if (!row || event.timeStamp - submitted < DOUBLE_PRESS) return;
  const [entry, awaited] = [form(), awaits(sheet, row[0])];
  if (awaited || unsaved().includes(draftOf(sheet.id, row[0].id))) {
    if (!(readNumber(entry.points) <= sheet.outOf + 1e-9)) {
      hint(say("page.range", { most: typed(sheet.outOf) }));
      return $("points").select();
    }
    setDraft(sheet.id, row, entry);
    send(sheet.id, row, entry);
  } else if (!sending(sheet.id, row[0].id)) send(sheet.id, row, { keep: true });
  moveOn(awaited);
  submitted = event.timeStamp;
}

function moveOn(awaited) {
  const at = rows.indexOf(row);
  const waiting = [...rows.slice(at + 1), ...rows.slice(0, at)].find(each => awaits(sheet, each[0]));
  if (!awaited || waiting) return show((awaited ? waiting : rows[at + 1] ?? waiting) ?? row);
  const others = inShare().filter(question => question.left && question.id !== sheet.id);
  const next = others.find(question => questions.indexOf(question) > questions.findIndex(({ id }) => id === sheet.id)) ?? others[0];
  return next ? goTo(next.id) : navigate("decisions");
}

// No key but Enter in the form changes a grade.
function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  const { key, shiftKey, target } = event;
  const by = { ArrowDown: 1, ArrowUp: -1 }[key];
  const chips = [...$("reuse").querySelectorAll(".use")];
  const startsPoints = target !== $("points") || $("points").selectionStart === 0; // so that `1/2` is refused whole
  if (target.matches("#search, select")) return;
  if (key === "Enter" && target.matches("#points, #comment") && !shiftKey) event.repeat || submit(event);
  else if (key === "Escape" && row) fill(form(), true);
  else if (target === $("comment")) {
    if (by !== 1 || shiftKey || target.selectionStart < target.value.length || !chips.length) return;
    chips[0].focus();
  } else if (chips.includes(target) && key.startsWith("Arrow")) {
    (chips[chips.indexOf(target) + (by ?? (key === "ArrowRight" ? 1 : -1))] ?? $("comment")).focus();
  } else if (by && sheet) step(by, shiftKey);
  else if (key === "/" && startsPoints) $("search").focus();
  else if (!row) return;
  else if (key === "PageDown" || key === "PageUp") {
    const pane = [$("panes").querySelector(shiftKey ? ".guide" : ".work"), $("panes")].find(each => each?.scrollHeight > each?.clientHeight);
    pane?.scrollBy(0, (key === "PageDown" ? 0.8 : -0.8) * pane.clientHeight);
  } else if (key === "+" && startsPoints) {
    fill({ ...form(), points: typed(sheet.outOf) }, true);
    keepDraft();
  } else return;
  event.preventDefault();
}

const on = (id, type, listener) => $(id).addEventListener(type, listener);

on("marking", "submit", submit);
on("marking", "input", keepDraft);
on("save", "click", event => event.detail > 1 && event.preventDefault());
on("discard", "click", () => {
  setDraft(sheet.id, row);
  show(row);
});
on("unmark", "click", () => {
  send(sheet.id, row, { points: null });
  show(row);
});
on("unsaved", "click", () => {
  const drafts = unsaved();
  const { criterion, id } = drafts.find(draft => draft.criterion !== sheet?.id || !row?.some(answer => answer.id === draft.id)) ?? drafts[0];
  openQuestion(criterion, id);
});
on("drop", "click", () => {
  const { id, label, dropped } = questions.find(question => question.id === sheet.id);
  decide({ action: { kind: "DropCriterion", criterion: id, dropped: !dropped }, title: say(dropped ? "page.restore-question" : "page.drop-title", { question: label }) });
});
on("previous", "click", () => step(-1));
on("next", "click", () => step(1));
addEventListener("click", ({ target }) => {
  if (!target.closest("aside, dialog")) document.body.classList.toggle("drawer", target === $("open-queue"));
});
on("open-share", "click", () => offerShare(() => refresh(true).then(() => navigate("", true))));
on("grouping", "change", () => {
  changeSettings({ grouping: $("grouping").value });
  if (sheet) regroup();
});
on("every", "change", () => {
  changeSettings({ every: $("every").checked });
  listQuestions(listed(), sheet?.id, goTo);
});
on("back", "click", closeRefusal);
// At once: the `close` event comes a frame later, and a key pressed until then would go to the wrong answer.
on("refusal", "keydown", event => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  event.stopPropagation();
  closeRefusal();
});
on("refusal", "close", () => refusals.length && !$("refusal").open && closeRefusal());
addEventListener("decided", () => refresh(true).then(() => row && fill(form(), true)));
addEventListener("keydown", press);
addEventListener("popstate", route);
addEventListener("unhandledrejection", event => {
  complain(event.reason.message);
  if (event.reason instanceof Refusal) event.preventDefault();
});

async function start() {
  const progress = await ask("progress");
  showProgress(progress);
  stamp = progress.stamp;
  for (const { id } of questions) if (unsaved().some(draft => draft.criterion === id)) await fetchSheet(id);
  if (!location.hash && progress.undecided && !inShare().some(question => question.left)) history.replaceState(null, "", "#decisions");
  route();
}

// While marks.yaml has an error, the page shows it and keeps trying.
const poll = () => busy() || document.hidden || (pane ? refresh() : start());
$("every").checked = settings.every;
showStatus();
start();
setInterval(poll, 3000);
addEventListener("focus", () => pane && poll());
