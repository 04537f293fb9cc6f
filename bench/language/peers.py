"""Time one batch in PyTorch transformers, or write the model as GGUF for llama.cpp. run.ts calls this.

python peers.py time MODEL_DIR DTYPE THREADS BATCH NEW_TOKENS PROMPT_TOKEN…
python peers.py gguf MODEL_DIR OUT
"""

import sys
import time

import gguf
import torch
from transformers import AutoModelForCausalLM


def seconds(folder: str, dtype: str, threads: int, batch: int, new: int, prompt: list[int]) -> float:
    torch.set_num_threads(threads)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=getattr(torch, dtype)).eval()

    @torch.inference_mode()
    def generate(count: int) -> None:
        # The prompt is read once, as Tercet and llama.cpp do.
        cache = model(torch.tensor([prompt[:-1]]), logits_to_keep=1).past_key_values
        cache.batch_repeat_interleave(batch)
        ids = torch.tensor([prompt] * batch)
        options = {"do_sample": True, "top_k": 64, "min_new_tokens": count, "max_new_tokens": count}
        model.generate(ids, attention_mask=torch.ones_like(ids), past_key_values=cache, **options)

    generate(2)
    started = time.perf_counter()
    generate(new)
    return time.perf_counter() - started


def write_gguf(folder: str, out: str) -> None:
    """The file serves for timing only: it has no vocabulary, and its query and key rows are not reordered."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    config = model.config
    writer = gguf.GGUFWriter(out, "llama")
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_vocab_size(config.vocab_size)
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, weight in model.named_parameters():
        kind = gguf.GGMLQuantizationType.Q8_0 if weight.dim() == 2 else gguf.GGMLQuantizationType.F32
        rounded = gguf.quantize(weight.detach().numpy(), kind)
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), rounded, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


match sys.argv[1:]:
    case ["time", folder, dtype, threads, batch, new, *prompt]:
        print(seconds(folder, dtype, int(threads), int(batch), int(new), [int(token) for token in prompt]))
    case ["gguf", folder, out]:
        write_gguf(folder, out)
    case _:
        sys.exit(__doc__)
