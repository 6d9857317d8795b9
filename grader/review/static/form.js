// The form that takes a mark.
//
// The page moves on at once, and marks are saved behind it. The lists show only what the server has confirmed.

import { $, readNumber, say, typed } from "./common.js";
import { awaits, listAnswers, listComments } from "./lists.js";
import { busy, draftOf, sendMark, sending, setDraft, unsaved } from "./saving.js";
import { followOwnSave, goTo, inShare, navigate, questions, refresh, row, rowOf, rows, sheet, show, showHeading, showProgress } from "./view.js";

const DOUBLE_PRESS = 300; // milliseconds

let submitted = -Infinity; // when the form last was, if nothing else was done since
export const refusals = [];

export const form = () => ({ points: $("points").value.trim(), comment: $("comment").value.trim() });

export function asSaved({ status, points, comment }) {
  return { points: ["review", "error", "skipped"].includes(status) ? "" : typed(points), comment };
}

export const same = (a, b) => a.comment === b.comment && (a.points === b.points || readNumber(a.points) === readNumber(b.points));

export function fill({ points, comment }, focus) {
  if (form().points !== points) $("points").value = points;
  if (form().comment !== comment) $("comment").value = comment;
  if (focus && !matchMedia("(pointer: coarse)").matches) { // a phone's keyboard would cover the work
    $("points").focus();
    $("points").select();
  }
}

// What depends on the draft and on the saves under way.
export function showForm() {
  const draft = draftOf(sheet.id, row[0].id);
  const waiting = sending(sheet.id, row[0].id);
  $("discard").hidden = !draft || waiting;
  $("unmark").hidden = row[0].source !== "own" || !!draft || waiting;
  $("marking").classList.toggle("draft", unsaved().includes(draft));
  listComments(sheet, $("comment").value, reuse);
}

export function hint(text) {
  $("hint").textContent = text;
  $("points").ariaInvalid = !!text;
}

export function allowSubmit() {
  submitted = -Infinity;
}

export function keepDraft() {
  if (!row) return;
  const had = !!draftOf(sheet.id, row[0].id);
  const untouched = same(form(), asSaved(row[0])) && !sending(sheet.id, row[0].id);
  allowSubmit();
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

export function send(criterion, answers, entry, undoable = true) {
  const [{ source, recheck }, previous] = [answers[0], asSaved(answers[0])];
  const overlaps = sending(criterion, answers[0].id);
  $("undo").hidden = true;
  sendMark(criterion, answers, entry, reply => {
    const current = sheet?.id === criterion ? sheet.cases : [];
    for (const answer of [...answers, ...current]) Object.assign(answer, reply.states[answer.id]);
    showProgress(reply);
    followOwnSave(reply);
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
export function closeRefusal() {
  $("refusal").close();
  const { criterion, alias } = refusals.shift();
  if (refusals.length) return showRefusal();
  if (sheet?.id !== criterion || !rowOf(alias)) return goTo(criterion, alias);
  show(rowOf(alias));
  refresh();
}

export function submit(event) {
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
