"""The encoder in PyTorch transformers. encoder.ts sends a JSON request a line, and gets a JSON answer for each.

python torch_encoder.py THREADS MODEL_DIR LAYERS
"""

import itertools
import json
import sys
import time
from typing import TypedDict

import torch
from torch.nn.functional import layer_norm
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel

BATCH_SIZES = (16, 32, 64)


class Tokens(TypedDict):
    ids: list[int]
    starts: list[int]


@torch.inference_mode()
def encode(model: torch.nn.Module, sentences: list[Tokens], batch_size: int) -> list[torch.Tensor]:
    """The last layer's state at each word's first token, for the sentences from the shortest to the longest."""
    words = []
    for batch in itertools.batched(sorted(sentences, key=lambda sentence: len(sentence["ids"])), batch_size):
        ids = pad_sequence([torch.tensor(sentence["ids"]) for sentence in batch], batch_first=True, padding_value=-1)
        states = model(input_ids=ids.clamp(min=0), attention_mask=(ids >= 0).long()).last_hidden_state
        words += [row[sentence["starts"]] for row, sentence in zip(states, batch, strict=True)]
    return words


def seconds(model: torch.nn.Module, sentences: list[Tokens], batch_size: int) -> float:
    started = time.perf_counter()
    encode(model, sentences, batch_size)
    return time.perf_counter() - started


def main(threads: str, folder: str, layers: str) -> None:
    torch.set_num_threads(int(threads))
    exact = AutoModel.from_pretrained(folder, num_hidden_layers=int(layers), dtype=torch.float32).eval()
    models = {"float32": exact}
    if quantize := getattr(getattr(torch.ao, "quantization", None), "quantize_dynamic", None):
        models["dynamic int8"] = quantize(exact, {torch.nn.Linear}, dtype=torch.qint8)
    batch_sizes: dict[str, int] = {}

    for line in sys.stdin:
        match json.loads(line):
            case {"warmUp": sentences}:
                for name, model in models.items():
                    encode(model, sentences[:16], 16)
                    batch_sizes[name] = min(BATCH_SIZES, key=lambda size: seconds(model, sentences, size))
                answer = batch_sizes
            case {"time": sentences, "precision": name}:
                answer = seconds(models[name], sentences, batch_sizes[name])
            case {"states": sentence, "precision": name}:
                [states] = encode(models[name], [sentence], 1)
                answer = layer_norm(states, states.shape[-1:]).flatten().tolist()
            case request:
                raise ValueError(f"Unknown request: {request}")
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
