// The lists beside the work: questions, answers, and comments to use again.

import { $, badge, button, element, say, settings, short } from "./common.js";
import { decide, markGroup } from "./decide.js";
import { draftOf, sending } from "./saving.js";

export const awaits = (sheet, answer) => answer.awaits && !sending(sheet.id, answer.id);

// The open question's answers as rows. A row is the answers that one mark goes to: identical ones, or just one.
export function rowsOf(sheet) {
  const rows = new Map();
  for (const answer of sheet.cases) {
    const { alike, status, points, comment, source, recheck, awaits: due } = answer;
    const draft = draftOf(sheet.id, answer.id);
    const together = settings.grouping === "identical" && !sheet.separate.has(alike);
    const key = JSON.stringify(together ? [alike, status, points, comment, source, recheck, due, draft?.points, draft?.comment] : answer.id);
    (rows.get(key) ?? rows.set(key, []).get(key)).push(answer);
  }
  const size = ([answer]) => sheet.groups[groupOf(answer)]?.size ?? 0;
  return [...rows.values()].sort((a, b) => size(b) - size(a) || (groupOf(a[0]) ?? "").localeCompare(groupOf(b[0]) ?? ""));
}

// The name of the group under which the answer is listed.
const groupOf = answer => ({ cause: answer.cause, fix: answer.fix })[settings.grouping];

function standing(sheet, answer) {
  if (sending(sheet.id, answer.id)) return badge("skipped", "…");
  const { status, points, source, recheck } = answer;
  if (recheck) return badge("partial", `${short(points)} ?`);
  if (answer.awaits) return badge("review", "?");
  if (["skipped", "review", "error"].includes(status)) return badge("skipped", "–");
  const tone = status === "fail" && points > 0 ? "partial" : status;
  return badge(tone, short(points) + (source === "own" ? " ✎" : source ? " ≡" : ""));
}

const row = (current, title, onclick, ...end) =>
  element("button", { className: "row", tabIndex: current ? 0 : -1, ariaCurrent: current, title, onclick }, element("span", {}, title), ...end);

let drawnQuestions = "";

// Drawing it again at each poll could swallow a click.
export function listQuestions(questions, current, open) {
  const shows = JSON.stringify([questions, current]);
  if (shows === drawnQuestions) return;
  drawnQuestions = shows;
  $("questions").replaceChildren(...questions.map(question => row(
    question.id === current, question.label, () => open(question.id),
    question.left ? badge("review", question.left) : question.dropped ? badge("skipped", "–") : question.total ? badge("pass", "✓") : "",
  )));
}

function heading(sheet, name) {
  if (!name) return element("p", { className: "group soft" }, say("page.others"));
  const { title, mark } = sheet.groups[name];
  return element(
    "p", { className: "group" }, element("span", { title }, title),
    button("link", mark ? say("page.group-marked", { points: mark.points }) : say("page.mark-all"), () => markGroup(sheet, name)),
  );
}

const drawn = new WeakMap(); // by row: its element, and what that shows
let drawnRows = null;

// A large class has hundreds of rows, so only those that changed are drawn again.
export function listAnswers(sheet, rows, current, open) {
  for (const each of rows) {
    const [first] = each;
    const waiting = sending(sheet.id, first.id);
    const unsaved = !!draftOf(sheet.id, first.id) && !waiting;
    const [old, shows] = [drawn.get(each), `${each === current} ${waiting} ${unsaved} ${first.version} ${first.recheck}`];
    if (old?.shows === shows) continue;
    const line = row(
      each === current, each.slice(0, 5).map(answer => answer.name).join(" · "), () => open(each),
      each.length > 1 && element("b", {}, `×${each.length}`),
      unsaved && element("i", { className: "dot", title: say("page.not-saved-yet") }), standing(sheet, first),
    );
    old?.line.replaceWith(line);
    drawn.set(each, { line, shows });
  }
  if (rows !== drawnRows) {
    const headed = rows.some(([answer]) => groupOf(answer));
    $("answers").replaceChildren(...rows.flatMap((each, index) => {
      const opens = headed && (!index || groupOf(rows[index - 1][0]) !== groupOf(each[0]));
      return opens ? [heading(sheet, groupOf(each[0])), drawn.get(each).line] : [drawn.get(each).line];
    }));
    if (!rows.length) $("answers").append(element("p", { className: "row soft" }, say("page.nobody")));
    drawnRows = rows;
  }
  drawn.get(current)?.line.scrollIntoView({ block: "nearest" });
}

// The comments that hold what is being typed, or else all of them.
export function listComments(sheet, text, use) {
  const wanted = text.trim().toLowerCase();
  const matching = sheet.comments.filter(({ comment }) => comment.toLowerCase().includes(wanted) && comment !== text);
  $("reuse").replaceChildren(...(matching.length ? matching : sheet.comments).map(known => {
    const { points, comment } = known;
    const edit = () => decide({
      action: { kind: "EditComment", criterion: sheet.id, old: [points, comment] },
      title: say("page.edit-title"), points, comment, outOf: sheet.outOf,
    });
    return element(
      "span", { className: "chip" },
      element("button", { type: "button", className: "use", title: comment, onclick: () => use(known) }, element("b", {}, short(points)), ` ${comment}`),
      element("button", { type: "button", className: "edit", title: say("page.edit-title"), ariaLabel: say("page.edit-title"), onclick: edit }, "✎"),
    );
  }));
}

// What can be decided for the whole class from this one answer.
export function listClassWide(sheet, answer) {
  const offers = answer.mistakes.map(name => {
    const { title, credit } = sheet.mistakes[name];
    const label = say(answer.mistakes.length > 1 ? "page.cost-of" : "page.cost", { mistake: title });
    return button("", label, () => decide({
      action: { kind: "SetCredit", mistake: name }, title: say("page.cost-title", { mistake: title }), percent: 100 * credit,
    }));
  });
  for (const [name, label] of [[answer.cause, answer.mistakes.length ? "page.same-mistake" : "page.same-failure"], [answer.fix, "page.same-fix"]]) {
    const group = sheet.groups[name];
    if (group?.size > 1 || group?.mark) offers.push(button("", say(label, { count: group.size }), () => markGroup(sheet, name)));
  }
  $("class-wide")?.replaceChildren(...(offers.length ? [element("h3", {}, say("page.for-the-class")), ...offers] : []));
}
