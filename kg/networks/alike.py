"""Links each paper to those most like it. Authors and categories play no part."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array, csr_array
from threadpoolctl import threadpool_limits

from kg.encoder import Vectors
from kg.errors import KgError
from kg.networks.matrices import SEED, Floats, Ints, Matrix, without_diagonal
from kg.schema import Alike
from kg.selection import Selection
from kg.selection.likeness import Likeness, combined
from kg.selection.word_vectors import wording

MAX_PAPERS = 20_000  # every pair is compared

_TOPICS = 100
_LEAST_FOR_TOPICS = 500  # fewer papers are compared word by word
_POWER_STEPS = 4
_BLOCK = 500
_REFERENCES_WORTH = 0.5  # what having the very same references adds to a likeness


def alike(selection: Selection, projection: Alike) -> tuple[Ints, Matrix, list[str]]:
    """The numbers of the chosen papers that have words to compare, the weights of their links, and notes."""
    if selection.size > MAX_PAPERS:
        raise KgError(
            f"The network papers takes up to {MAX_PAPERS:,} papers, and {selection.size:,} are chosen. "
            "Choose fewer with a filter such as --year, or use `kg view papers --around PAPER`."
        )
    likeness, numbers = Likeness(selection), np.array(selection.papers, dtype=np.intp)
    words = _word_matrix(likeness, numbers)
    worded = np.flatnonzero(np.diff(words.indptr))
    notes = [*likeness.notes]
    if 0 < len(worded) < len(numbers):
        notes.append(f"Left out for having no text to compare: {len(numbers) - len(worded):,} of the papers.")
    numbers, words = numbers[worded], words[worded]
    if not len(numbers):
        return numbers, csr_array((0, 0)), notes
    selection.progress("Comparing the papers", 0, None)
    with threadpool_limits(1):  # one thread always sums in the same order
        vectors = _topics(words)
        if likeness.embeddings:
            vectors = np.hstack([vectors, likeness.embeddings.of(numbers.tolist())]) / np.float32(np.sqrt(2))
        starts = range(0, len(numbers), _BLOCK)
        blocks = [_strongest(vectors[at : at + _BLOCK] @ vectors.T, at, projection.neighbours) for at in starts]
    return numbers, _joined(blocks, len(numbers)), notes


def alike_around(
    selection: Selection, projection: Alike, centres: Sequence[int], references: Matrix
) -> tuple[Ints, Matrix, list[str]]:
    """Likewise for these papers and those nearest to each. `references` has a row for each paper of the graph."""
    likeness = Likeness(selection)
    lengths = np.sqrt(np.maximum(np.diff(references.indptr), 1))

    def nearness(number: int) -> Floats:
        text, row = wording(selection.catalog.papers([number])[0]), int(likeness.numbers.searchsorted(number))
        coupling = (references @ references[[row]].T).toarray().ravel() / (lengths * lengths[row])
        scores: Floats = combined(likeness.by_words(text), likeness.by_meaning(number)) + _REFERENCES_WORTH * coupling
        return scores

    nearest = {centre: likeness.best(nearness(centre), projection.reach, centre) for centre in centres}
    places = np.union1d(likeness.numbers.searchsorted(centres), np.concatenate(list(nearest.values())))
    numbers = likeness.numbers[places]
    among = np.array([nearness(number)[places] for number in numbers.tolist()])
    links = [_strongest(among.copy(), 0, projection.neighbours // 2)]
    for centre, near in nearest.items():
        row, columns = numbers.searchsorted(centre), places.searchsorted(near)
        links.append((np.full(len(near), row), columns, among[row, columns]))
    basis = "words and meaning" if likeness.embeddings else "words"
    basis += ", and by shared references" if references[likeness.numbers.searchsorted(centres)].nnz else ""
    return numbers, _joined(links, len(numbers)), [*likeness.notes, f"These are the nearest papers by {basis}."]


def _word_matrix(likeness: Likeness, numbers: Ints) -> Matrix:
    held = likeness.words
    whole = csc_array((held.weights, held.rows, held.starts), shape=(len(held.numbers), len(held.starts) - 1))
    rows: Matrix = whole.tocsr()[held.numbers.searchsorted(numbers)]
    return rows


def _topics(words: Matrix) -> Vectors:
    """Latent semantic analysis, by which words that occur together count as one, by Halko and others' random SVD."""
    # A word of one paper makes it like no other.
    words = words[:, np.flatnonzero(np.bincount(words.indices, minlength=words.shape[1]) > 1)]
    if words.shape[0] < _LEAST_FOR_TOPICS or words.shape[1] <= 2 * _TOPICS:
        return np.asarray(words.toarray(), dtype=np.float32)
    basis = np.random.default_rng(SEED).standard_normal((words.shape[0], 2 * _TOPICS), dtype=np.float32)
    for _ in range(_POWER_STEPS):
        basis = np.linalg.qr(words @ (words.T @ basis))[0]
    reduced = words.T @ basis
    squares, axes = np.linalg.eigh(reduced.T @ reduced)
    vectors = basis @ axes[:, -_TOPICS:] * np.sqrt(squares[-_TOPICS:].clip(0))
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 1e-4, lengths, np.inf), dtype=np.float32)


def _strongest(block: Floats | Vectors, first: int, wanted: int) -> tuple[Ints, Ints, Floats]:
    """The greatest entries off the diagonal in each row of a square matrix, of which `block` starts at row `first`."""
    rows, wanted = np.arange(len(block)), min(wanted, block.shape[1])
    block[rows, rows + first] = 0
    columns = np.argpartition(-block, wanted - 1, axis=1)[:, :wanted]
    return np.repeat(rows + first, wanted), columns.ravel(), block[rows[:, None], columns].ravel().astype(np.float64)


def _joined(links: Sequence[tuple[Ints, Ints, Floats]], count: int) -> Matrix:
    """A link that either of its ends asks for."""
    rows, columns, weights = map(np.concatenate, zip(*links, strict=True))
    weights = weights.round(4)
    once = np.unique(rows * count + columns, return_index=True)[1]
    kept = once[weights[once] > 0]
    one_way = csr_array((weights[kept], (rows[kept], columns[kept])), shape=(count, count))
    return without_diagonal(one_way.maximum(one_way.T))
