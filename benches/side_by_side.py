"""Times maskworld and PyTorch `transformers` in turn, on the same weights, tokens and threads.

Usage: side_by_side.py [--model smollm2|modernbert] [--binary PATH] [--threads N] [--rounds N]
"""

import argparse
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

MODELS = {"smollm2": "HuggingFaceTB/SmolLM2-360M-Instruct", "modernbert": "answerdotai/ModernBERT-base"}
MASK = 50284
RANK = 16


def tokens(context: int, live: int) -> tuple[torch.Tensor, torch.Tensor]:
    """The inputs of `maskworld bench`, and the labels of their masks."""
    plain = (torch.arange(context + live) * 7919 + 13) % 20000
    inputs, labels = plain.clone(), torch.full_like(plain, -100)
    inputs[context + 1 :: 2], labels[context + 1 :: 2] = MASK, plain[context + 1 :: 2]
    return inputs[None], labels[None]


def median_ms(work: Callable[[], object], runs: int) -> float:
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


def load(name: str) -> Any:
    if name == "modernbert":
        return AutoModelForMaskedLM.from_pretrained(MODELS[name], sparse_prediction=True).requires_grad_(False)
    return AutoModelForCausalLM.from_pretrained(MODELS[name], dtype=torch.float32).requires_grad_(False)


def training_step(name: str) -> Callable[[], None]:
    """Six examples through a LoRA model whose head runs only at the masks. It has no context cache."""
    model = load(name)
    for owner in list(model.model.layers.modules()):
        for own_name, child in owner.named_children():
            if isinstance(child, torch.nn.Linear):
                setattr(owner, own_name, LowRank(child))
    inputs, labels = (tensor.repeat(6, 1) for tensor in tokens(120, 65))
    if name == "modernbert":
        return lambda: model(input_ids=inputs, labels=labels).loss.backward()
    # The decoder has no mask token, and which token stands there makes no difference to the time.
    inputs, scored = inputs.clamp(max=model.config.vocab_size - 1), (labels[0] >= 0).nonzero()[:, 0]

    def step() -> None:
        logits = model(input_ids=inputs, logits_to_keep=scored, use_cache=False).logits
        torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels[:, scored].flatten()).backward()

    return step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=MODELS, default="smollm2")
    parser.add_argument("--binary", default="target/release/maskworld")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    model, train = load(arguments.model).eval(), training_step(arguments.model)
    inputs = tokens(512, 64)[0].clamp(max=model.config.vocab_size - 1)

    rounds: dict[str, list[dict[str, float]]] = {"transformers": [], "int8": []}
    for _ in range(arguments.rounds):
        with torch.inference_mode():
            figures = {"prefill_ms": median_ms(lambda: model.model(input_ids=inputs[:, :512]), runs=3)}
        rounds["transformers"].append(figures | {"train_examples_per_s": 6e3 / median_ms(train, runs=2)})
        command = [arguments.binary, "bench", "--json", "--training", "--runs", "3", "--model", arguments.model]
        threads = {"RAYON_NUM_THREADS": str(arguments.threads)}
        rounds["int8"].append(json.loads(subprocess.check_output(command, env=os.environ | threads)))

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
