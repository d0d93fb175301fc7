"""What is submitted, on which cases, and where `contest judge` may disagree with a real judge."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
ROOT = Path(__file__).parents[2]

ADDRESS_SPACE = "problemtools limits the address space, which says nothing of the live site"
SYSTEM_CALLS = "DMOJ allows a list of system calls and files, and `judge` is no sandbox"

# By judge, trial and case. An entry fails the run once the two agree.
ON_PURPOSE = {
    ("dmoj", "table", "nap"): SYSTEM_CALLS,
    ("dmoj", "table", "open-stdin"): SYSTEM_CALLS,
    ("kattis", "table", "grow-40-mb"): ADDRESS_SPACE,
    ("kattis", "table", "reserve-100-mb"): ADDRESS_SPACE,
    ("kattis", "large-static", "untouched"): ADDRESS_SPACE,
    ("kattis", "clock", "sleep"): "problemtools counts only CPU time",
    ("dmoj", "table", "more-digits"): "UD: only the statement says if there is a tolerance",
    ("kattis", "table", "more-digits"): "UD: only the statement says if there is a tolerance",
}


@dataclass(frozen=True)
class Case:
    input: bytes
    answer: bytes = b"Yes 1\n0.5\n"


@dataclass(frozen=True)
class Trial:
    name: str
    cases: Mapping[str, Case]
    # None keeps the workspace's solution of this name, or else the template's.
    source: str | None = None
    # The cases that every judge must reject, with all others accepted. None leaves it to them.
    wrong: Sequence[str] | None = ()
    seconds: int = 10
    megabytes: int = 256
    interactor: Path | None = None


OUTPUTS = {
    "right": "Yes 1\n0.5\n",
    "wrong-number": "Yes 2\n0.5\n",
    "nothing": "",
    "word-missing": "Yes 1\n",
    "word-extra": "Yes 1\n0.5\n0\n",
    "words-joined": "Yes1\n0.5\n",
    "zero-in-front": "Yes 01\n0.5\n",
    "more-digits": "Yes 1\n0.50\n",
    "upper-case": "YES 1\n0.5\n",
    "no-last-break": "Yes 1\n0.5",
    "spaces-after": "Yes 1  \n0.5 \n",
    "spaces-before": "  Yes 1\n 0.5\n",
    "spaces-between": "Yes   1\n0.5\n",
    "tab": "Yes\t1\n0.5\n",
    "vertical-tab": "Yes\v1\n0.5\n",
    "form-feed-line": "Yes 1\n\f\n0.5\n\f",
    "no-break-space": "Yes\u00a01\n0.5\n",
    "nul-at-end": "Yes 1\n0.5\n\0",
    "one-line": "Yes 1 0.5\n",
    "three-lines": "Yes\n1\n0.5\n",
    "blank-lines": "\nYes 1\n\n \n0.5\n\n\n",
    "crlf": "Yes 1\r\n0.5\r\n",
    "cr-for-break": "Yes 1\r0.5\r",
    "cr-for-space": "Yes\r1\n0.5\n",
    "byte-order-mark": "\ufeffYes 1\n0.5\n",
}

# Sizes are in KB. The memory limit is 64 MB.
ACTIONS = {
    "exit-0": "exit 0",
    "exit-1": "exit 1",
    "exit-42": "exit 42",
    "panic": "panic",
    "abort": "abort",
    "thread": "thread",
    "nap": "sleep 1",
    "open-stdin": "open-stdin",
    "fill-40-mb": f"fill {40 << 10}",
    "fill-100-mb": f"fill {100 << 10}",
    "grow-20-mb": f"grow {20 << 10}",
    "grow-40-mb": f"grow {40 << 10}",
    "reserve-40-mb": f"reserve {40 << 10}",
    "reserve-100-mb": f"reserve {100 << 10}",
    "recurse-30-mb": f"recurse {30 << 10}",
    "recurse-100-mb": f"recurse {100 << 10}",
    "stdout-under-8-mb": f"stdout {(8 << 10) - 1}",
    "stdout-over-8-mb": f"stdout {8 << 10}",
    "stdout-under-24-mb": f"stdout {(24 << 10) - 1}",
    "stdout-over-24-mb": f"stdout {24 << 10}",
    "stderr-1-mb": f"stderr {1 << 10}",
    "stderr-over-1-mb": f"stderr {(1 << 10) + 1}",
    "stderr-10-mb": f"stderr {10 << 10}",
}


def line(*words: object) -> bytes:
    return " ".join(map(str, words)).encode() + b"\n"


def cases_in(*folders: Path) -> dict[str, Case]:
    return {
        f"{folder.name}-{path.stem}": Case(path.read_bytes(), path.with_suffix(".out").read_bytes())
        for folder in folders
        for path in sorted(folder.glob("*.in"))
    }


def program(name: str) -> str:
    return (PROGRAMS / name).read_text()


def recipe(name: str) -> str:
    page = (ROOT / "docs/recipes.md").read_text()
    return page.split(f"// crates/{name}/src/main.rs\n")[1].split("```")[0]


def all_trials(fire_cases: Sequence[Path]) -> list[Trial]:
    samples = ROOT / "samples"
    table = {name: Case(line("print", *text.encode())) for name, text in OUTPUTS.items()}
    table |= {name: Case(line(action)) for name, action in ACTIONS.items()}
    clock = {"spin": Case(b"spin\n"), "sleep": Case(b"sleep 4000\n")}
    count = 200_000
    numbers = Case(line(count) + line(*range(count)), line(sum(range(count))))
    chain = Case(line(count) + line(*range(1, count)), line(*reversed(range(count))))
    guesses = {
        "first": Case(line(1000, 500, 10), b""),
        "last": Case(line(1000, 1000, 10), b""),
        "too-few": Case(line(1000, 1000, 9), b""),
    }
    return [
        Trial("table", table, program("table.rs"), wrong=None, megabytes=64),
        Trial("clock", clock, program("table.rs"), wrong=None, seconds=1),
        Trial(
            "large-static",
            {"untouched": Case(b"\n")},
            program("large_static.rs"),
            wrong=None,
            megabytes=64,
        ),
        Trial("boj-4179", cases_in(samples / "boj-4179", *fire_cases)),
        Trial("bfs-basic", cases_in(samples / "bfs-basic")),
        Trial("game-map", cases_in(samples / "game-map")),
        Trial("new-problem", {"short": Case(b"2\n3 4\n", b"7\n"), "long": numbers}),
        Trial("deep-recursion", {"chain": chain}, recipe("cses-1674")),
        Trial(
            "interactive",
            guesses,
            program("guess.rs"),
            wrong=["too-few"],
            interactor=PROGRAMS / "interactor.c",
        ),
    ]
