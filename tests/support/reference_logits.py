"""Writes `transformers`' logits for the live tokens to stdout, as little-endian f32.

Usage: reference_logits.py MODEL_FOLDER TOKEN_IDS_AS_JSON CONTEXT_LENGTH
"""

import json
import sys

import torch
from transformers import AutoModelForMaskedLM


def main() -> None:
    folder, tokens, context = sys.argv[1], json.loads(sys.argv[2]), int(sys.argv[3])
    model = AutoModelForMaskedLM.from_pretrained(folder, attn_implementation="eager").eval()
    masks = None
    if context:
        # The context attends only to itself; live tokens attend to everything.
        position = torch.arange(len(tokens))
        query, key = position[:, None], position[None, :]
        seen = (query >= context) | (key < context)
        near = (query - key).abs() <= model.config.local_attention // 2
        masks = {
            kind: torch.where(allowed, 0.0, -1e30)[None, None]
            for kind, allowed in [("full_attention", seen), ("sliding_attention", seen & near)]
        }
    with torch.no_grad():
        logits = model(input_ids=torch.tensor([tokens]), attention_mask=masks).logits
    sys.stdout.buffer.write(logits[0, context:].numpy().astype("<f4").tobytes())


if __name__ == "__main__":
    main()
