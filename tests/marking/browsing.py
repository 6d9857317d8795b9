"""Drives the marking page, as served by the real command."""

import subprocess
import sys
from contextlib import contextmanager

import yaml
from playwright.sync_api import expect

from tests.support import ROOT


@contextmanager
def served(folder, *options):
    command = [sys.executable, "-m", "grader", "review", folder, "--no-browser", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            process.url = next(line for line in process.stdout if line.startswith("http")).strip()
            yield process
        finally:
            process.terminate()
            process.communicate()


# The page then catches up only when a test gives it the focus, and `settle` can wait for its requests.
# A reply is read here, so a request that it leads to is counted before the first is taken off.
STEADY = """
window.setInterval = () => {};
window.requests = 0;
window.held = null; // a promise that every request waits for
const send = fetch;
window.fetch = async (...given) => {
  requests += 1;
  try {
    await held;
    const response = await send(...given);
    const body = await response.text();
    return Object.assign(response, { text: async () => body, json: async () => JSON.parse(body) });
  } finally {
    setTimeout(() => (requests -= 1));
  }
};
"""


def settle(page):
    page.evaluate("async () => { do await new Promise(done => setTimeout(done, 10)); while (requests) }")


def mark(page, points, comment=""):
    page.keyboard.type(points)
    if comment:
        page.keyboard.press("Tab")
        page.keyboard.type(comment)
    page.keyboard.press("Enter")


def at(page, who):
    expect(page.locator("#who")).to_contain_text(who)
    page.wait_for_selector("#panes .guide")


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def apply(page, *shown):
    """Confirms the open dialog, once it shows these texts."""
    for text in shown:
        expect(page.locator("#preview")).to_contain_text(text)
    page.click("#apply")
    expect(page.locator("#decision")).to_be_hidden()
    settle(page)


def marks_in(path):
    """What the file says, read without the grader: `(points, comment)` by submission and criterion."""
    sections = (path.exists() and yaml.safe_load(path.read_bytes())) or {}
    return {
        (id, key): (entry["points"], entry.get("comment", ""))
        for id, entries in sections.items()
        for key, entry in entries.items()
        if isinstance(entry, dict) and "points" in entry
    }
