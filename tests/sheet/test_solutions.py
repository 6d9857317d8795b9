"""Statements and solutions are fit to hand out."""

import math
import random
import re
from itertools import combinations

import pytest

from grader.checks.answer.arithmetic import evaluate, parse, plain_notation
from grader.checks.answer.latex import as_latex
from grader.model.exhibits import Diagram, Edge, Node
from grader.model.maths import Maths, as_line
from grader.model.messages import Text, Translator
from grader.reports.handouts import handout_page, with_solution
from grader.reports.html import environment

_LABELS = """drawings => drawings.map(svg => [...svg.querySelectorAll("text")]
    .filter(text => text.textContent)
    .map(text => [text.textContent, text.getBoundingClientRect().toJSON()]))"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.fixture(scope="module")
def solutions(course):
    exercises = [course.exercises[id] for id in course.assignment("sheet").exercises]
    return {lang: {e.id: with_solution(course, e, lang) for e in exercises} for lang in ("en", "fr")}


def page_of(course, solutions, lang, *ids):
    handouts = [solutions[lang][id] for id in ids or solutions[lang]]
    return handout_page(Text("Title", "Titre"), handouts, Translator(lang, course.templates))


def overlapping(page):
    drawings = page.locator("svg[role=img]").evaluate_all(_LABELS)
    assert drawings
    return [
        (one, other)
        for labels in drawings
        for (one, a), (other, b) in combinations(labels, 2)
        if min(a["right"], b["right"]) > max(a["left"], b["left"]) + 0.5
        and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]) + 0.5
    ]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_solutions_are_typeset_and_no_two_labels_of_a_drawing_overlap(course, solutions, page, lang):
    page.set_content(page_of(course, solutions, lang))
    assert overlapping(page) == []
    assert page.locator("math").count() > 300
    page.locator("pre, code").evaluate_all("all => all.forEach(each => each.remove())")
    text = page.locator("main").inner_text()
    assert not re.findall(r"[$\\^~Σ].{0,20}|original sheet|d’origine", text)
    if lang == "fr":
        assert set(re.findall(r"\S*\d\.\d+", text)) <= {"C4.5"}


def test_every_weight_of_a_dense_network_has_a_place_of_its_own(course, solutions, page):
    dice, networks = random.Random(0), []
    for _ in range(12):
        sizes = [dice.randint(1, 7), dice.randint(1, 9), dice.randint(1, 3)]
        nodes = [Node("w0 = -1", layer, "round") for layer, size in enumerate(sizes) for _ in range(size)]
        pairs = [
            (a, b) for a, b in combinations(range(len(nodes)), 2) if nodes[b].layer == nodes[a].layer + 1
        ]
        edges = tuple(Edge(a, b, dice.choice([1, -2, 0.5, -12.25])) for a, b in pairs)
        networks.append(Diagram(Text("", ""), tuple(nodes), edges, "right"))
    source = """{% extends "page.html" %}{% from "exhibits.html" import exhibits %}
        {% block body %}{{ exhibits(networks) }}{% endblock %}"""
    page.set_content(environment(Translator("en")).from_string(source).render(networks=networks))
    assert overlapping(page) == []
    assert page.locator("text.edge").count() == sum(len(network.edges) for network in networks)


def test_each_drawing_is_where_it_serves_and_reads_in_grey(course, solutions, page):
    def show(id):
        page.set_content(page_of(course, solutions, "en", id))

    show("ex06")
    assert page.locator("h1").inner_text().startswith("ex06")
    assert page.locator(".plot text[text-anchor=middle]").all_text_contents()[:3] == ["0", "0.2", "0.4"]
    show("ex14")
    tables = page.locator("table").all_inner_texts()
    assert len(tables) == len(set(tables))
    show("ex22")
    assert page.locator(".question:has(.plot) header code").all_inner_texts() == ["density_plot"]
    show("ex25")
    assert page.locator(".diagram").count() == 2
    show("ex34")
    first, second = re.findall(r"= (\(.*?\))\.", page.get_by_text("In the class:").first.inner_text())
    assert first == second
    marks = (
        page.locator(".legend").first.locator("path").evaluate_all("all => all.map(p => p.getAttribute('d'))")
    )
    assert len(set(marks)) == 2


def test_a_typeset_formula_means_what_was_typed():
    dice = random.Random(0)

    def formula(depth):
        if not depth:
            return dice.choice(["n", "p", "2", "3"])
        shape = dice.choice(
            ["({})+({})", "({})-({})", "({})*({})", "({})/({})", "({})^({})", "-({})", "sqrt({})"]
        )
        return shape.format(formula(depth - 1), formula(dice.randrange(depth)))

    for _ in range(300):
        typed = parse(formula(3), ("n", "p"))
        line = as_line(Maths(as_latex(typed)), "en")
        meant, read = (
            evaluate(each, {"n": 1.3, "p": 0.7}) for each in (typed, parse(plain_notation(line), ("n", "p")))
        )
        assert math.isnan(meant) or read == pytest.approx(meant), line
