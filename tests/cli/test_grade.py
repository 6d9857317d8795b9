"""`grader grade`, as an instructor runs it."""

import csv
import re

import openpyxl
import pytest
import yaml

from grader.reports import store
from grader.reports.files import OutputFolder
from grader.reports.publish import publish
from tests.support import SAMPLES, SCRIPT, grader, mail, mbox, quick_course, results_in, write

DEADLINE = ["--deadline", "2026-11-20 23:59", "--timezone", "Europe/Paris"]


def verdicts(submission):
    return [(c["id"], c["status"], c["points"], c["mistakes"]) for c in submission["criteria"]]


def contents(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.fixture
def grade(tmp_path):
    write(tmp_path / "class", {"a.py": SCRIPT, "b.py": "# 2026-11-20\ndef f() -> None: ..."})

    def grade(*more, source="class", out="out", settings=""):
        options = ["--course", quick_course(tmp_path / "course", settings), "-o", tmp_path / out]
        return grader("grade", tmp_path / source, "-a", "quick", "-j1", *options, *more)

    return grade


@pytest.mark.slow
def test_the_sample_class_gets_the_same_verdicts_by_mail_and_in_a_folder(tmp_path):
    graded = {}
    for source, jobs in (("inbox.mbox", 2), ("perceptron", 1)):
        options = [
            "-a",
            "perceptron",
            "--roster",
            SAMPLES / "roster.csv",
            "-o",
            tmp_path / source,
            "-j",
            jobs,
        ]
        run = grader("grade", SAMPLES / source, *options)
        assert run.returncode == 0, run.stderr
        results = results_in(tmp_path / source)
        graded[source] = {s["students"][0]["name"]: (s["grade"], verdicts(s)) for s in results["submissions"]}
        assert len(results["similar"]) == 1
        assert not any("Vidal" in f.read_text("utf-8") for f in (tmp_path / source).glob("reports/*arnaud*"))
    assert graded["inbox.mbox"] == graded["perceptron"]
    assert (len(graded["perceptron"]), graded["perceptron"]["Margaux Arnaud"][0]) == (9, 20)


@pytest.mark.slow
def test_the_corpus_mailbox(corpus, tmp_path):
    expected = yaml.safe_load((corpus / "mail/expected.yaml").read_text("utf-8"))
    options = ["--roster", corpus / "mail/roster.csv", "--instructor", expected["instructor"], *DEADLINE]
    run = grader("grade", corpus / "mail/class.mbox", "-a", "perceptron", "-o", tmp_path / "mail", *options)
    assert run.returncode == 0, run.stderr
    results = results_in(tmp_path / "mail")
    by_message = {submission["source"]: submission for submission in results["submissions"]}
    assert {
        source: (sorted(student["email"] for student in s["students"]), s["files"], s["late"])
        for source, s in by_message.items()
    } == {group["message"]: (group["members"], group["files"], group["late"]) for group in expected["groups"]}
    assert [(item["source"], item["reason"]) for item in results["set_aside"]] == [
        (item["message"], item["reason"]) for item in expected["set_aside"]
    ]
    assert [student["email"] for student in results["no_submission"]] == expected["no_submission"]

    for group in expected["groups"]:
        write(tmp_path / "class" / group["script"], contents(corpus / "scripts" / group["script"]))
    grader("grade", tmp_path / "class", "-a", "perceptron", "-o", tmp_path / "folder")
    in_folder = {s["id"]: verdicts(s) for s in results_in(tmp_path / "folder")["submissions"]}
    assert {
        group["script"]: verdicts(by_message[group["message"]]) for group in expected["groups"]
    } == in_folder


def test_every_output_is_a_function_of_the_stored_results(grade, tmp_path):
    mbox(tmp_path / "class/in.mbox", mail(1, "ana", files={"tp.py": SCRIPT}), mail(2, "ben"))
    assert grade("--lang", "fr", *DEADLINE).returncode == 0
    assert "16/11/2026 09:01" in (tmp_path / "out/reports/ana.html").read_text("utf-8")
    stored = store.load(tmp_path / "out")
    with OutputFolder(tmp_path / "again") as folder:
        publish(stored.results, folder, stored.lang)
    written = {
        name: data
        for name, data in contents(tmp_path / "out").items()
        if not re.search("cache|memory|work", name)
    }
    assert {"index.html", "reports/a.html", "results.json", "grades.csv", "grades.xlsx"} < written.keys()
    assert contents(tmp_path / "again") == written


def test_a_rerun_removes_only_its_own_stale_files(grade, tmp_path):
    write(tmp_path, {"class/c.py": SCRIPT, "out/notes.txt": "mine", "out/reports/old.html": "mine"})
    grade()
    (tmp_path / "out/reports/c.html").write_text("annotated")
    for name in ("b.py", "c.py"):
        (tmp_path / "class" / name).unlink()
    assert grade("--forget", "b", "--forget", "c").returncode == 0
    assert sorted(contents(tmp_path / "out/reports")) == ["a.html", "c.html", "old.html"]
    assert (tmp_path / "out/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("graded_before", [False, True])
def test_a_persons_file_is_never_overwritten(grade, tmp_path, graded_before):
    if graded_before:
        grade()
    write(tmp_path / "out", {"grades.csv": "my own grades"})
    run = grade()
    assert (run.returncode, "grades.csv" in run.stderr) == (2, True)
    assert (tmp_path / "out/grades.csv").read_text() == "my own grades"


@pytest.mark.slow
def test_two_runs_do_not_share_a_folder(grade, tmp_path):
    with OutputFolder(tmp_path / "out"):
        run = grade()
    assert (run.returncode, "Another run" in run.stderr) == (2, True)


def test_the_output_folder_may_lie_in_the_source(grade, tmp_path):
    grade(out="class/out")
    grade(out="class/out")
    assert [s["id"] for s in results_in(tmp_path / "class/out")["submissions"]] == ["a", "b"]


@pytest.mark.parametrize(
    ("option", "said"),
    [
        (["--deadline", "01/02/2026"], "year first"),
        (["--deadline", "2026-02-30"], "--deadline"),
        (["--timezone", "Paris"], "Europe/Paris"),
        (["--instructor", "me"], "mail address"),
        (["--assignment", "nope"], "`nope`"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(grade, tmp_path, option, said):
    run = grade(*option)
    assert (run.returncode, said in run.stderr, (tmp_path / "out").exists()) == (2, True, False), run.stderr


def test_it_refuses_to_run_code_that_it_cannot_confine(tmp_path):
    source = write(tmp_path / "class", {"a.py": SCRIPT})
    call = ["grade", source, "-a", "quick", "--course", quick_course(tmp_path / "c"), "-o", tmp_path / "out"]
    refused = grader(*call, env={"GRADER_SANDBOX": "portable"})
    assert (refused.returncode, "--unconfined" in refused.stderr) == (2, True)
    assert not (tmp_path / "out/results.json").exists()
    assert grader(*call, "--unconfined", env={"GRADER_SANDBOX": "portable"}).returncode == 0
    assert "was not confined" in (tmp_path / "out/index.html").read_text("utf-8")


def test_the_assignments_late_policy_reaches_the_gradebook(grade, tmp_path):
    work = {"tp.py": "# 2026-11-20\ndef f() -> None: ..."}
    mbox(tmp_path / "in.mbox", mail(1, '"=1+1" <ana@example.org>', files=work), mail(2, "ben", files=work))
    settings = (
        "    deadline: 2026-11-15\n    timezone: Europe/Paris\n    late: {points_per_day: 1.5}\n"
        "    extensions: {Ben@example.org: 2026-11-16 10:00}\n"
    )
    assert grade("--lang", "fr", source="in.mbox", settings=settings).returncode == 0
    data = (tmp_path / "out/grades.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines(), delimiter=";"))
    assert [(row["Nom"], row["Note"], row["En retard"]) for row in rows] == [
        ("'=1+1", "18,5", "oui"),
        ("", "20", ""),
    ]
    name, _, points, *_ = openpyxl.load_workbook(tmp_path / "out/grades.xlsx").active[2]
    assert (name.value, name.data_type, points.value) == ("=1+1", "s", 18.5)
