"""Prints, for each layer of a `transformers` decoder, one row's attention and the logits that its hidden state gives.

Usage: reference_inside.py MODEL_FOLDER QUESTION_AS_JSON
"""

import json
import sys

import torch
from transformers import AutoModelForCausalLM


def main():
    question = json.loads(sys.argv[2])
    model = AutoModelForCausalLM.from_pretrained(sys.argv[1], attn_implementation="eager", dtype=torch.float32).eval()
    count, live = len(question["tokens"]), len(question["positions"])
    cached = count - live
    seen = torch.ones(count, count).tril().bool()
    seen[cached:, :cached] = torch.arange(cached)[None, :] < torch.tensor(question["cached"])[:, None]
    seen[cached:, cached:] = torch.tensor(question["sees"]).reshape(live, live)
    with torch.no_grad():
        output = model(
            input_ids=torch.tensor([question["tokens"]]),
            position_ids=torch.tensor([list(range(cached)) + question["positions"]]),
            attention_mask=torch.where(seen, 0.0, -1e30)[None, None],
            output_attentions=True,
            output_hidden_states=True,
        )
        row = cached + question["row"]
        # The first hidden state is the embedding, and the last has been through the final norm already.
        hidden = [model.model.norm(states[0, row]) for states in output.hidden_states[1:-1]]
        logits = [*map(model.lm_head, hidden), output.logits[0, row]]
        attention = [weights[0, :, row].mean(0) for weights in output.attentions]
        print(json.dumps([[own.tolist(), scores.tolist()] for own, scores in zip(attention, logits, strict=True)]))


if __name__ == "__main__":
    main()
