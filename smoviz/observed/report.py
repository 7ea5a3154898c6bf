"""An observed run's findings and remarks, as plain text."""

import textwrap
from pathlib import Path

from ..digits import counted
from .findings import Finding
from .run import ObservedRun

WIDTH = 100


def report_of(run: ObservedRun) -> str:
    seen = "" if run.log.is_result or not run.is_found else f"{counted(len(run), 'step')}."
    verdict = f"{counted(len(run.findings), 'finding')}:" if run.findings else run.reason
    blocks = [_wrapped(" ".join(filter(None, [seen, run.taken_for, verdict])))]
    blocks += [_finding(run, finding) for finding in run.findings]
    blocks += [_wrapped(f"Remark: {remark}") for remark in run.remarks]
    return "\n\n".join(filter(None, [*blocks, run.traceback.rstrip()]))


def _finding(run: ObservedRun, finding: Finding) -> str:
    lines = [f"✗ {_heading(run, finding)}", *(_wrapped(sentence, "  ") for sentence in finding.sentences)]
    for file, number in finding.places:
        source = run.sources.get(file, [])
        name = f"{Path(file).name}, " if len(run.sources) > 1 else ""
        text = f": {source[number - 1].strip()}" if number <= len(source) else ""
        lines.append(f"  {name}line {number}{text}")
    lines += [f"  It leads to this: {_heading(run, each)}" for each in finding.consequences]
    return "\n".join(lines)


def _heading(run: ObservedRun, finding: Finding) -> str:
    where = "At the end" if finding.step == len(run) and finding.kind != "start" else f"Step {finding.step}"
    again = f", and at {counted(finding.times - 1, 'later step')}" if finding.times > 1 else ""
    return f"{where}{again}: {finding.title}."


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent)
