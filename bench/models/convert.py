#!/usr/bin/env python3
"""Turn the benchmarks' two models into files for llama-server, without PyTorch.

usage: convert.py FOLDER OUT.gguf      FOLDER holds all-MiniLM-L6-v2 or a SmolLM2, as Hugging Face has it
needs: pip install gguf ml_dtypes safetensors
"""
import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  lets numpy read bfloat16
from safetensors.numpy import load_file

folder, target = Path(sys.argv[1]), sys.argv[2]
config, tokenizer = (json.loads((folder / name).read_text(encoding="utf-8")) for name in ("config.json", "tokenizer.json"))
bert = config["model_type"] == "bert"
heads, layers = config["num_attention_heads"], config["num_hidden_layers"]
shared_heads = config.get("num_key_value_heads", heads)

out = gguf.GGUFWriter(target, config["model_type"])
out.add_block_count(layers)
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_head_count(heads)

vocabulary = tokenizer["model"]["vocab"]
tokens, special = sorted(vocabulary, key=vocabulary.get), {t["content"] for t in tokenizer["added_tokens"]}
out.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
if bert:
    out.add_layer_norm_eps(config["layer_norm_eps"])
    out.add_causal_attention(False)
    out.add_pooling_type(gguf.PoolingType.MEAN)
    out.add_tokenizer_model("bert")
    out.add_token_type_count(config["type_vocab_size"])
    # WordPiece marks the pieces within a word, and llama.cpp those that start one.
    out.add_token_list([t if t in special else t[2:] if t.startswith("##") else "\u2581" + t for t in tokens])
else:
    out.add_head_count_kv(shared_heads)
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_add_bos_token(False)
    out.add_token_list(tokens)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(out)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT if bert else gguf.MODEL_ARCH.LLAMA, layers)
for name, tensor in load_file(folder / "model.safetensors").items():
    if name.startswith("pooler.") or name.endswith("position_ids"):
        continue
    tensor = tensor.astype("float32")
    if name.endswith(("q_proj.weight", "k_proj.weight")):  # llama.cpp rotates neighbours, and not halves
        n = heads if "q_proj" in name else shared_heads
        tensor = tensor.reshape(n, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    kind = gguf.GGMLQuantizationType.F32 if bert or tensor.ndim == 1 else gguf.GGMLQuantizationType.Q8_0
    out.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), gguf.quants.quantize(tensor, kind), raw_dtype=kind)
out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
