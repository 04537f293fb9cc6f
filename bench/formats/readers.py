"""Loads one export with a reader that is not Tercet's, and prints its triplets as JSON: readers.py FORMAT PATH."""

import ast
import csv
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

type Triplets = Iterator[tuple[str, str]]
"""The words of each head and tail, cut from the text by the reader's own offsets where the format has any."""


def lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")[:-1]


def label_studio(path: Path) -> Triplets:
    from label_studio_sdk.label_interface import LabelInterface

    interface = LabelInterface(path.with_suffix(".config.xml").read_text(encoding="utf-8"))
    interface.validate()
    for task in json.loads(path.read_bytes()):
        assert all(map(interface.validate_annotation, task["annotations"])), task
        assert all(map(interface.validate_prediction, task["predictions"])), task
        for submission in task["annotations"] + task["predictions"]:
            results = submission["result"]
            words = {r["id"]: task["data"]["text"][r["value"]["start"] : r["value"]["end"]] for r in results if "id" in r}
            for relation in (r for r in results if r["type"] == "relation"):
                yield from [(words[relation["from_id"]], words[relation["to_id"]])] * max(1, len(relation["labels"]))


def prodigy(path: Path) -> Triplets:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    for task in map(json.loads, lines(path)):
        doc = Doc(Vocab(), words=[t["text"] for t in task["tokens"]], spaces=[t["ws"] for t in task["tokens"]])
        assert doc.text == task["text"]
        for relation in task["relations"]:
            ends = [relation["head_span"], relation["child_span"]]
            spans = [doc.char_span(end["start"], end["end"]) for end in ends]
            assert [(s.start, s.end - 1) for s in spans] == [(e["token_start"], e["token_end"]) for e in ends]
            assert [s.end - 1 for s in spans] == [relation["head"], relation["child"]]
            yield spans[0].text, spans[1].text


def brat(path: Path) -> Triplets:
    from bioc import brat as bioc_brat
    from pybrat.parser import BratParser

    count = 0
    for annotations in path.glob("*.ann"):
        text = annotations.with_suffix(".txt").read_bytes().decode()
        document = bioc_brat.loads(text, annotations.read_text(encoding="utf-8"))
        words = {e.id: " ".join(text[span.begin : span.end] for span in sorted(e.locations)) for e in document.entities}
        count += len(document.relations)
        yield from ((words[r.arguments["Arg1"]], words[r.arguments["Arg2"]]) for r in document.relations)
    assert sum(len(example.relations) for example in BratParser(error="raise").parse(path)) == count


def opennre(path: Path) -> Triplets:
    ids = json.loads(path.with_suffix(".rel2id.json").read_bytes())
    for item in map(ast.literal_eval, lines(path)):
        if ids[item["relation"]] != ids["NA"]:
            head, tail = (" ".join(item["token"][slice(*item[end]["pos"])]) for end in "ht")
            yield head, tail


def table(path: Path) -> Triplets:
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            assert not any(cell.startswith(tuple("=+@")) for cell in row.values())
            yield row["head"].removeprefix("'"), row["tail"].removeprefix("'")


def turtle(path: Path) -> Triplets:
    from rdflib import RDF, RDFS, Graph, URIRef

    graph = Graph().parse(path)
    for statement in graph.subjects(RDF.type, RDF.Statement):
        head, tail = (str(graph.value(graph.value(statement, end), RDFS.label)) for end in (RDF.subject, RDF.object))
        yield from ((head, tail) for _ in graph.objects(statement, URIRef("urn:tercet:term:source")))


def huggingface(path: Path) -> Triplets:
    from datasets import load_dataset

    for split in load_dataset(str(path)).values():
        for row in split:
            for triplet in row["triplets"]:
                head, tail = (" ".join(row["text"][a:b] for a, b in triplet[end]["spans"]) for end in ("head", "tail"))
                yield head, tail


READERS: dict[str, Callable[[Path], Triplets]] = {
    "label-studio": label_studio,
    "prodigy": prodigy,
    "brat": brat,
    "opennre": opennre,
    "csv": table,
    "turtle": turtle,
    "huggingface": huggingface,
}

if __name__ == "__main__":
    print(json.dumps(list(READERS[sys.argv[1]](Path(sys.argv[2])))))
