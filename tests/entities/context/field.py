"""Four invented papers with data sets and tasks, and what the library's queries on them should answer."""

ASH, BEECH, CHERRY, DOGWOOD = "Ash riddles", "Beech answers", "Cherry pictures", "Dogwood pictures"
ABSTRACTS = {
    ASH: "We introduce the Wug Riddle Collection (WugRC), a new dataset for question answering. It has 900 riddles. "
    "Our code is at https://github.com/tarn/wug.",
    BEECH: "We study open-domain question answering. Experiments on the WugRC and SQuAD datasets show that BERT does "
    "well. Our model outperforms RoBERTa.",
    CHERRY: "We study image classification with ResNet, and evaluate on ImageNet and lichen photos.",
    DOGWOOD: "We study image classification with ResNet, and evaluate on ImageNet-1K.",
}
PAPERS = [
    {"title": title, "authors": [f"{title.split()[0]} Tarn"], "year": 2020 + place, "abstract": abstract}
    for place, (title, abstract) in enumerate(ABSTRACTS.items())
]
IMAGES, ANSWERS, OPEN = "image classification", "question answering", "open-domain question answering"

# A query, its parameters, and its rows without their IRIs.
CASES = [
    ("task-datasets", {"task": "QA"}, [("WugRC", 2), ("SQuAD", 1)]),
    ("task-baselines", {"task": ANSWERS}, [("RoBERTa", 1)]),
    ("task-baselines", {"task": IMAGES}, []),
    ("task-methods", {"task": ANSWERS}, [("BERT", 1), ("RoBERTa", 1)]),
    ("method-datasets", {"method": "ResNet"}, [("ImageNet", 1), ("ImageNet-1K", 1)]),
    ("method-tasks", {"method": "BERT"}, [(OPEN, 1)]),
    ("dataset-tasks", {"dataset": "ImageNet"}, [(IMAGES, 2)]),
    ("methods-by-task", {}, [("ResNet", IMAGES, 2)]),
    ("untried-tasks", {"method": "BERT", "least": 1}, [(IMAGES, 2)]),
    ("untried-methods", {"task": ANSWERS, "least": 1}, [("ResNet", 2)]),
    ("new-datasets", {}, [("WugRC", 1, 2020, ASH)]),
    ("new-datasets", {"dataset": "SQuAD"}, []),
    ("code-links", {}, [(ASH, "https://github.com/tarn/wug")]),
]
