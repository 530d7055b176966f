"""Makes puzzles with as many rules of one type as a request can hold, all true of a hidden grid."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import isqrt

Rule = dict[str, object]
Place = tuple[int, int]

MAX_RULES, MAX_RULE_CELLS, MAX_BYTES = 2_000, 10_000, 64 << 10


class Setter:
    def __init__(self, size: int, length: int) -> None:
        self.size, self.length, self.dice = size, length, random.Random(size * 100 + length)
        side, digits = isqrt(size), self.dice.sample(range(1, size + 1), size)
        self.grid = {
            (row, col): digits[(row * side + row // side + col) % size]
            for row in range(size)
            for col in range(size)
        }
        self.holders = {
            digit: [place for place, held in self.grid.items() if held == digit] for digit in digits
        }

    def holding(self, digits: list[int]) -> list[Place]:
        return [self.dice.choice(self.holders[digit]) for digit in digits]

    def different(self) -> list[Place]:
        return self.holding(self.dice.sample(range(1, self.size + 1), self.length))

    def anywhere(self) -> list[Place]:
        return self.dice.sample(list(self.grid), self.length)

    def line(self) -> list[Place]:
        at, places = self.dice.randrange(self.size), range(self.size)
        line = self.dice.choice([[(at, col) for col in places], [(row, at) for row in places]])
        return self.dice.choice([line, line[::-1]])

    def digits(self, places: list[Place]) -> list[int]:
        return [self.grid[place] for place in places]

    def rule(self, kind: str) -> Rule:
        places, fields = RULES[kind](self)
        return {"type": kind, **({"cells": cells(places)} if places else {}), **fields}

    def puzzle(self, kind: str) -> bytes:
        head = f'{{"size":{self.size},"rules":['
        rules: list[str] = []
        listed, length = 0, len(head) + 2
        while len(rules) < MAX_RULES:
            rule = json.dumps(self.rule(kind), separators=(",", ":"))
            listed, length = listed + weight(rule, self.size), length + len(rule) + 1
            if listed > MAX_RULE_CELLS or length > MAX_BYTES:
                break
            rules.append(rule)
        return (head + ",".join(rules) + "]}").encode()


def weight(rule: str, size: int) -> int:
    """At least the cells and digits that a rule lists, with those that a name stands for."""
    return rule.count(",") + (size if "groups" in rule else 0)


Made = tuple[list[Place], Rule]


def with_value(
    places: Callable[[Setter], list[Place]], value: Callable[[list[int]], int]
) -> Callable[[Setter], Made]:
    def make(setter: Setter) -> Made:
        chosen = places(setter)
        return chosen, {"value": value(setter.digits(chosen))}

    return make


def sandwiched(digits: list[int]) -> int:
    first, last = sorted([digits.index(1), digits.index(len(digits))])
    return sum(digits[first + 1 : last])


def visible(digits: list[int]) -> int:
    return sum(digit == max(digits[: at + 1]) for at, digit in enumerate(digits))


def rising(setter: Setter) -> list[Place]:
    return sorted(setter.different(), key=lambda place: setter.grid[place])


def run(setter: Setter) -> Made:
    lowest = setter.dice.randint(1, setter.size + 1 - setter.length)
    return setter.holding(list(range(lowest, lowest + setter.length))), {}


def contents(setter: Setter) -> Made:
    places = setter.anywhere()
    return places, {"digits": setter.digits(places)[:2]}


def cells(places: list[Place]) -> list[str]:
    return [f"r{row + 1}c{col + 1}" for row, col in places]


def copies(setter: Setter) -> Made:
    digits = setter.digits(setter.different())
    return [], {"sets": [cells(setter.holding(digits)) for _ in range(2)]}


def locked_out(setter: Setter) -> Made:
    middle = setter.size // 2
    others = [digit for digit in setter.holders if digit not in (middle, middle + 1)]
    inner = setter.dice.choices(others, k=setter.length - 2)
    return setter.holding([middle, *inner, middle + 1]), {"value": 1}


def alternating(setter: Setter) -> Made:
    digits = [setter.dice.randrange(1 + at % 2, setter.size + 1, 2) for at in range(setter.length)]
    return setter.holding(digits), {"groups": "parity"}


def tallied(setter: Setter) -> Made:
    places = setter.anywhere()
    counts = Counter(setter.digits(places))
    return places, {"digits": list(counts), "counts": list(counts.values())}


def self_counting(setter: Setter) -> Made:
    return setter.dice.sample(setter.holders[setter.length], setter.length), {}


RULES: dict[str, Callable[[Setter], Made]] = {
    "distinct": lambda setter: (setter.different(), {}),
    "cage": with_value(Setter.different, sum),
    "sum": with_value(Setter.anywhere, sum),
    "renban": run,
    "contains": contents,
    "thermo": lambda setter: (rising(setter), {}),
    "between": lambda setter: (rising(setter), {}),
    "whisper": with_value(Setter.different, lambda it: min(abs(a - b) for a, b in pairwise(it))),
    "sandwich": with_value(Setter.line, sandwiched),
    "skyscraper": with_value(Setter.line, visible),
    "x_sum": with_value(Setter.line, lambda digits: sum(digits[: digits[0]])),
    "numbered_room": with_value(Setter.line, lambda digits: digits[digits[0] - 1]),
    "sequence": run,
    "lockout": locked_out,
    "group_line": alternating,
    "look_and_say": tallied,
    "counting_circles": self_counting,
    "equal_sums": copies,
}
WHOLE_LINES = ("sandwich", "skyscraper", "x_sum", "numbered_room")


def puzzles() -> Iterator[tuple[str, bytes]]:
    """A puzzle for each type that compiles to something of its own, at three sizes and lengths."""
    for kind in RULES:
        for size in (9, 16, 25):
            for length in [size] if kind in WHOLE_LINES else [3, size // 2, size]:
                name = f"{size}x{size}, {kind} of {length}"
                yield name, Setter(size, length).puzzle(kind)
