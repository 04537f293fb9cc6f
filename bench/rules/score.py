"""Scores rules for OpenRule155 with the libraries that its authors used, and has BART judge them.

python bench/rules/score.py RULES_DIR RUN.json... [--judge N]

The scorer is first checked on the published logs. Then every run is scored on the premises of the first.
"""

import argparse
import ast
import json
import random
import re
import warnings
from pathlib import Path
from statistics import fmean

from nltk.translate.bleu_score import sentence_bleu
from rouge_score.rouge_scorer import RougeScorer

type Rules = dict[tuple[int, str], list[str]]
"""By the index of a premise, and its text. Two premises occur twice."""

LOGGED = ["bleu-1", "bleu-2", "ROUGE-L"]
TOLERANCE = 5e-4
ROUGE = RougeScorer(["rougeL"], use_stemmer=True)

# NLTK warns of every hypothesis without a matching bigram.
warnings.filterwarnings("ignore", module="nltk")


def read_rules(path: Path) -> Rules:
    rows = enumerate(json.loads(path.read_text())["rows"])
    return {(row.get("index", at), row["premise"]): row["hypotheses"] for at, row in rows}


def read_references(folder: Path) -> Rules:
    lines = (folder / "openrule155" / "OpenRule155.txt").read_text().splitlines()
    references = {}
    for at, fields in enumerate(line.split("\t") for line in lines):
        texts = [re.sub("<[AB]>", "<mask>", text).lower().strip() for text in ast.literal_eval(fields[-1])]
        premise = fields[0].replace("<B>", "<mask>")
        references[at, premise] = [text.replace(" .", ".") if text.endswith(" .") else text for text in texts]
    return references


def masked(hypothesis: str) -> str:
    text = re.sub(r"\[[XY]\]", "<mask>", hypothesis).lower().strip()
    return re.sub(r"^(.*?<mask>(?:(?!<mask>).)*<mask>\.).*$", r"\1", text)


def bleu(hypothesis: str, references: list[str], order: int) -> float:
    if not references:
        return 0
    return sentence_bleu([each.split() for each in references], hypothesis.split(), [1 / order] * order)


def scores(rules: Rules, references: Rules) -> list[float]:
    """BLEU-1, BLEU-2, ROUGE-L and self-BLEU-2 over words: flat means over all hypotheses."""
    rows = []
    for premise, gold in references.items():
        texts = [masked(each) for each in rules[premise]]
        rows += [
            [
                bleu(text, gold, 1),
                bleu(text, gold, 2),
                ROUGE.score_multi(gold, text)["rougeL"].fmeasure,
                bleu(text, texts[:at] + texts[at + 1 :], 2),
            ]
            for at, text in enumerate(texts)
        ] or [[0] * 4]
    return [fmean(column) for column in zip(*rows)]


def sentence(phrase: str) -> str:
    """A rule of ours keeps its direction. Elsewhere the first mask is X and the second Y."""
    return re.sub(r"\[([XY])\]", r"\1", phrase).replace("<mask>", "X", 1).replace("<mask>", "Y", 1)


def entailed_share(judge, rules: Rules, references: Rules, count: int) -> str:
    pairs = [(premise[1], hypothesis) for premise in references for hypothesis in rules[premise]]
    sample = random.Random(0).sample(pairs, min(count, len(pairs)))
    inputs = sorted(({"text": sentence(a), "text_pair": sentence(b)} for a, b in sample), key=lambda each: len(str(each)))
    share = fmean(verdict["label"] == "entailment" for verdict in judge(inputs, batch_size=16))
    return f"{100 * share:.1f} ± {196 * (share * (1 - share) / len(sample)) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--judge", type=int, metavar="N", help="judge a seeded sample of N rules of each run")
    options = parser.parse_args()

    every = read_references(options.folder)
    for path in sorted((options.folder / "golden").glob("*.json")):
        logged = [json.loads(path.read_text())["logged_metrics"][name] for name in LOGGED]
        gap = max(abs(ours - theirs) for ours, theirs in zip(scores(read_rules(path), every), logged))
        print(f"The scorer is within {gap:.5f} of {path.name}")
        if gap > TOLERANCE:
            raise SystemExit("That is too far.")

    references = {premise: every[premise] for premise in read_rules(options.runs[0])}
    judge = None
    if options.judge:
        from transformers import pipeline

        judge = pipeline("text-classification", model="facebook/bart-large-mnli", device="cpu")
    print("run", "BLEU-1", "BLEU-2", "ROUGE-L", "self-BLEU-2", "rules", "entailed", sep="\t")
    baselines = {
        "echo": {premise: [premise[1]] * 10 for premise in references},
        "constant": {premise: ["<mask> is the <mask>."] * 10 for premise in references},
    }
    for name, rules in ({path.stem: read_rules(path) for path in options.runs} | baselines).items():
        figures = [f"{100 * each:.1f}" for each in scores(rules, references)]
        share = entailed_share(judge, rules, references, options.judge) if judge and name not in baselines else ""
        print(name, *figures, sum(len(rules[premise]) for premise in references), share, sep="\t", flush=True)


if __name__ == "__main__":
    main()
