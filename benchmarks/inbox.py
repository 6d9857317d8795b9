"""Measures reading a mailbox at several sizes.

python -m benchmarks.inbox
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from email.message import EmailMessage
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SIZES = (500, 1_000, 5_000)
FIGURE_BYTES = 150_000


def write_class(folder: Path, messages: int) -> None:
    """Pairs who each write twice, with a script and a figure that no other message has."""
    script = (ROOT / "submissions/perceptron/arnaud-diallo.py").read_text("utf-8")
    names = ["".join(chr(97 + int(digit)) for digit in f"{n:05}") for n in range(messages)]
    rows = (f"{name},Sam,{name}@example.org\n" for name in names)
    (folder / "roster.csv").write_text("Last name,First name,Email\n" + "".join(rows))
    noise = random.Random(0)
    with (folder / "inbox.mbox").open("wb") as box:
        for number, name in enumerate(names):
            message = EmailMessage()
            message["From"], message["Cc"] = f"{name}@example.org", f"{names[number ^ 1]}@example.org"
            message["To"], message["Subject"] = "teacher@example.org", "Lab"
            message["Date"], message["Message-ID"] = "20 Nov 2026 10:00 +0100", f"<{number}@example.org>"
            message.set_content("Our script is attached.")
            message.add_attachment(f"# Sam {name}\n{script}".encode(), "text", "x-python", filename="tp.py")
            message.add_attachment(noise.randbytes(FIGURE_BYTES), "image", "png", filename="figure.png")
            box.write(b"From x Fri Nov 20 09:00:00 2026\n" + message.as_bytes() + b"\n")


def read_class(folder: Path, messages: int) -> None:
    """In a process of its own, so that the peak of memory is this reading's."""
    from grader.intake.class_list import read_roster
    from grader.intake.gather import IntakeRequest, gather

    start = time.process_time()
    roster, _ = read_roster(folder / "roster.csv")
    with gather(IntakeRequest([str(folder / "inbox.mbox")], roster=roster)) as intake:
        groups = sum(len(submission.students) == 2 for submission in intake.submissions())
    seconds = time.process_time() - start
    if not groups == len(intake.set_aside) == messages // 2:
        sys.exit(f"{messages} messages gave {groups} groups")
    size = (folder / "inbox.mbox").stat().st_size / 1e6
    peak = (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    )
    each = 1000 * seconds / messages
    print(f"| {messages:,} | {size:,.0f} MB | {seconds:.1f} s | {each:.1f} ms | {peak:.0f} MB |")


def main() -> None:
    print("| Messages | Mailbox | CPU time | Per message | Peak memory |\n|---|---|---|---|---|", flush=True)
    for messages in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_class(Path(folder), messages)
            subprocess.run(
                [sys.executable, "-m", "benchmarks.inbox", folder, str(messages)], cwd=ROOT, check=True
            )


if __name__ == "__main__":
    read_class(Path(sys.argv[1]), int(sys.argv[2])) if sys.argv[1:] else main()
