"""Writes tests/fixtures/families: a tiny random checkpoint of each family, saved and run by its own authors' code.

    python reference_families.py DLLM_CHECKOUT SDAR_CHECKOUT OUT

It needs the transformers release that dllm pins (4.57), with torch and einops.
"""

import importlib
import json
import sys
import types
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

LETTERS = [chr(code) for code in range(33, 127)] + ["\u0120", "\u010a"]
MERGES = [("[", "/"), ('"', ","), ("o", "k")]
WORDS = LETTERS + ["".join(pair) for pair in MERGES]
CHATML = (
    "{% for turn in messages %}<|im_start|>{{ turn.role }}\n{{ turn.content.strip() }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n"
    "{% if enable_thinking is defined and not enable_thinking %}<think></think>{% endif %}{% endif %}"
)
HEADERS = (
    "{{ bos_token }}{% for turn in messages %}<|head|>{{ turn['role'] }}\n\n{{ turn['content'] | trim }}<|eot_id|>"
    "{% endfor %}<|head|>assistant{{ '\n\n' }}"
)
BRACKETS = "{% for turn in messages %}\n[{{ turn.role }}]\n{{ turn.content }}\n{% endfor %}\n[Answer]{{ '\n' }}"
QWEN = ["<|endoftext|>", "<|im_start|>", "<|im_end|>", "<think>", "</think>"]
MESSAGES = [{"role": "system", "content": "Be a shop."}, {"role": "user", "content": 'get(id="A1", n=2)'}]
SIZES = {"hidden_size": 32, "intermediate_size": 40, "num_hidden_layers": 2, "num_attention_heads": 4}
VOCABULARY, LENGTH, BLOCK = 108, 24, 8


def package(name: str, path: Path | None = None, **contents: Any) -> None:
    """Makes a package importable without running its __init__, which would pull in GPU libraries."""
    module = types.ModuleType(name)
    module.__dict__.update(contents, __path__=[str(path)] if path else [])
    sys.modules[name] = module


def stand_in_for_flash_attention() -> None:
    functional = torch.nn.functional

    def attend(query: Any, key: Any, value: Any, causal: bool, softmax_scale: float) -> Any:
        parts = [part.transpose(1, 2) for part in (query, key, value)]
        mixed = functional.scaled_dot_product_attention(*parts, is_causal=causal, scale=softmax_scale, enable_gqa=True)
        return mixed.transpose(1, 2)

    package("flash_attn", flash_attn_func=attend, flash_attn_varlen_func=None)
    package(
        "flash_attn.ops.triton.layer_norm",
        rms_norm_fn=lambda x, weight, bias, eps: functional.rms_norm(x, weight.shape, weight, eps),
    )
    package("sdar.fused_linear_diffusion_cross_entropy", FusedLinearDiffusionCrossEntropyLoss=None)
    vars(transformers.utils)["LossKwargs"] = transformers.utils.TransformersKwargs


def write_tokenizer(folder: Path, specials: list[str], mask: str | None, template: str, loose: bool) -> Any:
    core = Tokenizer(models.BPE({word: index for index, word in enumerate(WORDS)}, MERGES))
    core.pre_tokenizer, core.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    core.add_special_tokens(specials + ([mask] if mask else []))
    roles = {"pad_token": specials[0], "eos_token": specials[0], "bos_token": specials[1], "mask_token": mask}
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=core, chat_template=template, **roles)
    tokenizer.save_pretrained(folder, save_jinja_files=loose)
    (folder / "special_tokens_map.json").unlink()
    (folder / "tokenizer.json").write_text(core.to_str())
    if loose:
        core.model.save(str(folder))
        (folder / "tokenizer.json").unlink()
    return tokenizer


def randomise(model: Any) -> None:
    """Weights are exact in bf16. Special tokens get scores near 0, so that a sample is plain text."""
    torch.manual_seed(5)
    for name, weights in model.named_parameters():
        is_gain = weights.ndim == 1 and not name.endswith("bias")
        weights.data = torch.randn_like(weights) * 0.3 + is_gain
        if len(weights) == VOCABULARY:
            weights.data *= 3
            weights.data[[len(LETTERS), *range(len(WORDS), VOCABULARY)]] *= 0.02
    model.to(torch.bfloat16)


def main() -> None:
    dllm, sdar, out = map(Path, sys.argv[1:])
    for name in ["dllm", "dllm.core", "dllm.pipelines"]:
        package(name, dllm.joinpath(*name.split(".")))
    for name in ["a2d", "a2d.models", "dream", "dream.models", "llada", "llada.models"]:
        package(f"dllm.pipelines.{name}", dllm.joinpath("dllm", "pipelines", *name.split(".")))
    package("sdar", sdar / "training/model/SDAR-4B-Chat")
    sys.path.append(str(sdar))
    load = importlib.import_module
    qwen2, qwen3 = (load(f"dllm.pipelines.a2d.models.{name}.modeling_{name}") for name in ["qwen2", "qwen3"])
    dream, llada = (load(f"dllm.pipelines.{name}.models.modeling_{name}") for name in ["dream", "llada"])
    samplers, bd3lm = load("dllm.core.samplers"), load("dllm.core.samplers.bd3lm")
    dream_sampler = load("dllm.pipelines.dream.sampler").DreamSampler
    chat, masked = transformers.LlamaForCausalLM, transformers.ModernBertForMaskedLM
    stand_in_for_flash_attention()
    blockwise, generate = load("sdar.modeling_sdar"), load("generate")
    # SDAR's sampler has no greedy mode that keeps its confidences.
    torch.multinomial = lambda probabilities, num_samples: probabilities.argmax(-1, keepdim=True)

    ids = {"vocab_size": VOCABULARY, "pad_token_id": len(WORDS), "eos_token_id": len(WORDS), "bos_token_id": None}
    decoder = SIZES | ids | {"num_key_value_heads": 2, "rope_theta": 500.0, "max_position_embeddings": 8192}
    wide, tied, mask_id = {"head_dim": 16}, {"tie_word_embeddings": True}, {"mask_token_id": len(WORDS) + len(QWEN)}
    renamed = {"d_model": 32, "mlp_hidden_size": 40, "n_layers": 2, "n_heads": 4, "n_kv_heads": 4, "rope": True}
    renamed |= {"block_type": "llama", "layer_norm_type": "rms", "activation_type": "silu", "weight_tying": False}
    renamed |= {"embedding_size": VOCABULARY, "max_sequence_length": 8192, "include_bias": False, "rope_theta": 500.0}
    renamed |= {"include_qkv_bias": False, "mask_token_id": len(WORDS) + 4, "init_device": "cpu"}
    local = {"local_attention": 16, "global_attn_every_n_layers": 2, "cls_token_id": None, "sep_token_id": None}
    bert = ["[PAD]", "[CLS]", "[SEP]", "[unused0]"], "[MASK]", BRACKETS
    qwen, headed = (QWEN, "<|mask|>", CHATML), ["<|endoftext|>", "<|start|>", "<|head|>", "<|eot_id|>"]
    families = {
        "sdar": (blockwise.SDARForCausalLM, decoder | wide | {"fuse_cross_entropy": False}, (QWEN, "<|MASK|>", CHATML)),
        "qwen3-mdlm": (qwen3.A2DQwen3LMHeadModel, decoder | wide | tied, qwen),
        "qwen2-bd3lm": (qwen2.A2DQwen2LMHeadModel, decoder | tied, qwen),
        "llada": (llada.LLaDAModelLM, renamed | ids, (headed, "<|mdm_mask|>", HEADERS)),
        "dream": (dream.DreamModel, decoder | mask_id, qwen),
        "modernbert-chat": (masked, SIZES | ids | local, bert),
        "llama": (chat, decoder | tied, (QWEN, None, CHATML)),
    }
    for name, (build, settings, (specials, mask, template)) in families.items():
        folder = out / name
        configs = [build.config_class(**settings) for _ in range(2)]
        # Left to itself, LLaDA builds its layers on a GPU.
        model, exact = (
            build(own, llada.LLaDAModel(llada.create_model_config_from_pretrained_config(own), False))
            if name == "llada"
            else build(own)
            for own in configs
        )
        randomise(model)
        model.save_pretrained(folder, max_shard_size="30KB" if name == "sdar" else "1MB")
        (folder / "generation_config.json").unlink(missing_ok=True)
        exact.eval().load_state_dict(model.state_dict())
        tokenizer = write_tokenizer(folder, specials, mask, template, loose=name in ["sdar", "dream"])
        thinking = {} if name == "sdar" else {"enable_thinking": False}
        prompt = tokenizer.apply_chat_template(MESSAGES, add_generation_prompt=True, **thinking)
        tokens = torch.tensor([prompt + [tokenizer.mask_token_id or 0, 7] * 4])
        sight, samples = {}, []
        if name == "sdar":
            blocks = torch.arange(tokens.shape[1]) // 4
            sight = {"attention_mask": (blocks[None] <= blocks[:, None])[None], "use_cache": False}
            for order, strategy in [("quota", "static"), ("threshold", "dynamic")]:
                sample = generate.block_diffusion_generate(
                    exact,
                    {"input_ids": torch.tensor([prompt])},
                    tokenizer.mask_token_id,
                    LENGTH,
                    block_length=4,
                    denoising_steps=4,
                    remasking_strategy=f"low_confidence_{strategy}",
                    confidence_threshold=0.3,
                )
                samples.append((order, 1, sample[0, len(prompt) :]))
        elif name == "llama":
            samples.append(("quota", 1, exact.generate(torch.tensor([prompt]), max_new_tokens=LENGTH)[0, -LENGTH:]))
        else:
            sampler = {"qwen2-bd3lm": samplers.BD3LMSampler, "dream": dream_sampler}.get(name, samplers.MDLMSampler)
            greedy = {"max_new_tokens": LENGTH, "block_size": BLOCK, "temperature": 0.0, "top_k": None}
            orders = {"quota": "maskgit_plus", "margin": "topk_margin", "entropy": "entropy"}
            runs = [(order, 2) for order in orders] if name == "dream" else [("quota", 1), ("quota", 2)]
            for order, quota in runs:
                run = sampler(model=exact, tokenizer=tokenizer).sample
                samples.append(
                    (order, quota, run([prompt], steps=LENGTH // quota, alg=orders[order], **greedy)[0, -LENGTH:])
                )
        if name == "qwen2-bd3lm":
            sight = {"attention_mask": bd3lm._prepare_for_sampling(tokens, BLOCK, tokenizer.pad_token_id)[0]}
        logits = exact(tokens, **sight).logits[0, -8:]
        expected = {
            "messages": MESSAGES,
            "prompt": prompt,
            "tokens": tokens[0].tolist(),
            "last_logits": [round(logit, 4) for logit in logits.flatten().tolist()],
            "block_size": {"sdar": 4, "dream": None, "llama": 1}.get(name, BLOCK),
            "samples": [
                {"order": order, "quota": quota, "length": len(sample), "text": tokenizer.decode(sample)}
                for order, quota, sample in samples
            ],
        }
        (folder / "expected.json").write_text(json.dumps(expected) + "\n")
        print(name, len(prompt), expected["samples"])


if __name__ == "__main__":
    main()
