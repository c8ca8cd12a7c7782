"""Networks made from a corpus, and what is measured on them."""
