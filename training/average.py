"""Writes the mean of two adapters, of which the second was trained on from the first.

Usage: average.py EARLIER LATER OUT
"""

import sys

from safetensors import safe_open
from safetensors.numpy import load_file, save_file


def main(earlier: str, later: str, out: str) -> None:
    first, second = load_file(earlier), load_file(later)
    mean = {name: ((first[name].astype("f4") + own) / 2).astype(own.dtype) for name, own in second.items()}
    with safe_open(later, "numpy") as file:
        save_file(mean, out, file.metadata())


if __name__ == "__main__":
    main(*sys.argv[1:])
