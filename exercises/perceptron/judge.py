"""Reaches the lab's behavioural verdicts. docs/watching.md tells how, on one page."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace as amended

from exercises.perceptron import absence, counts, experiments, figure, learning, stopping
from exercises.perceptron.stopping import Habit
from exercises.perceptron.study import Reach, Study
from exercises.perceptron.trainer import Trainer
from grader.watching import Finding, Job, Status, Verdict, say, scenarios, watch


def judge(job: Job) -> dict[str, Verdict]:
    if not any(scenarios.trees(job.scripts)) and not any(script.problem for script in job.scripts):
        return {"experiments": experiments.verdict(job.scripts, None)}
    data = job.exercise.data
    with watch(job, data["prompts"]) as watcher:
        bench = _Bench(Study(watcher, data["arguments"]), lambda t: stopping.how_it_stops(t, data["starts"]))
        for _ in bench.study.explore():
            verdicts = bench.verdicts()
            if all(verdict.status is Status.PASS for verdict in verdicts.values()):
                break
        verdicts = {key: absence.qualified(verdict, bench.study) for key, verdict in verdicts.items()}
        return verdicts | {"experiments": experiments.verdict(job.scripts, bench.study)}


class _Bench:
    """Puts together what each trainer and each execution shows. Each is examined once."""

    def __init__(self, study: Study, stop: Callable[[Trainer], stopping.Stop]) -> None:
        self.study = study
        self._stop = cache(stop)
        self._learns = cache(lambda trainer: learning.of_trainer(trainer, self._stop(trainer)))
        self._widens = cache(learning.with_four_inputs)
        self._counts = cache(counts.of_trainer)
        self._figures = cache(lambda index: figure.of_sighting(study, study.sightings[index], self._is_lost))

    def verdicts(self) -> dict[str, Verdict]:
        if not self.study.trainers:
            absent = counted = absence.untrained(self.study)
            if absent.mistakes and counts.counts_anything(self.study):
                counted = Verdict(Status.REVIEW, say("lab.counts.no-passes"))
            no_v1 = amended(absent, mistakes=("never-stops",) if absent.mistakes else ())
            return {"learning": absent, "errors_shown": counted, "stopping": no_v1, "figure": self._figure()}
        return {
            "learning": self._learning(),
            "errors_shown": self._errors_shown(),
            "stopping": stopping.verdict({trainer: self._stop(trainer) for trainer in self.study.trainers}),
            "figure": self._figure(),
        }

    def _version_0(self) -> list[Trainer]:
        """The trainers that never give up or, failing those, all. Code that the script uses comes first."""
        reach = self.study.trainers
        patient = [t for t in reach if self._stop(t).habit in (Habit.ENDLESS, Habit.CAPPED)] or list(reach)
        nearest = max(min(reach[trainer] for trainer in patient), Reach.TYPED)
        return [trainer for trainer in patient if reach[trainer] <= nearest]

    def _learning(self) -> Verdict:
        judged = {trainer: self._learns(trainer) for trainer in self._version_0()}
        right = [trainer for trainer, verdict in judged.items() if verdict.status is Status.PASS]
        wrong = {t: verdict for t, verdict in judged.items() if verdict.status is Status.FAIL}
        # A faulty version 1 can look like a version 0: a fault counts where no right loop does that job.
        certain = [v for t, v in wrong.items() if all(other.width != t.width for other in right)]
        if certain and (right or len(wrong) == len(judged)):
            verdict = max(certain, key=lambda v: v.mistakes != ("strict-threshold",))
            named = [id for v in certain for id in v.mistakes] if verdict.mistakes else []
            narrow = self._four_inputs(list(judged)) if named else None
            named += narrow.mistakes if narrow and narrow.status is Status.FAIL else ()
            return amended(verdict, mistakes=tuple(dict.fromkeys(named)))
        if not right:
            sure = [v for v in wrong.values() if v.mistakes and v.mistakes != ("single-pass",)]
            if not sure and all(map(learning.follows_rule, judged)):
                sure = [v for v in [self._four_inputs(list(judged))] if v.status is Status.FAIL]
            return sure[0] if sure else next(v for v in judged.values() if v.status is Status.REVIEW)
        first = next(iter(judged))
        if first in wrong or any(
            v.mistakes for t, v in wrong.items() if self._counts(t).status is Status.PASS
        ):
            verdict = wrong.get(first) or next(v for v in wrong.values() if v.mistakes)
            return amended(
                verdict, status=Status.REVIEW, message=say("lab.learn.mixed", seen=verdict.message)
            )
        wide = self._four_inputs(right)
        return judged[right[0]] if wide.status is Status.PASS else wide

    def _four_inputs(self, trainers: list[Trainer]) -> Verdict:
        """It is enough that one loop takes four inputs, be it version 1's."""
        best = None
        for trainer in sorted(dict.fromkeys([*trainers, *self.study.trainers]), key=lambda t: t.width == 2):
            if trainer.width > 2 and (trainer in trainers or learning.follows_rule(trainer)):
                return Verdict(Status.PASS, say("lab.learn.wide"))
            if trainer.width == 2:
                verdict = self._widens(trainer)
                if verdict.status is Status.PASS:
                    return verdict
                best = (
                    verdict
                    if best is None or (verdict.status is Status.REVIEW and trainer in trainers)
                    else best
                )
        return best or Verdict(Status.REVIEW, say("lab.learn.wide-unseen"))

    def _errors_shown(self) -> Verdict:
        main = [self._counts(trainer) for trainer in self._version_0()]
        if any(v.status is Status.PASS for v in main) or main[0].mistakes:
            return next((v for v in main if v.status is Status.PASS), main[0])
        for trainer, reach in self.study.trainers.items():
            # After a single pass, the last count cannot be told from each count.
            if self._counts(trainer).status is Status.PASS and any(t.counts[1:] for t in trainer.trainings):
                if reach is not Reach.FORCED:
                    return self._counts(trainer)
                return Verdict(
                    Status.REVIEW,
                    say("lab.counts.elsewhere"),
                    (Finding(say("lab.counts.loop"), trainer.place),),
                )
        return next((v for v in main if v.status is Status.REVIEW), main[0])

    def _is_lost(self, trainer: Trainer) -> bool:
        return self._stop(trainer).habit is Habit.ENDLESS and not learning.follows_rule(trainer)

    def _figure(self) -> Verdict:
        found: list[tuple[int, Verdict]] = []
        for index in range(len(self.study.sightings)):
            found += self._figures(index)
            if any(verdict.status is Status.PASS for _, verdict in found):
                break
        none = 0, Verdict(Status.FAIL, say("lab.figure.none"))
        return absence.undrawn(min(found, key=lambda one: one[0], default=none)[1], self.study)
