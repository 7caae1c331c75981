"""Inputs with the shape of text: made-up embeddings and TF-IDF that mix a few topics, and real TF-IDF."""

import gzip
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

Array = NDArray[Any]
TOPICS = 200
TOPICS_PER_ROW = 3
WORDS = 50_000
WORDS_PER_TOPIC = 2000


def zipf(count: int) -> Array:
    chances: Array = 1 / np.arange(1, count + 1)
    return np.asarray(chances / chances.sum())


def mixtures(random: np.random.Generator, rows: int) -> tuple[Array, Array]:
    """Return each row's topics, of which some are far commoner than others, and their shares, largest first."""
    popularity = np.sqrt(zipf(TOPICS))
    topics = random.choice(TOPICS, (rows, TOPICS_PER_ROW), p=popularity / popularity.sum())
    shares = -np.sort(-random.dirichlet(np.full(TOPICS_PER_ROW, 0.5), rows))
    return topics, shares


def embeddings(rows: int, columns: int) -> tuple[Array, Array]:
    """Return unit-length rows: a common direction, their topics, and noise whose spectrum falls away."""
    random = np.random.default_rng(0)
    topics, shares = mixtures(random, rows)
    directions = random.standard_normal((TOPICS + 1, columns), np.float32) / np.float32(np.sqrt(columns))
    x = random.standard_normal((rows, columns), np.float32)
    x *= np.sqrt(zipf(columns + 20)[20:] / zipf(columns + 20)[20:].sum()).astype(np.float32) * np.float32(0.8)
    x += directions[TOPICS] * np.float32(0.5)
    for place in range(TOPICS_PER_ROW):
        x += directions[topics[:, place]] * shares[:, place, None].astype(np.float32)
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    return x, topics[:, 0]


def documents(rows: int) -> tuple[Any, Array]:
    """Return the TF-IDF of documents of about 100 words, of which half are common to all topics."""
    random = np.random.default_rng(0)
    topics, shares = mixtures(random, rows)
    vocabularies = np.stack([random.choice(WORDS, WORDS_PER_TOPIC, replace=False) for _ in range(TOPICS)])
    lengths = np.maximum(10, random.lognormal(4.5, 0.5, rows).astype(int))
    row = np.repeat(np.arange(rows), lengths)
    place = (random.random(len(row))[:, None] > np.cumsum(shares, axis=1)[row, :-1]).sum(axis=1)
    topical = vocabularies[topics[row, place], random.choice(WORDS_PER_TOPIC, len(row), p=zipf(WORDS_PER_TOPIC))]
    word = np.where(random.random(len(row)) < 0.5, random.choice(WORDS, len(row), p=zipf(WORDS)), topical)
    counts = scipy.sparse.csr_matrix((np.ones(len(row)), (row, word)), shape=(rows, WORDS))
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts).astype(np.float32), topics[:, 0]


def dictionary_text() -> str:
    """Return the GNU Collaborative International Dictionary of English. Installing it would start a server."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", "-qq", "dict-gcide"], cwd=folder, check=True)
        subprocess.run(["dpkg", "--extract", next(Path(folder).glob("*.deb")), folder], check=True)
        return gzip.decompress(Path(folder, "usr/share/dictd/gcide.dict.dz").read_bytes()).decode("latin-1")


def dictionary(rows: int) -> tuple[Any, Array]:
    """Return the TF-IDF of some of the dictionary's paragraphs, which form no clusters."""
    paragraphs = sorted({paragraph for paragraph in dictionary_text().split("\n\n") if len(paragraph) > 60})
    counts = CountVectorizer(token_pattern=r"[a-zA-Z]{2,}", min_df=2).fit_transform(paragraphs)
    five_words_or_more = np.flatnonzero(np.diff(counts.indptr) >= 5)
    drawn = np.random.default_rng(0).permutation(five_words_or_more)[:rows]
    return TfidfTransformer(sublinear_tf=True).fit_transform(counts[drawn]).astype(np.float32), np.zeros(rows)
