import pytest

from grader.model.exhibits import Diagram, Edge, Node, Plot, Series, Table, Verbatim
from grader.model.messages import Text, say
from grader.model.results import (
    CriterionResult,
    ExerciseResult,
    Listing,
    NamedMistake,
    Passage,
    Results,
    SimilarPair,
    SubmissionResult,
)
from grader.model.submission import Conflict, Origin, Seat, SetAside, Student, Worksheet
from grader.model.verdicts import Finding, Place, Status, Verdict

HOSTILE = '</pre></title>"><script>document.title="owned"</script><img src="http://127.0.0.1:9/x">'


def _submission(id, students, second, text):
    words = Text(text, text)
    exhibits = (
        Plot(words, (Series("points", ((0, 1), (2, 3)), text, text), Series("line", ((0, 0), (9, 9)))), text),
        Table(words, (text,), ((text,), (0.5,))),
        Verbatim(words, text),
        Diagram(words, (Node(text, 0), Node("b", 1, "round")), (Edge(0, 1, text),)),
    )
    verdict = Verdict(Status.FAIL, words, (Finding(Text("Look here.", "Ici."), Place(text, 2)),), exhibits)
    criteria = (
        CriterionResult(
            "e.one", Text("One", "Un"), Status.FAIL, 5.5, 10, verdict, (NamedMistake("m", words),)
        ),
        CriterionResult(
            "e.two", Text("Two", "Deux"), second, 10 * (second == "pass"), 10, Verdict(second, words)
        ),
    )
    listing = Listing(text, f"a = 1\nb = 2\n# {text}\n")
    remarks = (say("roster.homonyms", name=text),)
    return SubmissionResult(
        id, 20, (ExerciseResult("e", words, criteria),), students, (text,), (listing,), remarks=remarks
    )


@pytest.fixture(scope="session")
def results():
    """Ana has 15.5, Ben is pending, Cleo is in both, Dan sent nothing. All that students type is hostile."""
    ana, ben, cleo, dan = (Student(n, f"{n.lower()}@example.org") for n in ("Ana", "Ben", "Cleo", "Dan"))
    passages = (Passage(HOSTILE, (1,)),)
    rows = (("Id", "Grade"), ("ana", ""), ("ben", ""), ("cleo", ""), ("dan", "3"))
    work = {ana: ("a #1",), ben: ("b",), cleo: ("a #1", "b"), dan: ()}
    seats = tuple(Seat(n, 100, ids, who.key, f"{who.name}_") for n, (who, ids) in enumerate(work.items(), 1))
    return Results(
        "e",
        Text("Lab", "TP"),
        Text("Course", "Cours"),
        20,
        (
            _submission("a #1", (ana, cleo), Status.PASS, HOSTILE),
            _submission("b", (ben, cleo, Student(HOSTILE, "x@example.org")), Status.REVIEW, HOSTILE),
        ),
        set_aside=(SetAside(Origin(HOSTILE, sender=HOSTILE, subject=HOSTILE), "unrelated"),),
        absent=(dan,),
        conflicts=(Conflict(cleo, ("a #1", "b")),),
        similar=(SimilarPair(("a #1", "b"), 0.9, (passages, passages)),),
        worksheet=Worksheet("moodle", rows, ",", ".", 1, seats),
    )
