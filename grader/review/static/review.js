// Starts the marking page, and connects its controls.

import { $, Refusal, changeSettings, say, settings } from "./common.js";
import { decide } from "./decide.js";
import { closeRefusal, fill, form, keepDraft, refusals, send, submit } from "./form.js";
import { press } from "./keys.js";
import { listQuestions } from "./lists.js";
import { offerShare } from "./options.js";
import { setDraft, showStatus, unsaved } from "./saving.js";
import { complain, goTo, listed, navigate, openQuestion, pane, poll, questions, refresh, regroup, route, row, sheet, show, start, step } from "./view.js";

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

$("every").checked = settings.every;
showStatus();
start();
setInterval(poll, 3000);
addEventListener("focus", () => pane && poll());
