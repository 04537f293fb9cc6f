"""The open predictor and its training in PyTorch. training.ts sends a JSON request a line, and gets a JSON answer for each.

It follows src/main/extraction/predictor-network.ts, and takes its sizes from the weights.

python torch_predictor.py THREADS WEIGHTS_FILE
"""

import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional as F

type Batch = dict[str, Tensor]
type Dropout = Callable[[Tensor], Tensor]

INDICES = {"pairBuckets", "grids", "knownEnds", "actions", "rejectedSteps"}
DROPOUT = 0.15
MASK_POOL = 1 << 21
MASKED = -1e4


def split_heads(x: Tensor, heads: int) -> Tensor:
    return x.unflatten(-1, (heads, -1)).transpose(1, 2)


class Predictor:
    def __init__(self, path: str) -> None:
        self.weights: dict[str, Tensor] = {}
        for name, weight in load_file(path).items():
            # PyTorch keeps a linear layer's matrix as [outputs, inputs].
            own = weight.T if name.endswith(".weight") and weight.dim() == 2 else weight
            self.weights[name.removeprefix("predictor.")] = own.contiguous().clone().requires_grad_()

    def dense(self, name: str, x: Tensor) -> Tensor:
        return F.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def norm(self, name: str, x: Tensor) -> Tensor:
        return F.layer_norm(x, x.shape[-1:], self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def pairs(self, name: str, x: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Queries and keys, split into heads, and the bias for each pair's distance."""
        bias = F.embedding(batch["pairBuckets"], self.weights[f"{name}.distance"]).permute(2, 0, 1)
        query, key = (split_heads(self.dense(f"{name}.{side}", x), len(bias)) for side in ("from", "to"))
        return query, key, bias

    def read(self, batch: Batch, dropout: Dropout) -> Tensor:
        present = batch["present"]
        padding = ((1 - present) * MASKED).transpose(1, 2).unsqueeze(1)
        x = self.dense("projection", dropout(batch["features"]))
        for block in range(sum(name.endswith(".value.bias") for name in self.weights)):
            attention, convolution = f"attention{block}", f"convolution{block}"
            normal = self.norm(f"{attention}.norm", x)
            query, key, bias = self.pairs(attention, normal, batch)
            value = split_heads(self.dense(f"{attention}.value", normal), len(bias))
            attended = F.scaled_dot_product_attention(query, key, value, bias + padding).transpose(1, 2).flatten(2)
            x = x + dropout(self.dense(f"{attention}.output", attended))

            centre = F.pad(self.norm(f"{convolution}.norm", x) * present, (0, 0, 1, 1))
            window = torch.cat([centre[:, :-2], centre[:, 1:-1], centre[:, 2:]], -1)
            x = x + dropout(self.dense(f"{convolution}.output", self.dense(convolution, window).relu_()))
        return self.norm("norm", x)

    def logits(self, x: Tensor, batch: Batch) -> Tensor:
        query, key, bias = self.pairs("spans", x, batch)
        spans = query * query.shape[-1] ** -0.5 @ key.mT + bias + batch["allowed"]
        keys = split_heads(self.dense("keys", x), 3).flatten(0, 1).index_select(0, batch["grids"])
        known = F.embedding(batch["knownEnds"], self.dense("ends", x).flatten(0, 1)).flatten(1).unsqueeze(1)
        placed = batch["marks"] @ self.weights["step.marks"]
        state = (keys * (self.dense("step.gate", known) + 1) + self.dense("step.query", known) + placed).relu_()
        bounds = self.dense("step.bounds", self.dense("step.hidden", state).relu_())
        return (spans.flatten(0, 1).index_select(0, batch["grids"]) + bounds[..., :1] + bounds[..., 1:].mT).flatten(1)

    def loss(self, batch: Batch, dropout: Dropout) -> Tensor:
        taken = self.logits(self.read(batch, dropout), batch).log_softmax(-1).gather(-1, batch["actions"])
        avoided = (1.001 - taken[batch["rejectedSteps"]].sum(1, keepdim=True).exp()).log()
        return -(taken * batch["stepWeights"]).sum() - (avoided * batch["rejectedWeights"]).sum()


def read_batches(path: str) -> list[Batch]:
    batches: defaultdict[int, Batch] = defaultdict(dict)
    for key, tensor in load_file(path).items():
        step, name = key.split(".")
        batches[int(step)][name] = tensor.long() if name in INDICES else tensor.clone()
    return [batches[step] for step in sorted(batches)]


def epoch_seconds(predictor: Predictor, batches: list[Batch], rate: float, decay: float) -> float:
    weights = list(predictor.weights.values())
    optimiser = torch.optim.AdamW(weights, lr=rate, betas=(0.9, 0.99), weight_decay=decay, fused=True)
    # Masks are cut from one long one, as Tercet's are. That is faster than PyTorch's own dropout.
    pool = F.dropout(torch.ones(MASK_POOL), DROPOUT)

    def dropout(x: Tensor) -> Tensor:
        return x * pool.narrow(0, random.randrange(MASK_POOL // 2), x.numel()).view_as(x)

    started = time.perf_counter()
    for batch in batches:
        optimiser.zero_grad()
        predictor.loss(batch, dropout).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1, foreach=True)
        optimiser.step()
    return time.perf_counter() - started


def main(threads: str, weights: str) -> None:
    torch.set_num_threads(int(threads))
    torch.set_flush_denormal(True)
    for line in sys.stdin:
        predictor = Predictor(weights)
        match json.loads(line):
            case {"check": path}:
                loss = predictor.loss(read_batches(path)[0], lambda x: x)
                loss.backward()
                trained = sum(weight.numel() for weight in predictor.weights.values() if weight.grad is not None)
                answer = {"parameters": trained, "loss": loss.item()}
            case {"epoch": path, "rate": rate, "decay": decay}:
                answer = epoch_seconds(predictor, read_batches(path), rate, decay)
            case request:
                raise ValueError(f"Unknown request: {request}")
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
