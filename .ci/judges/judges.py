"""Submitting to each judge. Each gives a verdict for every case of a trial, in their order."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from trials import ROOT, Trial


def write(path: Path, contents: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)


def write_yaml(path: Path, value: Mapping[str, object]) -> None:
    write(path, json.dumps(value).encode())


def write_cases(folder: Path, trial: Trial, pattern: str) -> list[str]:
    """Returns the cases' names, which sort in the trial's order."""
    names = [pattern.format(at) for at in range(len(trial.cases))]
    for name, case in zip(names, trial.cases.values(), strict=True):
        write(folder / f"{name}.in", case.input)
        write(folder / f"{name}.ans", case.answer)
    return names


def one_each(verdicts: Sequence[str], trial: Trial, said: str) -> Sequence[str]:
    if len(verdicts) != len(trial.cases):
        raise SystemExit(f"{trial.name} was not judged:\n{said}")
    return verdicts


class Workspace:
    """A fresh clone, as a user has it."""

    def __init__(self, contest: Path, folder: Path) -> None:
        self.contest, self.folder = contest, folder
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)

    def run(self, *args: str | Path, may_fail: bool = False) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [self.contest, *args], cwd=self.folder, capture_output=True, text=True
        )
        if done.returncode and not may_fail:
            raise SystemExit(f"`contest {args[0]} {args[1]}` failed:\n{done.stderr}")
        return done

    def prepare(self, trial: Trial, judge: str) -> None:
        """Makes the trial a problem of `judge`."""
        package = self.folder / "crates" / trial.name
        if not package.exists():
            self.run("new", trial.name)
        if trial.source:
            (package / "src/main.rs").write_text(trial.source)
        manifest, table = package / "Cargo.toml", "[package.metadata.contest]\n"
        others = re.sub(r"(?m)^judge = .*\n", "", manifest.read_text())
        manifest.write_text(others.replace(table, f'{table}judge = "{judge}"\n'))

    def bundle(self, trial: Trial) -> bytes:
        return self.run("bundle", trial.name, "--out", "-").stdout.encode()

    def judge(self, trial: Trial, folder: Path) -> Sequence[str]:
        write_cases(folder, trial, "{:03}")
        flags = [f"--time-limit={trial.seconds}", f"--memory-limit={trial.megabytes}", "--json"]
        flags += [f"--interactor={trial.interactor}"] if trial.interactor else []
        done = self.run("judge", trial.name, "--cases", folder, *flags, may_fail=True)
        cases = json.loads(done.stdout)["cases"] if done.stdout else []
        return one_each([case["verdict"] for case in cases], trial, done.stderr)


def dmoj(tools: Path, trial: Trial, bundle: bytes, folder: Path) -> Sequence[str]:
    problem = folder / "problems/problem"
    names = write_cases(problem, trial, "{:03}")
    # DMOJ skips every case after a failed one that has no points.
    cases = [{"in": f"{name}.in", "out": f"{name}.ans", "points": 1} for name in names]
    settings: dict[str, object] = {"test_cases": cases}
    if trial.interactor:
        shutil.copy(trial.interactor, problem)
        settings["interactive"] = {"files": trial.interactor.name, "lang": "C", "type": "testlib"}
    write_yaml(problem / "init.yml", settings)
    runtime = {"cargo": str(tools / "rust/bin/cargo"), "gcc": "/usr/bin/gcc"}
    globs = [str(folder / "problems/*")]
    write_yaml(folder / "judge.yml", {"problem_storage_globs": globs, "runtime": runtime})
    write(folder / "main.rs", bundle)
    command = [str(tools / "python/bin/python"), "-m", "dmoj.cli", "-c", "judge.yml"]
    command += ["-e", "RUST,C", "--no-ansi", "--skip-self-test", "--"]
    command += ["submit", "problem", "RUST", "main.rs"]
    command += ["-tl", str(trial.seconds), "-ml", str(trial.megabytes << 10)]
    done = subprocess.run(
        command,
        cwd=folder,
        env={"HOME": str(tools / "home"), "PATH": f"{tools}/rust/bin:/usr/bin:/bin"},
        # Its ban on threads does not hold for root.
        user="nobody" if os.geteuid() == 0 else None,
        capture_output=True,
        text=True,
    )
    verdicts = re.findall(r"(?m)^Test case +\d+ (AC|WA|TLE|MLE|OLE|RTE|IR) ", done.stdout)
    return one_each(verdicts, trial, done.stdout + done.stderr)


def kattis(tools: Path, trial: Trial, bundle: bytes, folder: Path) -> Sequence[str]:
    package = folder / "problem"
    # Its table of results has a column for each group, so each case is a group.
    write_cases(package / "data/secret", trial, "{:03}/1")
    (package / "data/sample").mkdir()
    write_yaml(package / "data/testdata.yaml", {"on_reject": "continue"})
    settings = {"name": trial.name, "limits": {"memory": trial.megabytes}}
    if trial.interactor:
        settings["validation"] = "custom interactive"
        write(package / "output_validators/interactor.c", trial.interactor.read_bytes())
    write_yaml(package / "problem.yaml", settings)
    write(package / "submissions/accepted/main.rs", bundle)
    verify = tools / "python/bin/verifyproblem"
    done = subprocess.run(
        [verify, package, "-p", "submissions", "-t", str(trial.seconds)],
        capture_output=True,
        text=True,
    )
    row = "".join(re.findall(r"(?m)^ +main\.rs .*", done.stdout))
    verdicts = re.findall(r"\b(?:AC|WA|TLE|MLE|OLE|RTE)\b", row)
    return one_each(verdicts, trial, done.stdout + done.stderr)
