"""Trains an agent with TRL's GRPO against `maskworld serve`. Its only reward is the scenario's success checks.

Scenarios named `train-…` are learned from. Those with any other prefix are played before and after, greedily.
"""

import argparse
import json
import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig
from transformers import AutoTokenizer
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig, GRPOTrainer
from trl.models import unwrap_model_for_generation
from world import Episode, Server

# A model this small never stumbles on a command, and so never earns anything, without examples.
LEAD = [
    {"role": "system", "content": "Answer with one command."},
    {"role": "user", "content": "The lamp is too bright."},
    {"role": "assistant", "content": "stop the lamp"},
    {"role": "user", "content": "I want to see in the box."},
    {"role": "assistant", "content": "open the box"},
]
GAP = "\0"
TASKS_AT_ONCE = 32


@dataclass
class Rollout:
    episode: Episode
    prompt: list[int]
    completion: list[int] = field(default_factory=list)
    # Only the agent's own tokens are learned from.
    is_own: list[int] = field(default_factory=list)

    def add(self, tokens: list[int], is_own: bool) -> None:
        self.completion += tokens
        self.is_own += [int(is_own)] * len(tokens)


class Player:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.server = Server(options.server[int(os.environ.get("RANK", "0")) % len(options.server)])
        self.tokenizer = AutoTokenizer.from_pretrained(options.model, padding_side="left")
        turns = [{"role": role, "content": GAP} for role in ["user", "assistant", "user"]]
        layout = self.tokenizer.apply_chat_template(LEAD + turns, tokenize=False, add_generation_prompt=True)
        self.opening, self.to_agent, self.to_world, _ = [self.encode(part, False) for part in layout.split(GAP)]

    def encode(self, text: str, is_foreign: bool = True) -> list[int]:
        """Nothing that the world says can spell a special token."""
        return self.tokenizer(text, add_special_tokens=False, split_special_tokens=is_foreign)["input_ids"]

    def speak(self, model: Any, rollouts: list[Rollout], sampled: bool) -> list[str]:
        batch = self.tokenizer.pad(
            {"input_ids": [own.prompt + own.completion for own in rollouts]}, return_tensors="pt"
        )
        sampling = {"temperature": self.options.temperature, "top_k": 0, "top_p": 1.0} if sampled else {}
        written = model.generate(
            **batch.to(model.device), max_new_tokens=self.options.action_tokens, do_sample=sampled, **sampling
        )
        actions, end = [], self.tokenizer.eos_token_id
        for rollout, tokens in zip(rollouts, written[:, batch["input_ids"].shape[1] :].tolist()):
            tokens = tokens[: tokens.index(end) + 1] if end in tokens else tokens
            rollout.add(tokens, True)
            actions.append(self.tokenizer.decode(tokens, skip_special_tokens=True).strip().rstrip("."))
        return actions

    def play(self, trainer: GRPOTrainer, scenarios: list[str], seed: int, sampled: bool) -> list[Rollout]:
        episodes = [Episode(self.server, scenario, seed) for scenario in scenarios]
        playing = rollouts = [Rollout(own, self.opening + self.encode(own.prompt) + self.to_agent) for own in episodes]
        with unwrap_model_for_generation(trainer.model_wrapped, trainer.accelerator) as model, torch.no_grad():
            for turn in range(self.options.turns):
                actions = self.speak(model, playing, sampled)
                with ThreadPoolExecutor() as pool:
                    replies = list(pool.map(Episode.step, [own.episode for own in playing], actions))
                waiting = [(own, reply) for own, reply in zip(playing, replies) if not own.episode.done]
                if not waiting or turn + 1 == self.options.turns:
                    break
                for rollout, reply in waiting:
                    has_ended = rollout.completion[-1] == self.to_world[0]
                    read = self.encode(reply)[: self.options.reply_tokens]
                    rollout.add(self.to_world[has_ended:] + read + self.to_agent, False)
                playing = [rollout for rollout, _ in waiting]
        for episode in episodes:
            episode.close()
        return rollouts

    def roll_out(self, scenarios: list[str], trainer: GRPOTrainer) -> dict[str, Any]:
        """A group shares its seed, so its members meet the same faults."""
        rollouts = self.play(trainer, scenarios, trainer.state.global_step, sampled=True)
        return {
            "prompt_ids": [own.prompt for own in rollouts],
            "completion_ids": [own.completion for own in rollouts],
            "env_mask": [own.is_own for own in rollouts],
            "logprobs": None,
            "score": [own.episode.score for own in rollouts],
        }

    def examine(self, trainer: GRPOTrainer, scenarios: list[str]) -> dict[str, int]:
        parts = [scenarios[start : start + TASKS_AT_ONCE] for start in range(0, len(scenarios), TASKS_AT_ONCE)]
        rollouts = [rollout for part in parts for rollout in self.play(trainer, part, 0, sampled=False)]
        return {"solved": sum(own.episode.score > 0.999 for own in rollouts), "tasks": len(scenarios)}


def success(score: list[float], **_: Any) -> list[float]:
    return score


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", nargs="+", default=["http://127.0.0.1:8000"], help="processes take turns at these")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--out", type=Path, default=Path("agent"), help="a run goes on from its last checkpoint here")
    parser.add_argument("--steps", type=int, default=50)
    parser.add_argument("--group", type=int, default=4, help="episodes of each task")
    parser.add_argument("--tasks", type=int, default=4, help="in each step and process")
    parser.add_argument("--turns", type=int, default=2)
    parser.add_argument("--action-tokens", type=int, default=7)
    parser.add_argument("--reply-tokens", type=int, default=12, help="the agent reads only so much of a reply")
    parser.add_argument("--temperature", type=float, default=0.8)
    parser.add_argument("--rate", type=float, default=2e-4)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    options = read_options()
    player, splits = Player(options), dict[str, list[str]]()
    for name in player.server.ask("/metadata")["scenarios"]:
        splits.setdefault(name.split("-")[0], []).append(name)
    if "train" not in splits:
        raise SystemExit(f"{player.server.url} serves no scenario named train-…")
    has_gpu = torch.cuda.is_available()
    config = GRPOConfig(
        output_dir=str(options.out),
        max_steps=options.steps,
        num_generations=options.group,
        per_device_train_batch_size=options.group * options.tasks,
        learning_rate=options.rate,
        temperature=options.temperature,
        seed=options.seed,
        use_cpu=not has_gpu,
        bf16=has_gpu,
        gradient_checkpointing=False,
        model_init_kwargs={"dtype": "float32"},
        logging_steps=1,
        save_steps=10,
        save_total_limit=1,
        report_to="none",
    )
    # TRL drops a batch that is not full, and would learn nothing from fewer scenarios than a step takes.
    lessons = splits.pop("train")
    lessons *= math.ceil(options.tasks * config.world_size / len(lessons))
    trainer = GRPOTrainer(
        model=options.model,
        processing_class=player.tokenizer,
        args=config,
        train_dataset=Dataset.from_dict({"prompt": lessons}),
        rollout_func=player.roll_out,
        reward_funcs=success,
        peft_config=LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM"),
    )
    before = {split: player.examine(trainer, names) for split, names in splits.items()}
    trainer.train(resume_from_checkpoint=get_last_checkpoint(options.out))
    after = {split: player.examine(trainer, names) for split, names in splits.items()}
    trainer.save_model()
    if trainer.is_world_process_zero():
        curve = [entry["reward"] for entry in trainer.state.log_history if "reward" in entry]
        result = json.dumps({"before": before, "after": after, "curve": curve})
        (options.out / "result.json").write_text(result)
        print(result)


if __name__ == "__main__":
    main()
