// The dialog of every decision but a single mark. It shows whose grades would move, and waits to be told.

import { $, ask, element, say, typed } from "./common.js";
import { inTurn, showStatus } from "./saving.js";

const RULES = ["SetCredit", "MarkGroup", "DropCriterion"];
const dialog = $("decision");
let asked = null; // the argument of `decide`
let shown = null; // the action that the preview is of, and its version
let turn = 0;

// `action` goes to the server with what is typed: a share if there is a `percent`, a mark if there is an `outOf`.
export function decide(request) {
  const { action, title, percent, points, comment = "", outOf } = asked = request;
  const makes = percent !== undefined || (action.kind === "MarkGroup" ? outOf !== undefined : action.dropped);
  $("decision-title").textContent = title;
  $("decision-why").textContent = RULES.includes(action.kind) && makes ? say("page.rule-why") : "";
  $("percent-field").hidden = percent === undefined;
  $("mark-fields").hidden = outOf === undefined;
  $("percent").value = percent === undefined ? "" : typed(Math.round(percent * 100) / 100);
  $("decision-points").value = points === undefined ? "" : typed(points);
  $("decision-comment").value = comment;
  $("decision-out-of").textContent = typed(outOf ?? 0);
  $("preview").replaceChildren();
  dialog.showModal();
  // Never a button: a key meant for the page must not make the decision.
  const first = percent !== undefined ? $("percent") : outOf !== undefined ? $("decision-points") : $("decision-title");
  first.focus();
  first.select?.();
  preview();
}

export function markGroup(sheet, name) {
  const { title, mark } = sheet.groups[name];
  decide({ action: { kind: "MarkGroup", group: name }, title: say("page.group-title", { title }), outOf: sheet.outOf, ...mark });
}

function typedAction() {
  const action = { ...asked.action };
  if (asked.percent !== undefined) action.credit = `${$("percent").value.replace("%", "").trim()} %`;
  if (asked.outOf !== undefined) Object.assign(action, { points: $("decision-points").value.trim(), comment: $("decision-comment").value });
  const choices = [...$("preview").querySelectorAll("input:checked")];
  if (action.kind === "MergeFile") action.take_theirs = Object.fromEntries(choices.map(radio => [radio.name, radio.value === "theirs"]));
  return action;
}

const notice = (tone, text) => element("p", { className: `notice ${tone}` }, text);

async function preview(warning) {
  const [action, mine] = [typedAction(), ++turn];
  shown = null;
  $("apply").disabled = true;
  if (action.points === "" || action.credit === " %") return $("preview").replaceChildren(element("p", { className: "soft" }, say("page.type-to-see")));
  try {
    const reply = await inTurn(() => mine === turn && ask("preview", {}, { action }));
    if (mine !== turn) return;
    const focused = $("preview").querySelector("input:focus");
    $("preview").innerHTML = reply.html;
    if (focused) $("preview").querySelector(`[name="${focused.name}"]:checked`)?.focus();
    if (warning) $("preview").prepend(notice("partial", warning));
    shown = { action, version: reply.version };
    $("apply").disabled = false;
  } catch (error) {
    if (mine === turn) $("preview").replaceChildren(notice("fail", error.message));
  }
}

async function apply(event) {
  event.preventDefault();
  if (!shown) return;
  const agreed = shown;
  shown = null;
  $("apply").disabled = true;
  try {
    await inTurn(() => ask("decide", {}, agreed));
  } catch (error) {
    return preview(error.outdated ? say("page.preview-outdated") : `${say("page.not-saved")}. ${error.message}`);
  }
  showStatus(say("page.saved"));
  dialog.close();
  dispatchEvent(new Event("decided"));
}

async function mergeFile() {
  const [file] = $("merge-file").files;
  if (!file) return;
  const address = await new Promise(resolve => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(file));
  $("merge-file").value = "";
  decide({ action: { kind: "MergeFile", name: file.name, data: address.split(",")[1] ?? "" }, title: say("page.merge-title") });
}

dialog.addEventListener("input", () => preview());
dialog.addEventListener("submit", apply);
dialog.addEventListener("keydown", event => event.key === "Enter" && event.repeat && event.preventDefault());
$("apply").addEventListener("click", event => event.detail > 1 && event.preventDefault()); // the click that opened the dialog
$("cancel").addEventListener("click", () => dialog.close());
$("free").addEventListener("click", () => {
  $("percent").value = "100";
  preview();
});
$("merge-file").addEventListener("change", mergeFile);
$("panes").addEventListener("click", ({ target }) => {
  if (target.dataset.decide) decide(JSON.parse(target.dataset.decide));
  if (target.id === "merge") $("merge-file").click();
});
