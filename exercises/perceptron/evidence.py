"""Puts what was seen into a form that a student can check by hand."""

from collections.abc import Sequence

from exercises.perceptron.rule import Fault
from exercises.perceptron.trainer import Trainer
from exercises.perceptron.training import Training
from grader.watching import Curve, Message, Plot, Table, say
from reference import perceptron


def vector_text(values: Sequence[float]) -> str:
    """As Python writes it, since students will paste it."""
    return "[" + ", ".join(f"{round(value, 9) + 0.0:.6g}" for value in values) + "]"


def counts_text(counts: Sequence[float]) -> str:
    return ", ".join(f"{count:g}" for count in counts[:10]) + (", …" if len(counts) > 10 else "")


def fault_message(fault: Fault) -> Message:
    step = fault.step
    return say(
        f"lab.fault.{fault.kind}",
        number=step.number,
        x=vector_text(step.x),
        y=step.y,
        before=vector_text(step.before),
        after=vector_text(step.after),
        expected=vector_text(fault.expected),
    )


def fault_table(fault: Fault, trainer: Trainer) -> Table:
    step, variables = fault.step, trainer.layout.variables
    roles = [say("lab.table.bias"), *(say("lab.table.weight", j=j) for j in range(1, len(variables)))]
    rows = zip(roles, variables, step.before, fault.expected, step.after, strict=True)
    return Table(
        say("lab.table.title"),
        (
            "",
            say("lab.table.name"),
            say("lab.table.before"),
            say("lab.table.expected"),
            say("lab.table.yours"),
        ),
        tuple(
            (role, (name or "").rstrip("'"), *(round(v, 9) + 0.0 for v in values))
            for role, name, *values in rows
        ),
        fault.wrong_rows(trainer.slack),
    )


def examples_table(training: Training) -> Table:
    rows = tuple((vector_text(x), y) for x, y in training.examples[:16])
    title = say("lab.examples.title", start=vector_text(training.passes[0].weights[0]))
    return Table(title, (say("lab.examples.inputs"), say("lab.examples.output")), rows)


def cut_short_plot(training: Training, rate: float) -> tuple[Plot, ...]:
    """A training's errors beside the reference's, if that shows one stopping where the other goes on to 0."""
    passes = perceptron.train(training.examples, training.passes[0].weights[0], rate, most=40)
    reference, counts = [one.errors for one in passes], training.counts
    shows = 1 < len(counts) < len(reference) and reference[: len(counts)] == counts and reference[-1] == 0
    return (counts_plot("lab.plot.reference", reference, counts),) if shows else ()


def counts_plot(label: str, right: Sequence[float], shown: Sequence[float]) -> Plot:
    curves = (
        Curve("line", tuple(enumerate(map(float, right), 1)), say(label)),
        Curve("line", tuple(enumerate(map(float, shown), 1)), say("lab.plot.yours")),
    )
    return Plot(say("lab.plot.counts"), curves, say("lab.plot.pass"), say("lab.plot.errors"))
