"""Trains an agent with TRL's GRPO against `maskworld serve --tasks`. Its only reward is each task's checks.

Tasks of other seeds are played before and after, greedily.
"""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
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
    {"role": "system", "content": "Give one command at a time, and then a report."},
    {"role": "user", "content": 'Please stop the machine "lamp". Then what is the room of the opening "shed"?'},
    {"role": "assistant", "content": "stop lamp"},
    {"role": "user", "content": "It is idle."},
    {"role": "assistant", "content": "inspect shed"},
    {"role": "user", "content": "It is open, in the yard."},
    {"role": "assistant", "content": "done: yard"},
    {"role": "user", "content": 'Close the opening "box". Next, tell me the status of the machine "mixer".'},
    {"role": "assistant", "content": "close box"},
    {"role": "user", "content": "It is closed."},
    {"role": "assistant", "content": "check mixer"},
    {"role": "user", "content": "It is running, in the pantry."},
    {"role": "assistant", "content": "done: running"},
]
FIRST_HELD_OUT_SEED = 1_000_000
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

    def play(self, trainer: GRPOTrainer, seeds: list[int], sampled: bool) -> list[Rollout]:
        episodes = [Episode(self.server, seed) for seed in seeds]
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

    def roll_out(self, seeds: list[str], trainer: GRPOTrainer) -> dict[str, Any]:
        """A group shares its seed, so its members have the same task and meet the same fault."""
        rollouts = self.play(trainer, [int(seed) for seed in seeds], sampled=True)
        return {
            "prompt_ids": [own.prompt for own in rollouts],
            "completion_ids": [own.completion for own in rollouts],
            "env_mask": [own.is_own for own in rollouts],
            "logprobs": None,
            "score": [own.episode.score for own in rollouts],
        }

    def examine(self, trainer: GRPOTrainer) -> dict[str, float]:
        seeds = list(range(FIRST_HELD_OUT_SEED, FIRST_HELD_OUT_SEED + self.options.held_out))
        parts = [seeds[start : start + TASKS_AT_ONCE] for start in range(0, len(seeds), TASKS_AT_ONCE)]
        scores = [rollout.episode.score for part in parts for rollout in self.play(trainer, part, sampled=False)]
        return {"solved": sum(score > 0.999 for score in scores), "tasks": len(seeds), "score": mean(scores)}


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
    parser.add_argument("--held-out", type=int, default=64, help="tasks to play before and after")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--action-tokens", type=int, default=10)
    parser.add_argument("--reply-tokens", type=int, default=12, help="the agent reads only so much of a reply")
    parser.add_argument("--temperature", type=float, default=0.8)
    parser.add_argument("--rate", type=float, default=2e-4)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    options = read_options()
    player = Player(options)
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
    seeds = range(options.steps * options.tasks * config.world_size)
    trainer = GRPOTrainer(
        model=options.model,
        processing_class=player.tokenizer,
        args=config,
        train_dataset=Dataset.from_dict({"prompt": [str(seed) for seed in seeds]}),
        rollout_func=player.roll_out,
        reward_funcs=success,
        peft_config=LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM"),
    )
    before = player.examine(trainer)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(options.out))
    after = player.examine(trainer)
    trainer.save_model()
    if trainer.is_world_process_zero():
        curve = [entry["reward"] for entry in trainer.state.log_history if "reward" in entry]
        result = json.dumps({"before": before, "after": after, "curve": curve})
        (options.out / "result.json").write_text(result)
        print(result)


if __name__ == "__main__":
    main()
