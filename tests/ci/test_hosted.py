"""The Action's own steps and Gradescope's two scripts, run as their hosts would."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest
import trustme
import yaml
from junitparser import JUnitXml

from tests.support import ROOT, SAMPLES, grader, write

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the Action and the autograder run on Linux"),
]

ENV = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = [step for step in ACTION["runs"]["steps"] if "run" in step]
RIGHT = (SAMPLES / "perceptron/arnaud-diallo.py").read_text("utf-8")
WRONG = (SAMPLES / "perceptron/castel-haddad.py").read_text("utf-8")


def run_step(step, runner, repository, **inputs):
    given = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()} | inputs
    env = {
        name: re.sub(r"\$\{\{ inputs\.([\w-]+) }}", lambda match: given[match[1]], value)
        for name, value in step.get("env", {}).items()
    }
    env |= {"RUNNER_TEMP": str(runner), "GITHUB_ACTION_PATH": str(ROOT)}
    env |= {"GITHUB_STEP_SUMMARY": str(runner / "summary"), "GITHUB_OUTPUT": str(runner / "outputs")}
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), ENV["PATH"]])
    write(runner, {"summary": "", "outputs": ""})
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, cwd=repository, env=ENV | env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runner")
    trap = "raise SystemExit('imported from the repository')"
    repository = write(tmp_path_factory.mktemp("repository"), {"venv.py": trap, "pip.py": trap})
    done = run_step(STEPS[0], folder, repository)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.mark.parametrize(
    ("script", "mark", "status", "failures"),
    [(RIGHT, "", 0, 0), (WRONG, "", 1, 7), (WRONG, "10%", 0, 7)],
    ids=["right", "wrong", "enough"],
)
def test_the_action(runner, tmp_path, script, mark, status, failures):
    write(tmp_path, {".git/HEAD": "", "src/tp.py": script})
    done = run_step(STEPS[1], runner, tmp_path, assignment="perceptron", **{"pass-mark": mark})
    assert (done.returncode, done.stderr) == (status, "")
    assert ("::error file=src/tp.py,line=18," in done.stdout) == bool(failures)
    out = runner / "gradewell-report"
    assert sorted(path.name for path in out.iterdir()) == ["junit.xml", "report.html", "results.json"]
    junit = JUnitXml.fromfile(str(out / "junit.xml"))
    assert (junit.tests, junit.failures) == (8, failures)
    assert (runner / "summary").read_text("utf-8").startswith("## Perceptron lab")
    outputs = dict(line.split("=") for line in (runner / "outputs").read_text().splitlines())
    assert (outputs.keys(), outputs["grade"] == "20") == (ACTION["outputs"].keys(), not failures)


def test_the_action_fetches_the_pack_that_the_workflow_names(runner, tmp_path):
    assert grader("pack", "-a", "perceptron", "-o", tmp_path / "site/lab.zip").returncode == 0
    repository = write(tmp_path / "repository", {".git/HEAD": "", "tp.py": RIGHT})
    shutil.copy(tmp_path / "site/lab.zip", repository)
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    trust = {"CURL_CA_BUNDLE": str(tmp_path / "ca.pem"), "no_proxy": "127.0.0.1"}
    step = STEPS[1] | {"env": STEPS[1]["env"] | trust}
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as site:
        site.socket = context.wrap_socket(site.socket, server_side=True)
        Thread(target=site.handle_request, daemon=True).start()
        address = f"https://127.0.0.1:{site.server_port}/lab.zip"
        done = run_step(step, runner, repository, assignment="perceptron", course=address)
    assert (done.returncode, "Grade: 20 / 20" in done.stdout) == (0, True), done.stderr
    assert run_step(step, runner, repository, assignment="perceptron", course="lab.zip").returncode == 2


def test_the_installed_plugin_is_found_by_pytest(runner, tmp_path):
    programs = runner / "gradewell/bin"
    subprocess.run([programs / "pip", "install", "-q", "pytest"], env=ENV, check=True)
    write(tmp_path, {"tp.py": RIGHT})
    command = [programs / "pytest", "--grader", "perceptron"]
    printed = subprocess.run(command, cwd=tmp_path, env=ENV, capture_output=True, text=True).stdout
    assert "8 passed in" in printed


@pytest.fixture(scope="module")
def image(runner, tmp_path_factory):
    """`/autograder` once Gradescope has built it, from the zip that an installed grader writes."""
    root = tmp_path_factory.mktemp("autograder")
    archive = runner / "autograder.zip"
    command = [
        runner / "gradewell/bin/grader",
        "gradescope",
        "-a",
        "perceptron",
        "--lang",
        "en",
        "-o",
        archive,
    ]
    subprocess.run(command, cwd=runner, env=ENV, check=True)
    shutil.unpack_archive(archive, root / "source")
    shutil.copy(root / "source/run_autograder", root)
    root.chmod(0o755)
    subprocess.run(["bash", "source/setup.sh"], cwd=root, env=ENV | {"AUTOGRADER": str(root)}, check=True)
    return root


def submit(image, script, command, **env):
    shutil.rmtree(image / "submission", ignore_errors=True)
    users = [{"id": 1, "name": "Ana Example", "email": "ana@example.org"}]
    write(image, {"submission/tp.py": script, "submission_metadata.json": json.dumps({"users": users})})
    done = subprocess.run(command, cwd=image, env=ENV | env, capture_output=True, text=True)
    return done, json.loads((image / "results/results.json").read_text("utf-8"))


# A container of its own, as far as files go: the script changes the modes of the shared folders.
_CONTAINER = """
mount --bind . /mnt
for shared in /tmp /var/tmp /dev/shm; do mount -t tmpfs -o mode=1777 none $shared; done
cd /mnt && exec env -u TMPDIR AUTOGRADER=/mnt bash run_autograder
"""


@pytest.mark.parametrize("method", ["landlock", "nobody"])
@pytest.mark.parametrize("script", [RIGHT, WRONG], ids=["right", "wrong"])
def test_gradescope_gives_the_grade_of_a_check(image, tmp_path, script, method):
    command = ["bash", "run_autograder"]
    if method == "nobody":
        if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
            pytest.skip("a private mount namespace needs root")
        command = ["unshare", "--mount", "--propagation", "private", "bash", "-ec", _CONTAINER]
    done, content = submit(image, script, command, AUTOGRADER=str(image), GRADER_SANDBOX=method)
    assert (done.returncode, f"`{method}`" in done.stdout) == (0, True), done.stderr
    grader("check", image / "submission", "-a", "perceptron", "--json", tmp_path / "results.json")
    (checked,) = json.loads((tmp_path / "results.json").read_text("utf-8"))["submissions"]
    assert (content["score"], content["score"] == 20) == (checked["grade"], script == RIGHT)
    on_the_scale = [round(each["points"] * 20 / 22, 4) for each in checked["criteria"]]
    assert [test["score"] for test in content["tests"]] == on_the_scale
