"""A term's events in any order: nobody's work vanishes, no mark moves, no code reaches another group."""

import re
import shutil
from dataclasses import dataclass
from email.message import EmailMessage
from itertools import count

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from tests.inbox.conftest import Term
from tests.inbox.work import DAY, ROSTER, TYPED, UNTYPED
from tests.support import mail

PEOPLE = ("ana", "ben", "cle", "dan")
EXERCISES = ("first", "second")
MISTYPED = ROSTER.replace("dan@", "dna@")


@dataclass
class Sent:
    message: EmailMessage
    group: frozenset[str]
    scripts: dict[str, str]  # by exercise; each holds a token of its own
    is_deleted: bool = False


class Inbox(RuleBasedStateMachine):
    """Groups are fixed for the assignment `style`. For any other one, anybody works with anybody."""

    def __init__(self, term):
        super().__init__()
        self.term, self.numbers = term, count(1)
        self.mailbox: list[Sent] = []
        self.graded: list[Sent] = []  # what some run has seen
        self.owners: dict[str, frozenset[str]] = {}  # by token; nobody's if it is for another assignment
        self.marks: dict[str, tuple[frozenset[str], str]] = {}  # by id: the group, and the comment
        term.roster.write_text(MISTYPED)
        shutil.rmtree(term.out, ignore_errors=True)

    @initialize(people=st.permutations(PEOPLE), cuts=st.sampled_from([(0, 2, 4), (0, 1, 3, 4)]))
    def form_groups(self, people, cuts):
        self.groups = [frozenset(people[cuts[n] : cuts[n + 1]]) for n in range(len(cuts) - 1)]
        self.work_arrives(people[0], {"first": True})
        self.work_arrives(people[3], {"second": True})
        self.grade_is_run()

    def group_of(self, person):
        return next(group for group in self.groups if person in group)

    def script(self, text, group):
        self.owners[token := f"token_{next(self.numbers)}_"] = group
        return f"{text}{token} = 1\n"

    def send(self, sender, group, scripts, files, **headers):
        number = next(self.numbers)
        message = mail(number * DAY // 2, sender, " ".join(sorted(group - {sender})), files, **headers)
        self.mailbox.append(Sent(message, group, scripts))

    @rule(
        sender=st.sampled_from(PEOPLE),
        right=st.dictionaries(st.sampled_from(EXERCISES), st.booleans(), min_size=1),
    )
    def work_arrives(self, sender, right):
        group = self.group_of(sender)
        scripts = {id: self.script(TYPED if is_right else UNTYPED, group) for id, is_right in right.items()}
        self.send(sender, group, scripts, {f"{id}.py": text for id, text in scripts.items()})

    @rule(people=st.permutations(PEOPLE), name=st.sampled_from(["prime.py", "clusters.py"]))
    def another_assignment_arrives(self, people, name):
        self.send(people[0], frozenset(people[:2]), {}, {name: self.script(TYPED, frozenset())})

    @rule(data=st.data(), how=st.sampled_from(["again", "forward", "instructor"]))
    def work_is_sent_again(self, data, how):
        old = data.draw(st.sampled_from([each for each in self.mailbox if each.scripts]))
        sender = data.draw(st.sampled_from(sorted(old.group)))
        if how == "instructor":
            forward = mail(
                next(self.numbers) * DAY // 2, "prof", files={"": old.message}, Subject="Fwd: work"
            )
            self.mailbox.append(Sent(forward, old.group, old.scripts))
        else:
            files = {f"{id}.py": text for id, text in old.scripts.items()}
            self.send(sender, old.group, old.scripts, files if how == "again" else {"": old.message})

    @rule(data=st.data())
    def mail_is_deleted(self, data):
        data.draw(st.sampled_from(self.mailbox)).is_deleted = True

    @rule()
    def the_roster_is_corrected(self):
        self.term.roster.write_text(ROSTER)

    @rule(data=st.data())
    def a_mark_is_given(self, data):
        submission = data.draw(st.sampled_from(self.term.results.submissions))
        self.marks[submission.id] = self.group_in(submission), f"comment_{next(self.numbers)}_"
        lines = (
            f"{id}: {{first.t: {{points: 0.5, comment: {text}}}}}\n" for id, (_, text) in self.marks.items()
        )
        (self.term.out / "marks.yaml").write_text("".join(lines))

    def group_in(self, submission):
        (group,) = {self.group_of(student.email[:3].replace("dna", "dan")) for student in submission.students}
        return group

    @rule()
    def grade_is_run(self):
        live = [each for each in self.mailbox if not each.is_deleted]
        welcome = mail(0, "prof", to="class")
        self.term.mail("style", welcome, *(each.message for each in live), instructors=["prof@example.org"])
        self.graded += [each for each in live if each.scripts]
        submissions = self.term.results.submissions

        # Each exercise that a run has seen stays graded: on its latest script, if none was sent twice.
        for group in {each.group for each in self.graded}:
            shown = [listing.text for s in submissions if self.group_in(s) == group for listing in s.listings]
            for id in EXERCISES:
                texts = [
                    each.scripts[id] for each in self.mailbox if each.group == group and id in each.scripts
                ]
                seen = [text for text in texts if any(each.scripts.get(id) == text for each in self.graded)]
                assert bool(set(seen) & set(shown)) == bool(seen)
                assert not seen or len(set(texts)) < len(texts) or seen[-1] in shown

        for submission in submissions:
            group, report = (
                self.group_in(submission),
                (self.term.out / f"reports/{submission.id}.html").read_text("utf-8"),
            )
            assert {self.owners[token] for token in re.findall(r"token_\d+_", report)} == {group}
            mark = submission.criteria[0].mark
            assert (mark and (group, mark.comment)) == self.marks.get(submission.id)

        # A mark is out of use only if its submission has merged with another one of the same group.
        for id, (group, _) in self.marks.items():
            assert id in self.term.by_id or (id in self.term.said and "dan" in group)

    def teardown(self):
        if self.mailbox:
            self.grade_is_run()


def test_any_order_of_events(tmp_path, in_process):
    run_state_machine_as_test(
        lambda: Inbox(Term(tmp_path, in_process)),
        settings=settings(
            max_examples=15,
            stateful_step_count=20,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],
        ),
    )
