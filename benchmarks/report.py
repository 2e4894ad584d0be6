"""Runs one benchmark."""

import importlib


def report(name: str) -> str:
    """As a Markdown table."""
    rows = [(name, ""), ("---", "---"), *importlib.import_module(f"benchmarks.{name}").measure()]
    return "\n".join(f"| {what} | {result} |" for what, result in rows)
