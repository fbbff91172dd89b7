#!/usr/bin/env python3
"""Checks gatec on Fets and Crosses (github.com/schilkp/Fets_and_Crosses, by Philipp Schilk).

The engine's Verilog and C++ must make the move in the project's ROM on every playable board, and
the recovered main board must play whole games by the rules.
"""

import csv
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Optional

import harness

CELLS = range(9)
LINES = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
ENGINE_INPUTS = [f"Board_P{player}_{cell}" for player in (1, 2) for cell in CELLS]
# The drawing numbers its buttons from the opposite corner.
BUTTONS = [f"MovSel_{8 - cell}" for cell in CELLS]
GAME_INPUTS = [*BUTTONS, "P2_isComputer", "P2_Starts", "SW12", "<tick>"]
RESULTS = ["P1_Won", "P2_Won", "/EndState_Detect/Draw"]
TICKS_PER_STEP = 12

Row = dict[str, str]


def read_moves(rom: Path) -> dict[int, int]:
    """One-hot moves by board. The ROM has 0 for cell 8, and 0xFF where no move is possible."""
    return {board: byte or 1 << 8 for board, byte in enumerate(rom.read_bytes()) if byte != 0xFF}


def word(row: Row, prefix: str) -> int:
    return int("".join(row[f"{prefix}{cell}"] for cell in reversed(CELLS)), 2)


def write_stimulus(path: Path, names: list[str], rows: list[list[int]]) -> Path:
    lines = [names] + [[str(value) for value in row] for row in rows]
    path.write_text("".join(" ".join(line) + "\n" for line in lines))
    return path


def moves_in_cpp(gatec: Path, engine: Path, boards: list[int], work: Path) -> list[int]:
    harness.run([gatec, "cpp", engine, "--main", "-o", work / "engine.cpp"])
    harness.run(["c++", "-std=c++17", "-O1", work / "engine.cpp", "-o", work / "engine"])
    rows = [[board >> bit & 1 for bit in range(18)] for board in boards]
    stimulus = write_stimulus(work / "boards.txt", ENGINE_INPUTS, rows)
    table = harness.run(["sh", "-c", '"$0" < "$1"', work / "engine", stimulus])
    return [word(row, "Computer") for row in csv.DictReader(table.splitlines())]


def moves_in_verilog(gatec: Path, engine: Path, boards: list[int], work: Path) -> list[int]:
    ports = [f".{name}(board[{bit}])" for bit, name in enumerate(ENGINE_INPUTS)]
    ports += [f".Computer{cell}(move[{cell}])" for cell in CELLS]
    steps = "".join(f'board = {board}; #1000 $display("%d", move);\n' for board in boards)
    (work / "engine.v").write_text(
        harness.run([gatec, "verilog", engine]) + "module bench; reg [17:0] board; wire [8:0] move;"
        f"Engine engine({', '.join(ports)}); initial begin {steps} end endmodule")
    harness.run(["iverilog", "-o", work / "engine.vvp", work / "engine.v"])
    return [int(line) for line in harness.run(["vvp", work / "engine.vvp"]).split()]


class Game:
    """The rules, which the board must follow."""

    def __init__(self, second_starts: bool, replies: Optional[dict[int, int]]) -> None:
        self.held = [0, 0]
        self.turn = int(second_starts)
        self.replies = replies
        self.let_computer_move()

    def results(self) -> list[int]:
        won = [any(held & line == line for line in LINES) for held in self.held]
        return [*map(int, won), int(not any(won) and sum(self.held) == 0o777)]

    def play(self, move: int) -> None:
        if not any(self.results()) and not move & sum(self.held):
            self.held[self.turn] |= move
            self.turn ^= 1
            self.let_computer_move()

    def let_computer_move(self) -> None:
        if self.replies and self.turn == 1 and not any(self.results()):
            self.play(self.replies[self.held[0] | self.held[1] << 9])


def plan_games(count: int, moves: dict[int, int]) -> list[tuple[list[int], Optional[list[int]]]]:
    """Rows of input, each with what the board must then show. Some presses are illegal."""
    chance = random.Random(1)
    steps: list[tuple[list[int], Optional[list[int]]]] = []
    for number in range(count):
        setup = [number & 1, number >> 1 & 1]
        game = Game(bool(setup[1]), moves if setup[0] else None)

        def press(buttons: int, reset: int) -> None:
            held = [buttons >> cell & 1 for cell in CELLS]
            steps.append(([*held, *setup, reset, TICKS_PER_STEP], None))
            steps.append(([0] * 9 + [*setup, 0, TICKS_PER_STEP], game.held + game.results()))

        press(0, 1)
        finished = False
        while not finished:
            finished = any(game.results())
            move = 1 << chance.choice(CELLS)
            game.play(move)
            press(move, 0)
    return steps


def wrong_steps(gatec: Path, project: Path, games: int, work: Path) -> tuple[int, int]:
    rom = project.resolve() / "data" / "engine_rom.bin"
    (work / "parts.toml").write_text(
        f"format = 1\n[parts.U2]\nimage = {json.dumps(str(rom))}\n[outputs]\n"
        + "".join(f'"{name}" = "{name}"\n' for name in RESULTS))
    steps = plan_games(games, read_moves(rom))
    stimulus = write_stimulus(work / "games.txt", GAME_INPUTS, [row for row, _ in steps])
    table = harness.run([gatec, "sim", project / "board" / "FetsAndCrosses.sch", "--parts",
                         work / "parts.toml", "--stimulus", stimulus, "--format", "csv"])
    shown = [[word(row, "Board_P1_"), word(row, "Board_P2_"), *(int(row[name]) for name in RESULTS)]
             for row in csv.DictReader(table.splitlines())]
    checked = [got != wanted for got, (_, wanted) in zip(shown, steps, strict=True) if wanted]
    return sum(checked), len(checked)


def main() -> int:
    parser = harness.parser(__doc__)
    parser.add_argument("project", type=Path, help="the folder with engine/, board/ and data/")
    parser.add_argument("--games", type=int, default=200)
    args = parser.parse_args()
    moves = read_moves(args.project / "data" / "engine_rom.bin")
    engine = args.project / "engine" / "Engine.sch"
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, simulate in (("Verilog", moves_in_verilog), ("C++", moves_in_cpp)):
            made = simulate(args.gatec, engine, list(moves), Path(folder))
            wrong = sum(a != b for a, b in zip(made, moves.values(), strict=True))
            print(f"engine in {name}: {wrong} of {len(moves)} moves wrong")
            faults += wrong
        wrong, steps = wrong_steps(args.gatec, args.project, args.games, Path(folder))
        print(f"board: {wrong} of {steps} presses wrong in {args.games} games")
    return 1 if faults or wrong else 0


if __name__ == "__main__":
    sys.exit(main())
