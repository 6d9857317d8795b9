// The controls round the marking: the search box, one's share of the queue, names and language.

import { $, ask, changeSettings, cookie, element, say, setCookie, settings } from "./common.js";
import { inTurn } from "./saving.js";

let people = null; // a promise, fetched again each time the box is entered

async function find() {
  const text = $("search").value;
  const found = search(await (people ??= inTurn(() => ask("people"))), person => person.terms, text);
  if (text !== $("search").value) return;
  $("found").hidden = !text.trim();
  $("found").replaceChildren(...found.slice(0, 12).map((person, index) => element(
    "a", { className: "row", href: `#student=${person.handle}`, role: "option", tabIndex: -1, ariaSelected: !index },
    element("span", {}, person.name), element("small", { className: "soft points" }, person.detail),
  )));
  if (!found.length) $("found").append(element("p", { className: "row soft" }, say("page.nobody")));
}

function closeSearch() {
  $("search").value = "";
  $("found").hidden = true;
  people = null;
}

async function pressInSearch(event) {
  const options = [...$("found").querySelectorAll("a")];
  const at = options.findIndex(option => option.ariaSelected === "true");
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (by && options[at + by]) options.forEach((option, index) => (option.ariaSelected = index === at + by));
  if (by) event.preventDefault();
  if (event.key === "Escape") $("search").blur();
  if (event.key !== "Enter" || !$("search").value.trim()) return;
  if (at <= 0) await find(); // the list may not have caught up with the keys
  $("found").querySelector("[aria-selected=true]")?.click();
}

$("search").addEventListener("input", find);
$("search").addEventListener("keydown", pressInSearch);
$("search").addEventListener("blur", closeSearch);
$("found").addEventListener("mousedown", event => event.preventDefault()); // or the box would close before the click
$("found").addEventListener("click", () => $("search").blur());

const boxesIn = part => [...part.querySelectorAll("label > input:not([value=''])")];

// An exercise's box stands for those of its questions.
function sumUpExercises() {
  for (const exercise of $("chosen-questions").querySelectorAll("details")) {
    const ticks = boxesIn(exercise).map(box => box.checked);
    const all = ticks.every(Boolean);
    Object.assign(exercise.querySelector("input"), { checked: all, indeterminate: !all && ticks.some(Boolean) });
  }
}

$("chosen-questions").addEventListener("change", ({ target }) => {
  if (!target.value) for (const box of boxesIn(target.closest("details"))) box.checked = target.checked;
  sumUpExercises();
});

// `changed` is called once the queue has been narrowed or widened.
export function offerShare(changed) {
  for (const box of boxesIn($("chosen-questions"))) box.checked = settings.questions.includes(box.value);
  sumUpExercises();
  $("marker").value = cookie("marker");
  $("section").value = settings.section;
  const apply = share => {
    setCookie("marker", $("marker").value.trim());
    changeSettings(share);
    $("share").close();
    changed();
  };
  $("share").onsubmit = event => {
    event.preventDefault();
    apply({ section: $("section").value, questions: boxesIn($("chosen-questions")).filter(box => box.checked).map(box => box.value) });
  };
  $("share-all").onclick = () => apply({ section: "", questions: [] });
  $("share").showModal();
}

// The server words the page and hides the names, so these two load it again. Drafts outlast that.
function reloadWith(name, value, path) {
  setCookie(name, value, path);
  inTurn(() => {
    addEventListener("beforeunload", event => event.stopImmediatePropagation(), { capture: true });
    location.reload();
  });
}

$("blind").addEventListener("change", () => reloadWith("blind", $("blind").checked ? "1" : ""));
$("language").addEventListener("click", () => reloadWith("lang", $("language").lang, location.pathname));
addEventListener("focus", () => $("blind").checked !== (cookie("blind") === "1") && reloadWith("blind", cookie("blind")));
