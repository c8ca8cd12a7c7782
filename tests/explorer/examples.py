"""A small invented corpus with exactly known links, and a way to read a page's data."""

import json
import re
from dataclasses import replace

from kg.model import Node
from tests.catalogs import paper, selection_of

PEOPLE = {"mira": "Mira Tarn", "zelia": "Zélia Quorín", "orsolya": "Orsolya Venn", "ben": "Benedek Aurelian"}
PEOPLE |= {"oda": "Oda Velk"}
PROPOSAL = "We propose ThinBridge, which beats LoRA."
THIN, LORA = "method/thin", "method/lora"


def papers():
    """Mira, Zélia, Orsolya and Benedek form a chain, and Oda writes alone."""
    proposed = [(THIN, "proposed", PROPOSAL, ("ThinBridge",)), (LORA, "compared", PROPOSAL, ("LoRA",))]
    used = [(LORA, "mentioned", "We paint clouds with LoRA.", ("LoRA",))]
    text = f"Let 𝒳 be large. {PROPOSAL} RepLoRA is another matter."
    first = {"text": text, "mentions": proposed, "url": "https://example.org/thin"}
    second = {"text": "We paint clouds with LoRA.", "mentions": used}
    return [
        paper("a", "mira zelia", label="Thin Adapters", year=2023, categories=["efficiency"], **first),
        paper("b", "zelia orsolya", label="Painting with Noise", year=2024, categories=["images"], **second),
        paper("c", "orsolya ben", label="Why Noise Helps", year=2025, categories=["theory"]),
        paper("d", "oda", label="A Note Alone", year=2025, categories=["theory"]),
        paper("e", "zelia mira", label="Thinner Adapters", year=2025, categories=["efficiency"]),
    ]


def selection(change=lambda node: {}, **options):
    """`change` gives the fields in which a node is to differ."""
    nodes = [
        Node("category/deep", "Deep Learning"),
        Node("category/efficiency", "Deep Learning · Efficiency"),
        Node("category/images", "Deep Learning · Images"),
        Node("category/theory", "Theory"),
        Node(LORA, "LoRA", ("Low-Rank Adaptation",)),
        Node(THIN, "ThinBridge"),
        *(Node(f"author/{key}", name) for key, name in PEOPLE.items()),
    ]
    broader = [("category/efficiency", "category/deep"), ("category/images", "category/deep")]
    changed = [replace(each, node=replace(each.node, **change(each.node))) for each in papers()]
    return selection_of(changed, [replace(node, **change(node)) for node in nodes], broader, name="Example", **options)


def payload(view):
    return json.loads(re.search(r'id="payload">(.*?)</script>', view.html, re.DOTALL)[1])


def drawn(view, network="coauthors"):
    """The ids of a map's nodes, and the number of papers behind each of its edges."""
    data = payload(view)
    ids = [data["nodes"][place]["id"] for place in data["networks"][network]["nodes"]]
    ids, edges = ids[: len(data["networks"][network]["x"])], data["networks"][network]["edges"]
    return ids, {(ids[a], ids[b]): papers for a, b, papers in zip(*(edges[at::3] for at in range(3)), strict=True)}
