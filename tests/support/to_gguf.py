"""Writes a Llama checkpoint as GGUF, so that the tests can serve it with llama.cpp: to_gguf.py HUB_ID OUT."""

import json
import sys
from pathlib import Path

import gguf
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file


def main() -> None:
    names = ["config.json", "tokenizer.json", "tokenizer_config.json"]
    from_hub = [hf_hub_download(sys.argv[1], name) for name in [*names, "model.safetensors"]]
    config, tokenizer, settings = (json.loads(Path(path).read_text()) for path in from_hub[:-1])
    writer, layers = gguf.GGUFWriter(sys.argv[2], "llama"), config["num_hidden_layers"]
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    words = sorted(tokenizer["model"]["vocab"], key=tokenizer["model"]["vocab"].get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(words)
    writer.add_token_types([gguf.TokenType.CONTROL if word in special else gguf.TokenType.NORMAL for word in words])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings["chat_template"])

    renamer = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    half = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, tensor in load_file(from_hub[-1]).items():
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring pairs, and transformers the two halves of a head.
            tensor = tensor.reshape(-1, 2, half, tensor.shape[1]).transpose(1, 2).reshape(tensor.shape)
        values = tensor.half() if tensor.ndim == 2 else tensor.float()
        writer.add_tensor(renamer.get_name(name, try_suffixes=[".weight"]), values.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main()
