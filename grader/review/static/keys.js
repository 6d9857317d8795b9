// The keyboard.

import { $, typed } from "./common.js";
import { fill, form, keepDraft, submit } from "./form.js";
import { row, sheet, step } from "./view.js";

// No key but Enter in the form changes a grade.
export function press(event) {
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
