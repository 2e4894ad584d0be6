"""Scores a built doodle network on real drawings.

python benchmarks/doodles.py site/data/layers.json cat.ndjson fish.ndjson …
"""

import argparse
import json
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from scipy.stats import binomtest

from precompute.doodles.raster import join, rasterise
from precompute.doodles.training import classify


def main() -> None:
    parser = argparse.ArgumentParser(description="Scores a built doodle network on Quick, Draw! files.")
    parser.add_argument("table", type=Path, help="data/layers.json of a built site")
    parser.add_argument("files", type=Path, nargs="+", help="raw or simplified .ndjson files")
    parser.add_argument("--limit", type=int, default=1000, help="drawings read from each file (%(default)s)")
    arguments = parser.parse_args()
    table = json.loads(arguments.table.read_text(encoding="utf-8"))
    labels = table["labels"]
    guesses: dict[str, Counter[str]] = {}
    for path in arguments.files:
        with path.open(encoding="utf-8") as lines:
            for record in map(json.loads, islice(filter(str.strip, lines), arguments.limit)):
                if record["word"] not in labels:
                    parser.error(f"{path} holds '{record['word']}'; the network knows {', '.join(labels)}.")
                trace = join(list(map(complex, xs, ys)) for xs, ys, *_ in record["drawing"])
                picture = torch.from_numpy(rasterise(trace)[np.newaxis, np.newaxis])
                guess = labels[classify(table["layers"], picture)]
                guesses.setdefault(record["word"], Counter())[guess] += 1
    if not guesses:
        parser.error("The files hold no drawings.")
    for word, counts in guesses.items():
        mistakes = ", ".join(f"{count} {guess}" for guess, count in counts.most_common() if guess != word)
        print(f"{word:9} {counts[word]} of {counts.total()}  {mistakes}")
    right = sum(counts[word] for word, counts in guesses.items())
    total = sum(counts.total() for counts in guesses.values())
    low, high = binomtest(right, total).proportion_ci()
    print(f"{'all':9} {right} of {total}  {right / total:.1%} (95% interval {low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
