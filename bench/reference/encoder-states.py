"""Print the values that src/main/models/encoder.test.ts expects, from PyTorch and transformers.

python bench/reference/encoder-states.py MODELS_DIR > src/main/models/encoder.reference.json
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

TOKENISED = [
    "Zoë Marchetti , a glassblower , opened her workshop in 1987 .",
    "Rain fell .",
    # Long enough to reach DeBERTa's logarithmic position buckets.
    " ".join(f"crate {number} holds pears ;" for number in range(60)),
]
RAW = ["Zoë Marchetti, a glassblower, opened her workshop in 1987.", "Ada在杭州成立公司，后来离开中国。"]
TEXTS = {
    "cross-encoder/nli-deberta-v3-xsmall": TOKENISED,
    "sentence-transformers/all-MiniLM-L6-v2": TOKENISED,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": RAW,
}
WIDTH = 6


def sample(folder: Path, texts: list[str]) -> list[dict]:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModel.from_pretrained(folder).eval()
    samples = []
    for text in texts:
        encoded = tokenizer(text, return_tensors="pt")
        with torch.no_grad():
            states = model(**encoded, output_hidden_states=True).hidden_states
        ids = encoded["input_ids"][0].tolist()
        points = [
            {"layer": layer, "token": token, "values": [round(x, 5) for x in states[layer][0, token, :WIDTH].tolist()]}
            for layer in (0, 2, len(states) - 1)
            for token in (0, len(ids) // 2, len(ids) - 1)
        ]
        samples.append({"text": text, "ids": ids, "points": points})
    return samples


print(json.dumps({name: sample(Path(sys.argv[1]) / name.replace("/", "--"), texts) for name, texts in TEXTS.items()}))
