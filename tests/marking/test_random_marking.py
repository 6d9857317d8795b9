"""Seeded random clicks, keys and reloads in two tabs, checked against marks.yaml after every step.

`MARKING_SEEDS=20 pytest -m slow tests/marking/test_random_marking.py` runs more of them.
"""

import os
import random
import re
import time
from dataclasses import dataclass, field

import pytest

from tests.marking.browsing import marks_in, served, settle

STEPS = 80
STRAY = ["a", "A", "Shift+Delete", "Delete", "ArrowUp", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowUp", "+"]
SHOWN = """() => {
  const $ = id => document.getElementById(id);
  return {
    question: new URLSearchParams(location.hash.slice(1)).get("question"),
    names: [...$("who").children].map(link => link.textContent),
    form: [$("points").value.trim(), $("comment").value.trim()],
    outOf: Number($("out-of").textContent),
    status: $("saved").textContent,
    unsaved: $("unsaved").hidden ? 0 : parseInt($("unsaved").textContent),
    refused: $("refusal").open,
    removable: !$("unmark").hidden,
  };
}"""


@dataclass
class Typed:
    form: list[str]
    over: list[str]  # what the form showed before
    warned: bool = False  # that it has changed since


@dataclass
class Tab:
    name: str
    page: object
    typed: dict = field(default_factory=dict)  # and not saved, by submission and criterion
    submitted: float = 0

    def look(self):
        settle(self.page)
        shown = self.page.evaluate(SHOWN)
        ids = ("_".join(re.findall(r"(\w+)@", name)) for name in shown["names"])
        return shown | {"keys": [(id, shown["question"]) for id in ids if shown["question"]]}


def as_mark(form, out_of):
    points = float(form[0].replace(",", ".")) if re.fullmatch(r"\d+([.,]\d*)?", form[0]) else None
    return (points, form[1]) if points is not None and points <= out_of else None


def type_something(tab, before, rng):
    """Whatever is in the form afterwards must stay there until it is saved or discarded."""
    page = tab.page
    match rng.choice(["points", "points", "comment", "stray"]):
        case "points":
            page.fill("#points", rng.choice(["0", "1", "1,5", "2", "9", "abc"]))
        case "comment":
            page.fill("#comment", rng.choice(["Why?", "See #2: no", "Très bien"]))
        case "stray":
            page.focus("#points")
            page.keyboard.press(rng.choice(STRAY))
            assert (after := tab.look())["keys"] != before["keys"] or after["form"][1] == before["form"][1]
    after = tab.look()
    for key in before["keys"] if after["keys"] == before["keys"] and after["form"] != before["form"] else ():
        tab.typed.setdefault(key, Typed([], before["form"])).form = after["form"]
        if after["unsaved"] < before["unsaved"]:  # typed back to what is saved
            del tab.typed[key]


def save(tab, before, disk, rng):
    """Gives what the file must then hold."""
    time.sleep(max(0, tab.submitted + 0.35 - time.monotonic()))  # a quicker second press counts for nothing
    rng.choice([lambda: tab.page.press("#comment", "Enter"), lambda: tab.page.dblclick("#save")])()
    tab.submitted = time.monotonic()
    keys, mark = before["keys"], as_mark(before["form"], before["outOf"])
    if tab.look()["refused"]:
        tab.page.keyboard.press("Escape")
        for key in tab.typed.keys() & keys:
            tab.typed[key].warned = True
        return disk
    if mark is None:
        return disk
    if keys[0] not in tab.typed:
        assert all(disk.get(key, mark) == mark for key in keys), "an outdated mark was passed in silence"
        return disk
    for key in keys:
        typed = tab.typed.pop(key)
        seen = as_mark(typed.over, before["outOf"])
        assert typed.warned or disk.get(key, seen) == seen, "a mark was overwritten unseen"
    return disk | dict.fromkeys(keys, mark)


def step(tab, disk, rng):
    page, before = tab.page, tab.look()
    if not before["keys"]:  # everything is marked, and the page has gone on to the decisions
        page.click("#to-marking")
        return disk
    act = rng.choices(
        ["type", "save", "row", "question", "reload", "focus", "remove"], [9, 7, 2, 1, 1, 1, 2]
    )[0]
    print(tab.name, act, before["keys"], before["form"])  # the trail, shown on a failure
    if act == "type":
        type_something(tab, before, rng)
    elif act == "save":
        return save(tab, before, disk, rng)
    elif act in ("row", "question"):
        rows = page.locator("#answers .row" if act == "row" else "#questions .row")
        rows.nth(rng.randrange(min(3, rows.count()))).click()
    elif act == "reload":
        page.reload()
        page.wait_for_selector("#panes section")
    elif act == "focus":
        page.evaluate("dispatchEvent(new Event('focus'))")
    elif before["keys"][0] in tab.typed:
        page.click("#discard")
        tab.typed = {key: typed for key, typed in tab.typed.items() if key not in before["keys"]}
    elif before["removable"]:
        page.click("#unmark")
        if not tab.look()["refused"]:
            assert {disk[key] for key in before["keys"]} == {as_mark(before["form"], before["outOf"])}
            return {key: mark for key, mark in disk.items() if key not in before["keys"]}
        page.keyboard.press("Escape")
    return disk


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("MARKING_SEEDS", "1"))))
def test_only_an_explicit_act_changes_the_file_and_nothing_typed_is_lost(klass, tab, seed):
    rng, disk, saves = random.Random(seed), {}, 0
    with served(klass.out) as server:
        tabs = [Tab(name, tab(server)) for name in "AB"]
        for number in range(STEPS):
            tabs = tabs[::-1] if rng.random() < 0.25 else tabs
            current = tabs[0]
            disk, old = step(current, disk, rng), disk
            saves += disk != old
            shown = current.look()
            assert marks_in(klass.marks) == disk, number
            if shown["unsaved"] < len(
                current.typed
            ):  # only what the other tab has saved to the letter may go
                current.typed = {k: t for k, t in current.typed.items() if disk.get(k) != as_mark(t.form, 99)}
            assert shown["unsaved"] == len(current.typed), number
            assert shown["status"] != "Saved" or not current.typed, number
            for key in current.typed.keys() & shown["keys"]:
                assert shown["form"] == current.typed[key].form, number
    assert saves > 2
