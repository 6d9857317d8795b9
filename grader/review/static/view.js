// Moves between questions, answers and panes, and keeps what the page shows in step with the server.

import { $, ask, badge, button, changeSettings, element, say, settings, typed } from "./common.js";
import { allowSubmit, asSaved, fill, hint, same, showForm } from "./form.js";
import { awaits, listAnswers, listClassWide, listQuestions, rowsOf } from "./lists.js";
import { busy, draftOf, inTurn, sending, setDraft, showStatus, unsaved } from "./saving.js";

export let questions = [];
export let sheet = null; // the open question: what `answers` gave, its id, and the panes fetched so far
export let pane = ""; // what the page shows: marking, decisions or student
export let rows = [];
export let row = null; // the answers that the form is about
let stamp = ""; // of the marks and results that the page shows
let turn = 0; // of the latest navigation: a slower answer to an earlier one is dropped

export const inShare = () => questions.filter(({ id }) => !settings.questions.length || settings.questions.includes(id));
const listsAll = () => settings.questions.length > 0 || questions.length <= 12 || !questions.some(question => question.total);
export const listed = () => questions.filter(q => q.id === sheet?.id || ((settings.every || listsAll() || q.total) && inShare().includes(q)));

export function complain(text) {
  $("trouble").textContent = text;
  $("trouble").hidden = !text;
}

export function showProgress(progress) {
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

export function navigate(place, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", `#${place}`);
  return route();
}

export const goTo = (question, submission) => navigate(new URLSearchParams(submission ? { question, submission } : { question }));

export function route() {
  const place = new URLSearchParams(location.hash.slice(1));
  if (place.get("grouping")) changeSettings({ grouping: place.get("grouping") });
  if (place.has("student")) return openPane("student", { handle: place.get("student") });
  if (place.has("decisions") || !questions.length) return openPane("decisions");
  const named = questions.find(question => question.id === place.get("question"));
  return openQuestion((named ?? inShare().find(question => question.left) ?? listed()[0] ?? questions[0]).id, place.get("submission"));
}

function leave(view) {
  row = null;
  allowSubmit();
  pane = document.body.className = view;
  $("to-marking").ariaCurrent = view === "marking";
  $("to-decisions").ariaCurrent = view === "decisions";
  $("marking").inert = true;
  $("panes").replaceChildren();
  return ++turn;
}

// Until the next question has come, the list and the heading are those of the last one, and take no click.
function setSheet(next) {
  sheet = next;
  $("answers").inert = $("about").inert = !next;
}

async function openPane(path, query) {
  const mine = leave(path);
  setSheet(null);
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
export async function openQuestion(criterion, wanted) {
  const [previous, mine] = [row?.[0].id, leave("marking")];
  setSheet(null);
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
  setSheet(fetched);
  stamp = sheet.stamp;
  rows = rowsOf(sheet);
  $("grouping").value = settings.grouping;
  listQuestions(listed(), sheet.id, goTo);
  $("questions").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
}

export const rowOf = wanted => rows.find(each => each.some(({ id, alias }) => [id, alias].includes(wanted)));

// Catches up with another tab, an editor, a regrade or a decision, and leaves what is being typed alone.
export function refresh(own = false) {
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

// If something else changed before this save, the page has to catch up with that too.
export function followOwnSave(reply) {
  if (reply.before === stamp) stamp = reply.stamp;
  else refresh(true);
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

function separate() {
  sheet.separate.add(row[0].alike);
  regroup();
}

export function showHeading(changed) {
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

export async function show(next, { focus = true, changed = false } = {}) {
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

export function regroup() {
  const id = row?.[0].id;
  rows = rowsOf(sheet);
  show(rowOf(id) ?? rows[0]);
}

export function step(by, across) {
  if (!sheet) return;
  const [list, current] = across ? [listed(), listed().find(({ id }) => id === sheet.id)] : [rows, row];
  const next = list[list.indexOf(current) + by];
  if (next) across ? goTo(next.id) : show(next);
}

export async function start() {
  const progress = await ask("progress");
  showProgress(progress);
  stamp = progress.stamp;
  for (const { id } of questions) if (unsaved().some(draft => draft.criterion === id)) await fetchSheet(id);
  if (!location.hash && progress.undecided && !inShare().some(question => question.left)) history.replaceState(null, "", "#decisions");
  route();
}

// While marks.yaml has an error, the page shows it and keeps trying.
export const poll = () => busy() || document.hidden || (pane ? refresh() : start());
