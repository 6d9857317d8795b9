"""A self-check as a pytest session, with a test per criterion."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from grader.checks import load_course
from grader.checks.answer.variants import with_chosen_variant
from grader.cli.shell import system_language
from grader.grading.self_check import SelfChecker
from grader.intake.own import read_own
from grader.model.errors import UserError
from grader.model.messages import Translator
from grader.model.results import Results
from grader.model.verdicts import Status
from grader.reports.feedback import evidence, grade_line
from grader.reports.python_errors import explained
from grader.reports.terminal import harmless
from grader.reports.visible import for_students


class Checker:
    def __init__(self, config: pytest.Config) -> None:
        self._name = config.getoption("grader")
        lang = config.getoption("grader_lang") or system_language()
        here = config.invocation_params.dir
        paths = [here / path for path in config.getoption("file_or_dir")] or [here]
        course = config.getoption("grader_course")
        ours = [(here / path).resolve() for path in (course, config.getoption("xmlpath", None)) if path]
        try:
            self._course = load_course(ours[0] if course else None)
            self._assignment = self._course.assignment(self._name)
            self._course.require_libraries(self._assignment.exercises)
            variant = config.getoption("grader_variant")
            self._work = with_chosen_variant(self._course, self._name, read_own(paths, ours), variant)
        except UserError as error:
            raise pytest.UsageError(*(harmless(Translator(lang)(each)) for each in error.messages)) from None
        self.t = Translator(lang, self._course.templates)

    @cached_property
    def results(self) -> Results:
        """Graded when the first test asks, so that `--collect-only` runs nothing."""
        with SelfChecker(self._course) as checker:
            return explained(for_students(checker.check(self._name, self._work).results))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        """pytest must collect no file: it would import the student's scripts, outside the sandbox."""
        session.perform_collect([])
        return True

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Iterator[None]:
        """Adds a test for each criterion, before `-k` and similar options filter them."""
        for id in self._assignment.exercises:
            exercise = _ExerciseCollector.from_parent(session, name=id, nodeid=id)
            exercise.keys, exercise.checker = [*self._course.exercises[id].criteria], self
            items.extend(session.genitems(exercise))
        yield

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if "results" in vars(self):
            (submission,) = self.results.submissions
            lines = [*map(self.t, submission.notes), grade_line(submission, self.t)]
            for line in lines + [self.t.say("check.unconfined")] * self.results.unconfined:
                terminalreporter.write_line(harmless(line))


class _ExerciseCollector(pytest.Collector):
    keys: list[str]
    checker: Checker

    def collect(self) -> Iterator[pytest.Item]:
        for key in self.keys:
            item = _CriterionItem.from_parent(self, name=key)
            item.exercise, item.checker = self.name, self.checker
            yield item


class _CriterionItem(pytest.Item):
    exercise: str
    checker: Checker

    def setup(self) -> None:
        """Grades. A fault of the grader's is raised here, where pytest counts it as an error rather than a
        failure.
        """
        (submission,) = self.checker.results.submissions
        criterion = next(each for each in submission.criteria if each.id == f"{self.exercise}.{self.name}")
        self._status, self._text = criterion.status, evidence(criterion, submission, self.checker.t)
        if criterion.status == Status.ERROR:
            pytest.fail(self._text, pytrace=False)

    def runtest(self) -> None:
        if self._status in (Status.REVIEW, Status.SKIPPED):
            reason = f"{self.checker.t.say(f'status.{self._status}')}. {self._text}"
            raise pytest.skip.Exception(reason, _use_item_location=True)
        if self._status != Status.PASS:
            pytest.fail(self._text, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path / self.exercise, 0, f"{self.exercise} {self.name}"
