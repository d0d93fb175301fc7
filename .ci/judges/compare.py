"""Fails where `contest judge` accepts what a real judge rejects, or the reverse."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from judges import Workspace, dmoj, kattis
from trials import ON_PURPOSE, Trial, all_trials

JUDGES = {"dmoj": dmoj, "kattis": kattis}


def faults(judge: str, trial: Trial, case: str, ours: str, theirs: str) -> Iterator[str]:
    agrees = ours != "UD" and (ours == "AC") == (theirs == "AC")
    if agrees == ((judge, trial.name, case) in ON_PURPOSE):
        yield "is listed as a difference, and is none" if agrees else "differs"
    if trial.wrong is not None and (theirs == "AC") == (case in trial.wrong):
        yield "is not what the solution deserves"


def main(tools: Path, contest: Path, *fire_cases: Path) -> None:
    found: list[str] = []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # DMOJ may run as another user.
        scratch.chmod(0o755)
        workspace = Workspace(contest, scratch / "workspace")
        for trial in all_trials(fire_cases):
            for judge, submit in JUDGES.items():
                folder = scratch / judge / trial.name
                workspace.prepare(trial, judge)
                ours = workspace.judge(trial, folder / "cases")
                theirs = submit(tools, trial, workspace.bundle(trial), folder)
                print(f"{judge} accepts {theirs.count('AC')} of {len(theirs)}: {trial.name}")
                found += [
                    f"{trial.name}, {case}: {our} here and {their} on {judge}, which {fault}"
                    for case, our, their in zip(trial.cases, ours, theirs, strict=True)
                    for fault in faults(judge, trial, case, our, their)
                ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main(*(Path(path).absolute() for path in sys.argv[1:]))
