"""What a spec may say about a criterion that a person marks."""

from grader.course.spec import Criterion, Dotted, Prose


class ReviewCriterion(Criterion):
    rubric: Prose

    @property
    def by_hand(self) -> bool:
        return True

    @property
    def reads_sheet(self) -> bool:
        return True


class StudyCriterion(ReviewCriterion):
    curves: Dotted  # a function of the program and of the data, by name, that returns exhibits
