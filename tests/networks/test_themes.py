import pytest

from kg.model import Node
from kg.networks.scoring import Networks
from kg.networks.themes import Theme, Trait, themes
from kg.schema import NETWORK_NAMES
from tests.catalogs import paper, selection_of

TWO_FIELDS = selection_of(
    [
        paper(1, "ann bo", categories=["Theory · Bandits"], methods=["UCB", "Adam"]),
        paper(2, "ann cy", categories=["Theory · Bandits"], methods=["UCB", "Adam", "EXP3"]),
        paper(3, "ann dee", categories=["Theory · Games"], methods=["UCB", "Adam"]),
        paper(4, "yan zed", categories=["Vision"], methods=["ViT", "Adam"]),
        paper(5, "zed xi", categories=["Vision"], methods=["ViT", "Adam"]),
    ]
)


def themes_of(selection, name="coauthors"):
    networks = Networks(selection)
    return themes(selection, networks.graph(name), networks.communities(name), networks.scores(name, "pagerank").values)


def names(*papers, kind="coauthors"):
    return [theme.name for theme in themes_of(selection_of(papers), kind).values()]


def test_a_theme_lists_what_sets_it_apart_and_not_what_all_papers_or_only_one_have():
    assert themes_of(TWO_FIELDS)[1] == Theme(
        name="UCB, Bandits",
        name_parts=("UCB", "Bandits"),
        size=4,
        papers=3,
        leaders=("author/ann", "author/bo", "author/cy", "author/dee"),
        traits={"methods": (Trait("method/UCB", 3),), "categories": (Trait("category/Theory · Bandits", 2),)},
    )


def test_a_method_peculiar_to_a_community_comes_before_a_commoner_one():
    ours = [paper(n, f"ann a{n}", methods=["Common", "Peculiar"] if n else ["Common"]) for n in range(4)]
    theirs = [paper(f"t{n}", f"solo{n}", methods=["Common"] if n % 2 else []) for n in range(20)]
    assert themes_of(selection_of(ours + theirs))[1].traits["methods"] == (
        Trait("method/Peculiar", 3),
        Trait("method/Common", 4),
    )


def test_two_mentions_of_a_rare_method_do_not_name_a_large_community():
    ours = [paper(n, "ann", methods=["Rare"] if n < 2 else ["Usual"] if n < 12 else []) for n in range(30)]
    theirs = [paper(f"t{n}", "bo", methods=[] if n % 8 else ["Usual"]) for n in range(1000)]
    assert names(*ours, *theirs)[0] == "Usual, Rare"


def test_a_name_skips_an_abbreviation_keeps_odd_case_and_parts_labels_with_commas():
    ours = [paper(1, "ann", categories=["Deep RL, Games"], methods=["reinforcement learning", "t-SNE"])]
    assert names(*ours, paper(2, "bo"))[0] == "Deep RL, Games; t-SNE"


def test_a_trait_of_very_few_papers_is_listed_but_gives_no_name():
    ours = [paper(n, "ann", methods=["Rare"] if n < 3 else []) for n in range(200)]
    theme = themes_of(selection_of(ours + [paper(f"t{n}", "bo") for n in range(1000)]))[1]
    assert (theme.name, theme.traits["methods"]) == ("ann", (Trait("method/Rare", 3),))


def test_papers_without_topics_are_named_after_their_leading_authors():
    assert names(paper(1, "ann zed"), paper(2, "zed bo"), paper(3, "cy")) == ["zed, ann", "cy"]


def test_communities_on_one_topic_get_distinct_names():
    alike = [paper(author, author, categories=["Vision"]) for author in ("ann", "bo", "cy")]
    assert names(*alike, paper(4, "dee")) == ["Vision", "Vision (bo)", "Vision (cy)", "dee"]


def test_namesakes_are_told_apart_by_their_hints():
    authors = [Node(f"author/{key}", "Mira Tarn", hint=key) for key in "ab"]
    found = themes_of(selection_of([paper(1, "a"), paper(2, "b")], authors))
    assert [theme.name for theme in found.values()] == ["Mira Tarn", "Mira Tarn (b)"]


def test_a_name_does_not_say_one_thing_twice():
    first = paper(1, "ann", categories=["Graph Neural Networks"], methods=["graph neural network", "rewiring"])
    assert names(first, paper(2, "bo"))[0] == "Graph Neural Networks, Rewiring"


def test_a_topic_that_means_nothing_alone_is_named_with_its_area():
    categories = ["Optimization · Everything Else", "Deep Learning · Theory", "Theory · Games"]
    papers = [paper(number, f"a{number}", categories=[category]) for number, category in enumerate(categories)]
    assert names(*papers) == ["Optimization", "Deep Learning · Theory", "Games"]


def test_a_long_label_is_cut_at_a_word():
    long = paper(1, "ann", categories=["Unsupervised, self-supervised, semi-supervised, and supervised learning"])
    assert names(long, paper(2, "bo"))[0] == "Unsupervised, self-supervised, semi-supervised…"


def test_a_long_label_without_spaces_is_cut_too():
    name = names(paper(1, "ann", categories=["深度学习" * 20]), paper(2, "bo"))[0]
    assert name.startswith("深度学习")
    assert len(name) < 50


def test_a_community_of_methods_is_named_after_its_leading_members():
    papers = [paper(1, methods=["ViT", "CLIP"]), paper(2, methods=["ViT", "DINO"]), paper(3, methods=["UCB"])]
    assert names(*papers, kind="methods") == ["ViT, CLIP", "UCB"]


@pytest.mark.parametrize("kind", NETWORK_NAMES)
def test_every_community_of_every_network_has_a_theme(kind):
    found = themes_of(TWO_FIELDS, kind)
    assert list(found) == list(range(1, len(found) + 1))
    assert sum(theme.size for theme in found.values()) == len(Networks(TWO_FIELDS).graph(kind).nodes)
    assert len({theme.name for theme in found.values()}) == len(found)
    assert themes_of(selection_of([]), kind) == {}


def test_a_name_is_not_parted_within_a_label():
    ours = paper(1, "ann", categories=["Chemistry, Physics, and Earth"])
    assert themes_of(selection_of([ours, paper(2, "bo")]))[1].name_parts == ("Chemistry, Physics, and Earth",)


def test_a_community_does_not_lead_with_a_larger_ones_trait_even_as_a_method():
    first = paper(1, "ann bo", categories=["Diffusion Models"])
    second = paper(2, "cy", methods=["diffusion model", "pruning"])
    rest = [paper(f"t{n}", "dee", methods=["pruning"] if n < 2 else []) for n in range(20)]
    assert names(first, second, *rest)[:2] == ["Diffusion Models", "Pruning, Diffusion model"]


def test_a_short_trait_comes_before_one_that_would_be_cut():
    ours = paper(1, "ann", categories=["Generative Models and Autoencoders"], methods=["LoRA"])
    assert names(ours, paper(2, "bo"))[0].startswith("LoRA")


def test_a_few_papers_with_no_shared_trait_are_named_after_their_categories():
    ours = [paper(topic, "ann", categories=[topic]) for topic in ("Games", "Graphs", "Sorting")]
    assert names(*ours, paper(2, "bo"))[0] == "Games, Graphs"


def test_a_topic_stands_in_at_most_two_names_while_there_are_others():
    ours = [
        paper(f"{k}{n}", f"a{k}", categories=["Agents"], methods=[f"Own{k}"] * (n < 3))
        for k in range(6)
        for n in range(6)
    ]
    found = names(*ours, *(paper(f"t{n}", "zed") for n in range(200)))[:6]
    assert 1 <= sum("Agents" in name for name in found) <= 2
    assert all(f"Own{k}" in name for k, name in enumerate(found))
