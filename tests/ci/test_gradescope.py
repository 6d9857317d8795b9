"""The autograder's zip and its run. `test_hosted.py` runs the zip's own scripts."""

import json
import zipfile

from tests.ci.courses import SECRET, WRONG, hiding_course
from tests.support import confines, grader, write


def run(tmp_path, **env):
    root = write(
        tmp_path / "autograder", {"submission/tp.py": WRONG, "results/results.json": '{"score": 20}'}
    )
    done = grader("gradescope", "-a", "quick", "--course", hiding_course(tmp_path), "--run", root, env=env)
    return done, (root / "results/results.json").read_text("utf-8")


@confines
def test_hidden_detail_is_for_the_staff_alone(tmp_path):
    done, text = run(tmp_path)
    assert (done.returncode, SECRET in done.stdout, SECRET in text) == (0, True, False)
    assert json.loads(text)["stdout_visibility"] == "hidden"


def test_a_failed_canary_gives_no_grade(tmp_path):
    done, text = run(tmp_path, GRADER_SANDBOX="portable")
    assert (done.returncode, "cannot confine" in done.stderr) == (2, True)
    content = json.loads(text)
    assert (content["score"], content["extra_data"]["graded"], "not a grade" in content["output"]) == (
        0,
        False,
        True,
    )
    assert [test["name"] for test in content["tests"]] == ["Not graded"]


def test_the_zip_carries_the_grader_and_only_the_named_course(tmp_path):
    out = tmp_path / "a.zip"
    grader("gradescope", "-a", "quick", "--course", hiding_course(tmp_path), "-o", out, "--library", "pandas")
    with zipfile.ZipFile(out) as archive:
        others = {name for name in archive.namelist() if not name.startswith("grader/")}
        assert others == {"setup.sh", "run_autograder", "requirements.txt"} | {
            f"course/exercises/{name}.yaml" for name in ("course", "style")
        }
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o777 == 0o755
        assert b"--assignment=quick --lang=en" in archive.read("run_autograder")
        assert archive.read("requirements.txt").endswith(b"\npandas\n")
