"""Times maskworld and PyTorch `transformers` in turn, on the same weights, tokens and threads.

Usage: side_by_side.py [--binary PATH] [--threads N] [--rounds N]
"""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable

import torch
from transformers import AutoModelForMaskedLM

MODEL = "answerdotai/ModernBERT-base"
MASK = 50284
RANK = 16


def tokens(context: int, live: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The inputs of `maskworld bench`, and the labels of their masks."""
    plain = (torch.arange(context + live) * 7919 + 13) % 20000
    inputs, labels = plain.clone(), torch.full_like(plain, -100)
    inputs[context + 1 :: 2], labels[context + 1 :: 2] = MASK, plain[context + 1 :: 2]
    return inputs[None], labels[None]


def median_ms(work: Callable[[], object], runs: int = 5) -> float:
    work()
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(1e3 * (time.perf_counter() - started))
    return statistics.median(times)


class LowRank(torch.nn.Module):
    def __init__(self, frozen: torch.nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = torch.nn.Linear(frozen.in_features, RANK, bias=False)
        self.up = torch.nn.Linear(RANK, frozen.out_features, bias=False)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.frozen(x) + 2 * self.up(self.down(x))


def training_step() -> Callable[[], None]:
    """Six examples through a LoRA model whose head runs only at the masks. It has no context cache."""
    model = AutoModelForMaskedLM.from_pretrained(MODEL, sparse_prediction=True).requires_grad_(False)
    for layer in model.model.layers:
        for owner, name in [(layer.attn, "Wqkv"), (layer.attn, "Wo"), (layer.mlp, "Wi"), (layer.mlp, "Wo")]:
            setattr(owner, name, LowRank(getattr(owner, name)))
    inputs, labels = (tensor.repeat(6, 1) for tensor in tokens(120, 65))
    return lambda: model(input_ids=inputs, labels=labels).loss.backward()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/maskworld")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    model, train = AutoModelForMaskedLM.from_pretrained(MODEL).eval(), training_step()
    inputs, _ = tokens(512, 64)

    rounds: dict[str, list[dict[str, float]]] = {"transformers": [], "int8": [], "f32": []}
    for _ in range(arguments.rounds):
        with torch.inference_mode():
            figures = {
                "prefill_ms": median_ms(lambda: model.model(input_ids=inputs[:, :512])),
                "step_ms": median_ms(lambda: model(input_ids=inputs)),
            }
        rounds["transformers"].append(figures | {"train_examples_per_s": 6e3 / median_ms(train, runs=2)})
        for precision in ["int8", "f32"]:
            command = [arguments.binary, "bench", "--json", "--training", "--runs", "5", "--precision", precision]
            command += ["--model", MODEL]
            threads = {"RAYON_NUM_THREADS": str(arguments.threads)}
            rounds[precision].append(json.loads(subprocess.check_output(command, env=os.environ | threads)))

    medians = {
        who: {key: statistics.median(run[key] for run in runs) for key in runs[0]} for who, runs in rounds.items()
    }
    for who, figures in medians.items():
        print(who)
        for key, value in figures.items():
            theirs = medians["transformers"].get(key)
            gain = f"  {theirs / value if key.endswith('_ms') else value / theirs:.2f}x" if theirs else ""
            print(f"  {key:<24}{value:9.2f}{gain}")


if __name__ == "__main__":
    main()
