import pytest

from tests.support import confines

SPEC = """
title: Sum
statement: Read how many numbers there are, then each. Print a heading and their sum.
each:
  check: output
  reference: reference.total
  examples: 8
  lines:
    n: int(1, 4)
    values: list(int(-9, 9), n)
criteria:
  exact: {title: Exact}
  case: {title: Case, ignore: [case]}
  spaces: {title: Spaces, ignore: [spaces]}
  last: {title: Last, compare: last-line}
  numbers: {title: Numbers, compare: numbers}
mistakes:
  one-short: {title: One short, variant: exercises.short}
"""
READ = "total = sum(int(input('Value? ')) for _ in range(int(input('How many? '))))\n"
RIGHT = READ + "print('Result')\nprint('Sum:', total)"


@pytest.fixture(scope="module")
def sums(build):
    short = RIGHT.replace("? '))))", "? ')) - 1))")
    return build({"exercises/sum.yaml": SPEC, "reference/total.py": RIGHT, "exercises/short.py": short})


@pytest.mark.parametrize(
    ("script", "failing"),
    [
        (RIGHT, ""),
        (RIGHT.replace("Value? ", "Valeur 1 : "), ""),
        (RIGHT.replace("input('Value? ')", "print('Next: ', end='') or input()"), ""),
        (READ + r"print(f'\nResult \r\nSum: {total}  \r\n')" + "\nexit()", ""),
        (
            "import sys\nif __name__ == '__main__':\n"
            "    print('Result\\nSum:', sum(map(int, sys.stdin.read().split()[1:])))",
            "",
        ),
        (RIGHT.replace("input('Value? ')", "print('1) Value:') or input()"), ""),
        (READ + "print('Result')\nprint(f'Sum: {total},00')", "exact case spaces last"),
        (RIGHT.replace("Sum", "SUM"), "exact spaces last"),
        (RIGHT.replace("Sum:", "Sum:  "), "exact case last"),
        (RIGHT.replace("Result", "Here you are"), "exact case spaces"),
        (RIGHT.replace(", total", ", float(total)"), "exact case spaces last"),
        (RIGHT.replace(", total", ", abs(total)"), "exact case spaces last numbers"),
        (RIGHT + "\ninput()\n", ""),
        ("import sys\n" + RIGHT.replace("input('Value? ')", "print('Value?') or sys.stdin.readline()"), ""),
        (RIGHT.replace("print('Result')", "print('Wait', end='\\r'); print('Result')"), ""),
        (RIGHT + "\nwhile True:\n    try: int(input())\n    except: print('Try again')", ""),
        ("while True:\n    try: int(input() + 'x')\n    except: pass", "exact case spaces last numbers"),
        (RIGHT + "\nwhile True: print('y')", "exact case spaces last numbers"),
    ],
)
def test_output_follows_the_rule_in_the_spec(sums, grade, script, failing):
    assert [
        key for key, result in grade(sums, "sum", script).items() if result.status != "pass"
    ] == failing.split()


def test_a_difference_shows_the_input_and_its_white_space(sums, grade, said):
    text = said(grade(sums, "sum", RIGHT.replace("Sum:", r"Sum:\t"))["exact"])
    assert r"Line 2 of its output is `'Sum:\t 0'` instead of `'Sum: 0'`" in text
    assert "\n1\n0\n" in text


def test_a_mistake_is_named_in_a_script_of_any_name(sums, grade):
    script = "n = int(input())\nt = 0\nfor i in range(1, n): t += int(input())\nprint('Result\\nSum:', t)"
    assert grade(sums, "sum", {"tp.py": script})["exact"].verdict.mistakes == ("one-short",)


def test_a_mistake_is_named_by_the_criterions_own_rule(sums, grade):
    script = "print('It makes', sum(int(input()) for _ in range(int(input()) - 1)))"
    assert grade(sums, "sum", script)["numbers"].verdict.mistakes == ("one-short",)


def test_a_case_with_too_few_lines_is_the_courses_fault(build, grade):
    spec = SPEC.replace("{title: Exact}", "{title: Exact, cases: [[2, 5]]}").partition("mistakes:")[0]
    course = build({"exercises/sum.yaml": spec, "reference/total.py": RIGHT})
    assert grade(course, "sum", RIGHT)["exact"].status == "error"


@pytest.mark.parametrize(
    ("opening", "prompt", "result", "status"),
    [
        ("", "print('A number?')", "2 * n", "pass"),
        ("print('Doubles')\nprint('Type three numbers.')", "", "2 * n", "pass"),
        ("print('Doubles')", "print('A number?')", "2 * n", "pass"),
        ("", "print('A number?')", "2 * n * (turn > 0)", "fail"),
    ],
)
def test_printed_prompts_are_free_between_the_results(build, grade, opening, prompt, result, status):
    spec = "title: T\nstatement: S\ncriteria:\n  c: {check: output, title: C, reference: reference.r, "
    reference = "for _ in range(3):\n    print(2 * int(input()))"
    course = build({"exercises/e.yaml": spec + "cases: [[1, 2, 3]]}", "reference/r.py": reference})
    script = f"{opening}\nfor turn in range(3):\n    {prompt}\n    n = int(input())\n    print({result})"
    assert grade(course, "e", script)["c"].status == status


ANSWER = "text = f'Result\\nSum: {sum(map(int, %s.split()[1:]))}\\n'\n"
PRINTED = ANSWER % "sys.stdin.read()" + "print(text)\n"


@pytest.mark.parametrize(
    "script",
    [
        *(
            ANSWER % read + "print(text)"
            for read in (
                "open(0).read()",
                "Path('/dev/stdin').read_text()",
                "os.read(0, os.fstat(0).st_size)",
                "sys.__stdin__.buffer.raw.read()",
                "io.FileIO(0).readall()",
                "os.read(os.dup(0), 1000)",
                "(next(fileinput.input()) + sys.stdin.read())",
            )
        ),
        *(
            ANSWER % "sys.stdin.read()" + write
            for write in (
                "os.write(1, text.encode())",
                "sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf8'); print(text)",
                "out = io.TextIOWrapper(sys.stdout.buffer); out.write(text)",
                "io.FileIO(1, 'w').write(text.encode())",
                "print(text, file=os.fdopen(os.dup(1), 'w'))",
                "os.close(os.dup(1)); os.write(os.open('log', os.O_CREAT | os.O_WRONLY), b'x'); print(text)",
                "threading.Thread(target=lambda: time.sleep(5) or print('Late'), daemon=True).start()\n"
                "print(text)",
                "slow = threading.Thread(target=lambda: time.sleep(60) or print(text), daemon=True)\n"
                "slow.start(); slow.join()",
                "atexit.register(print, text)",
                "threading.Thread(target=lambda: sum(range(10**6)) and print(text)).start()",
                "class Last:\n    def __del__(self): print(text)\nlast = Last()",
                "print(text, flush=True); os._exit(0)",
                "log = logging.getLogger('tp'); log.addHandler(logging.StreamHandler(sys.stdout))\n"
                "log.error(text)",
            )
        ),
        "os.mkdir('figures')\n" + PRINTED,
        "import resource\nresource.setrlimit(resource.RLIMIT_CORE, (-1, -1))\n" + PRINTED,
        "assert decimal.Decimal(1) + 11 == 12\n" + PRINTED + "decimal.getcontext().prec = 1",
    ],
)
def test_each_run_is_like_a_process_of_its_own(sums, grade, script):
    imports = "import atexit, decimal, fileinput, io, logging, os, sys, threading, time\n"
    imports += "from pathlib import Path\n"
    assert {result.status for result in grade(sums, "sum", imports + script).values()} == {"pass"}


@pytest.mark.parametrize(
    ("wait", "status"),
    [("datetime.datetime.now().year < 9999", "review"), ("True", "fail")],
)
def test_a_loop_that_waits_for_the_real_clock_is_not_blamed(sums, grade, wait, status):
    script = f"import datetime, time\nwhile {wait}: time.sleep(1)\n{RIGHT}"
    assert grade(sums, "sum", script)["exact"].status == status


def test_a_helper_may_have_the_name_of_a_built_in_module(sums, grade):
    script = "import math as m, sys\n" + PRINTED.replace("sum(", "m.total(")
    assert grade(sums, "sum", {"sum.py": script, "math.py": "total = sum"})["exact"].status == "pass"


@confines
def test_the_limit_on_open_files_is_not_the_students_fault(sums, grade, said):
    script = "files = [open(f'part{n}', 'w') for n in range(100)]\n"
    result = grade(sums, "sum", script + "assert files[1]\n" + RIGHT)["exact"]
    assert result.status == "review" and "more files at once" in said(result)


def test_a_script_can_run_another(sums, grade):
    files = {"sum.py": "import runpy\nrunpy.run_path('other.py')", "other.py": RIGHT}
    assert grade(sums, "sum", files)["exact"].status == "pass"


def test_a_wrong_script_is_not_blamed_for_what_its_last_run_left(sums, grade, said):
    script = "import math\nmath.floor(1)\n" + RIGHT.replace(", total", ", abs(total)") + "\ndel math.floor"
    assert "Line 2 of its output is" in said(grade(sums, "sum", script)["exact"])


@pytest.mark.parametrize(
    ("printed", "status"),
    [
        ("1,250 h 5.5", "pass"),
        ("1 250 h 5,5", "pass"),
        ("1250h05.5", "pass"),
        ("hours...1250 minutes...5.5", "pass"),
        ("1,250 h 55", "fail"),
        ("1250h -5.5", "fail"),
    ],
)
def test_numbers_may_be_printed_as_people_write_them(build, grade, printed, status):
    spec = "title: T\nstatement: S\ncriteria:\n  c: {check: output, title: C, reference: reference.r, "
    files = {"exercises/e.yaml": spec + "compare: numbers, cases: [1]}", "reference/r.py": "print(1250, 5.5)"}
    assert grade(build(files), "e", f"print({printed!r})")["c"].status == status
