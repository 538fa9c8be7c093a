"""Takes two steps of a TRL trainer on an export as it is. Usage: train_on_export.py sft|dpo FOLDER"""

import math
import sys
from importlib.resources import files

from datasets import load_dataset
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

method, folder = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-360M-Instruct")
# SmolLM2's own template leaves tool calls out.
tokenizer.chat_template = (files("trl") / "chat_templates" / "qwen2_5.jinja").read_text()
shape = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
LlamaForCausalLM(LlamaConfig(vocab_size=len(tokenizer), **shape)).save_pretrained(f"{folder}-model")

config, trainer = {"sft": (SFTConfig, SFTTrainer), "dpo": (DPOConfig, DPOTrainer)}[method]
options = {"max_steps": 2, "per_device_train_batch_size": 1, "max_length": None, "use_cpu": True, "bf16": False}
trainer = trainer(
    model=f"{folder}-model",
    processing_class=tokenizer,
    train_dataset=load_dataset(folder, cache_dir=f"{folder}-cache")["train"],
    args=config(output_dir=f"{folder}-run", report_to="none", save_strategy="no", **options),
)
row = trainer.train_dataset[0]
tokens = row["input_ids"] if method == "sft" else row["prompt_ids"]
assert '<tool_call>\n{"name": "' in tokenizer.decode(tokens)
loss = trainer.train().training_loss
assert math.isfinite(loss) and loss > 0
