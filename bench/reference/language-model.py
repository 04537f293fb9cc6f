"""Print the values that src/main/models/language-model.test.ts expects, from PyTorch and transformers.

python bench/reference/language-model.py MODEL_DIR > src/main/models/language-model.reference.json
"""

import json
import sys

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

TEXTS = [
    "Zoë Marchetti, a glassblower, opened her workshop in 1987. She",
    # Longer than one native run.
    " ".join(f"Crate {number} holds pears." for number in range(28)),
]
TOP = 5

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
model = AutoModelForCausalLM.from_pretrained(sys.argv[1], dtype=torch.float32).eval()


def sample(text: str) -> dict:
    ids = tokenizer(text, add_special_tokens=False, return_tensors="pt")["input_ids"]
    with torch.no_grad():
        scores = model(ids).logits[0].log_softmax(-1)
    top = scores[-1].topk(TOP)
    return {
        "text": text,
        "ids": ids[0].tolist(),
        "logProbs": [round(x, 4) for x in scores[:-1].gather(1, ids[0, 1:, None])[:, 0].tolist()],
        "topTokens": top.indices.tolist(),
        "topLogProbs": [round(x, 4) for x in top.values.tolist()],
    }


print(json.dumps([sample(text) for text in TEXTS]))
