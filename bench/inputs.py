"""Write one benchmark input, and its labels beside it: inputs.py NAME FILE"""

import gzip
import sys
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
import scipy.spatial
import texts
from numpy.typing import NDArray
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

FASHION = Path("/usr/share/datasets/fashion-mnist")
SIDE = 28
ROWS = {
    "fashion5k": slice(5_000),
    "fashion10k": slice(10_000),
    "fashion70k": slice(None),
    "fashion-known": slice(60_000),
    "fashion-new": slice(60_000, None),
}
EMBEDDINGS = {"embeddings20k": (20_000, 384), "embeddings50k": (50_000, 768), "embeddings200k": (200_000, 1536)}
NOISE = {"noise10k": (10_000, 4096), "noise20k": (20_000, 1000)}
DOCUMENTS = {"documents20k": 20_000, "documents70k": 70_000, "documents200k": 200_000}
DICTIONARY = {"dictionary70k": 70_000, "dictionary200k": 200_000}


def fashion_bytes(name: str, header: int) -> NDArray[np.uint8]:
    """Return the training set's values followed by the test set's."""
    files = [FASHION / f"{part}-{name}-ubyte.gz" for part in ("train", "t10k")]
    if not files[0].exists():
        sys.exit(f"{files[0]} is missing: install Debian's dataset-fashion-mnist")
    return np.frombuffer(b"".join(gzip.decompress(file.read_bytes())[header:] for file in files), np.uint8)


def make(name: str) -> tuple[Any, NDArray[Any]]:
    if name == "digits":
        x, labels = load_digits(return_X_y=True)
        return x, labels
    if name in EMBEDDINGS:
        return texts.embeddings(*EMBEDDINGS[name])
    if name in DOCUMENTS:
        return texts.documents(DOCUMENTS[name])
    if name in DICTIONARY:
        return texts.dictionary(DICTIONARY[name])
    if name in NOISE:
        return np.random.default_rng(0).standard_normal(NOISE[name], np.float32), np.zeros(NOISE[name][0])
    if name == "distances5k":
        x, labels = make("fashion5k")
        return scipy.spatial.distance.cdist(x, x), labels
    pixels = fashion_bytes("images-idx3", 16).astype(np.float32).reshape(-1, SIDE * SIDE)
    labels = fashion_bytes("labels-idx1", 8)
    if name == "fashion70k-raw":
        return pixels, labels
    pca = PCA(n_components=50, random_state=0)
    reduced = pca.fit_transform(pixels)
    if name in ROWS:
        return reduced[ROWS[name]], labels[ROWS[name]]
    # Ten views of each picture: as it is and mirrored, each in place and moved a pixel four ways.
    views = []
    for direction in (1, -1):
        pictures = pixels.reshape(-1, SIDE, SIDE)[:, :, ::direction]
        for move in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)):
            views.append(pca.transform(np.roll(pictures, move, axis=(1, 2)).reshape(pixels.shape)))
    rows, classes = np.vstack(views), np.tile(labels, len(views))
    if name == "fashion700k":
        return rows, classes
    # Each new row lies up to half way from a view to the same view of another picture of its class.
    random = np.random.default_rng(0)
    by_class = np.argsort(classes, kind="stable")
    chosen = random.integers(len(rows) - 1, size=5_000_000)
    share = random.random((len(chosen), 1), np.float32) / 2
    return (1 - share) * rows[by_class[chosen]] + share * rows[by_class[chosen + 1]], classes[by_class[chosen]]


if __name__ == "__main__":
    rows, classes = make(sys.argv[1])
    np.save(Path(sys.argv[2]).with_suffix(".labels.npy"), classes.astype(np.int64))
    if scipy.sparse.issparse(rows):
        scipy.sparse.save_npz(sys.argv[2], rows, compressed=False)
    elif sys.argv[2].endswith(".csv"):
        names = ",".join(f"f{column + 1}" for column in range(rows.shape[1])) + ",label"
        np.savetxt(sys.argv[2], np.column_stack([rows, classes]), "%.7g", ",", header=names, comments="")
    else:
        np.save(sys.argv[2], np.ascontiguousarray(rows, np.float32))
