"""`check: function`: a property of the functions that the exercise publishes. See docs/authoring.md."""

from collections.abc import Mapping

from grader.checks.function.judge import judge
from grader.checks.function.plan import plan_of
from grader.checks.function.spec import Spec
from grader.checks.function.teaching import starter, worked
from grader.checks.job import Job
from grader.model.verdicts import Verdict

__all__ = ["Spec", "plan_of", "run", "starter", "worked"]


def run(job: Job, criteria: Mapping[str, Spec]) -> Mapping[str, Verdict | Exception]:
    return judge(job, criteria, plan_of, as_module=True)
