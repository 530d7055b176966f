"""Decides puzzles with OR-Tools' CP-SAT on one thread, for `benches/run variants`.

Reads a JSON list of puzzles, and writes each one's status and CPU seconds. The argument is the
seconds after which it gives up on a puzzle.
"""

import json
import math
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise, product
from typing import Any

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Json = dict[str, Any]
Line = Sequence[cp_model.IntVar]

BESIDE = [(0, 1), (1, 0)]
KING = [(1, -1), (1, 1)]
KNIGHT = [(1, -2), (1, 2), (2, -1), (2, 1)]


def cells_of(rule: Json, field: str = "cells") -> list[Cell]:
    places = (name[1:].split("c") for name in rule.get(field, []))
    return [(int(row) - 1, int(column) - 1) for row, column in places]


class Puzzle:
    """A puzzle as CP-SAT's model, with an integer for each cell."""

    def __init__(self, puzzle: Json) -> None:
        self.size: int = puzzle["size"]
        self.rules: list[Json] = puzzle.get("rules", [])
        self.digits = range(1, self.size + 1)
        self.model = cp_model.CpModel()
        self.grid: dict[Cell, cp_model.IntVar] = {}
        for index, symbol in enumerate(puzzle["board"]):
            marks = puzzle["candidates"][index] if "candidates" in puzzle else self.digits
            domain = cp_model.Domain.from_values(
                list(marks) if symbol == "." else [int(symbol, 36)]
            )
            self.grid[divmod(index, self.size)] = self.model.new_int_var_from_domain(domain, "")
        sides = range(1, math.isqrt(self.size) + 1)
        self.box_rows = puzzle.get("box", [max(s for s in sides if self.size % s == 0)])[0]
        self.box_columns = self.size // self.box_rows
        boxes = [(row // self.box_rows, col // self.box_columns) for row, col in self.grid]
        self.regions = dict(zip(self.grid, puzzle.get("regions", boxes), strict=True))
        self.differ_by(lambda cell: cell[0])
        self.differ_by(lambda cell: cell[1])
        self.differ_by(self.regions.get)
        for rule in self.rules:
            if "cells" in rule:
                self.add_line_rule(rule)
            else:
                self.add_board_rule(rule)

    def at(self, cells: Iterable[Cell]) -> Line:
        return [self.grid[cell] for cell in cells]

    def differ_by(self, group_of: Callable[[Cell], object]) -> None:
        for group in dict.fromkeys(map(group_of, self.grid)):
            if group is not None:
                self.model.add_all_different(self.at(c for c in self.grid if group_of(c) == group))

    def table(self, tuples: Iterable[Line], holds: Callable[..., bool]) -> None:
        for cells in tuples:
            rows = [row for row in product(self.digits, repeat=len(cells)) if holds(*row)]
            self.model.add_allowed_assignments(cells, rows)

    def apart(self, moves: list[Cell], *excusing: str) -> list[Line]:
        excused = [set(cells_of(rule)) for rule in self.rules if rule["type"] in excusing]
        pairs = [((r, c), (r + down, c + right)) for r, c in self.grid for down, right in moves]
        return [self.at(pair) for pair in pairs if pair[1] in self.grid and {*pair} not in excused]

    def read(self, line: Line, start: Cell, step: Callable[[int, int, int], Cell | None]) -> None:
        """An automaton whose states are pairs of numbers, and which must end in (0, 0)."""
        states, moves = [(0, 0), start], []
        for number, state in enumerate(states):
            for digit in self.digits:
                after = step(*state, digit) if number > 0 else state
                if after is not None and after[0] >= 0:
                    if after not in states:
                        states.append(after)
                    moves.append((number, digit, states.index(after)))
        self.model.add_automaton(line, 1, [0], moves)

    def sandwich_step(self, left: int, crusts_left: int, digit: int) -> Cell | None:
        if crusts_left == 0:
            return None
        if digit in (1, self.size):
            return left, crusts_left - 1
        return left - digit * (crusts_left == 1), crusts_left

    def skyscraper_step(self, left: int, headroom: int, digit: int) -> Cell:
        return left - (self.size - digit < headroom), min(headroom, self.size - digit)

    def x_sum_step(self, left: int, count: int, digit: int) -> Cell | None:
        """A negative count is for the first digit to set."""
        return (left - digit, (digit if count < 0 else count) - 1) if count != 0 else None

    def add_board_rule(self, rule: Json) -> None:
        period = self.box_rows + 1
        match rule["type"]:
            case "diagonal":
                if rule.get("which") != "anti":
                    self.differ_by(lambda cell: cell[0] == cell[1] or None)
                if rule.get("which") != "main":
                    self.differ_by(lambda cell: sum(cell) == self.size - 1 or None)
            case "windoku":
                inside = [(row, col) for row, col in self.grid if row % period and col % period]
                self.differ_by({(r, c): (r // period, c // period) for r, c in inside}.get)
            case "disjoint_groups":
                self.differ_by(lambda cell: (cell[0] % self.box_rows, cell[1] % self.box_columns))
            case "anti_knight" | "anti_king":
                for pair in self.apart(KING if rule["type"] == "anti_king" else KNIGHT):
                    self.model.add_all_different(pair)
            case "non_consecutive":
                self.table(self.apart(BESIDE, "difference", "ratio"), lambda a, b: abs(a - b) != 1)
            case "no_ratio":
                pairs = self.apart(BESIDE, "difference", "ratio")
                self.table(pairs, lambda a, b: max(a, b) != 2 * min(a, b))
            case "no_xv":
                self.table(self.apart(BESIDE, "sum"), lambda a, b: a + b not in (5, 10))
            case other:
                raise ValueError(f"unknown rule {other}")

    def add_line_rule(self, rule: Json) -> None:
        model, cells = self.model, cells_of(rule)
        line, value = self.at(cells), rule.get("value", 0)
        alone = [[cell] for cell in line]
        mirrored = list(zip(line, reversed(line), strict=True))[: len(line) // 2]
        match rule["type"]:
            case "odd" | "even":
                self.table(alone, lambda a: a % 2 == (rule["type"] == "odd"))
            case "one_of":
                self.table(alone, lambda a: a in rule["digits"])
            case "contains":
                for digit in set(rule["digits"]):
                    holders = [model.new_bool_var("") for _ in line]
                    for holder, cell in zip(holders, line, strict=True):
                        model.add(cell == digit).only_enforce_if(holder)
                    model.add(sum(holders) >= rule["digits"].count(digit))
            case "distinct" | "cage" | "sum":
                if rule["type"] != "sum":
                    model.add_all_different(line)
                if "value" in rule:
                    model.add(sum(line) == value)
            case "arrow":
                bulb = reversed(self.at(cells_of(rule, "bulb")))
                model.add(sum(line) == sum(10**place * cell for place, cell in enumerate(bulb)))
            case "thermo":
                for low, high in pairwise(line):
                    model.add(low <= high if rule.get("slow") else low < high)
            case "palindrome":
                self.table(mirrored, lambda a, b: a == b)
            case "difference":
                self.table(pairwise(line), lambda a, b: abs(a - b) == value)
            case "ratio":
                self.table(pairwise(line), lambda a, b: max(a, b) == value * min(a, b))
            case "whisper":
                self.table(pairwise(line), lambda a, b: abs(a - b) >= value)
            case "renban":
                model.add_all_different(line)
                for low, high in product(line, line):
                    model.add(high - low < len(line))
            case "between":
                triples = [(line[0], cell, line[-1]) for cell in line[1:-1]]
                self.table(triples, lambda a, b, c: a < b < c or c < b < a)
            case "entropic":
                pairs = [*pairwise(line), *pairwise(line[::2]), *pairwise(line[1::2])]
                self.table(pairs, lambda a, b: (a - 1) // 3 != (b - 1) // 3)
            case "zipper":
                middle = [[line[len(line) // 2]]] if len(line) % 2 else []
                for one, other in pairwise([*middle, *map(list, mirrored)]):
                    model.add(sum(one) == sum(other))
            case "region_sum":
                stretches = [self.at(part) for _, part in groupby(cells, self.regions.get)]
                for stretch in stretches[1:]:
                    model.add(sum(stretch) == sum(stretches[0]))
            case "sandwich":
                self.read(line, (value, 2), self.sandwich_step)
            case "skyscraper":
                self.read(line, (value, self.size), self.skyscraper_step)
            case "x_sum":
                self.read(line, (value, -1), self.x_sum_step)
            case "indexer":
                for (row, col), digit in product(cells, self.digits):
                    along_row = rule["along"] == "row"
                    named = self.grid[(row, digit - 1) if along_row else (digit - 1, col)]
                    points = model.new_bool_var("")
                    model.add(self.grid[row, col] != digit).only_enforce_if(~points)
                    model.add(named == 1 + (col if along_row else row)).only_enforce_if(points)
            case other_type:
                raise ValueError(f"unknown rule {other_type}")

    def decide(self, seconds: float) -> tuple[str, float]:
        """Finds a solution, and then looks for another."""
        solver, start = cp_model.CpSolver(), time.process_time()
        solver.parameters.num_workers = 1
        status = "multiple"
        for without_solution in ["unsolvable", "unique"]:
            solver.parameters.max_time_in_seconds = max(0, start + seconds - time.process_time())
            outcome = solver.solve(self.model)
            if outcome not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                status = without_solution if outcome == cp_model.INFEASIBLE else "undecided"
                break
            cells = list(self.grid.values())
            self.model.add_forbidden_assignments(cells, [[solver.value(cell) for cell in cells]])
        return status, time.process_time() - start


if __name__ == "__main__":
    json.dump(
        [Puzzle(each).decide(float(sys.argv[1])) for each in json.load(sys.stdin)], sys.stdout
    )
