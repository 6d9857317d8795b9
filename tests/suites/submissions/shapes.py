"""A course's support file, which both the suite and the program import."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum


@dataclass
class Link:
    value: int
    next: "Link | None" = None


class Shape(ABC):
    @abstractmethod
    def area(self): ...

    def describe(self):
        return f"area {self.area()}"


class Side(Enum):
    LEFT = 1
    RIGHT = 2


class ShapeError(Exception):
    pass
