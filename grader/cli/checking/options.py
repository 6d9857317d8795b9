"""What `grader check` was asked."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.model.errors import UserError
from grader.model.messages import say


@dataclass(frozen=True)
class CheckOptions:
    paths: tuple[Path, ...]
    assignment: str | None = None
    variant: str | None = None
    everything: bool = False
    watch: bool = False
    html: Path | None = None
    json: Path | None = None
    junit: Path | None = None
    gitlab: Path | None = None
    github: bool = False
    pass_mark: str | None = None

    @property
    def outputs(self) -> list[Path]:
        return [path for path in (self.html, self.json, self.junit, self.gitlab) if path]

    def mark(self, out_of: float) -> float | None:
        """The pass mark on the assignment's scale: `12`, `12,5`, `12/20` or `60%`."""
        if not self.pass_mark:
            return None
        text = re.sub(r"\s", "", self.pass_mark).replace(",", ".").replace("%", "/100")
        if match := re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)(?:/([1-9][0-9]{0,8}))?", text):
            mark = round(float(match[1]) * (out_of / int(match[2]) if match[2] else 1), 2)
            if mark <= out_of:
                return mark
        expected = say("check.a-mark", out_of=out_of)
        raise UserError(say("cli.bad-option", option="--pass-mark", text=self.pass_mark, expected=expected))
