"""Times hybrid search with reranking, as it is usually assembled from Python libraries.

    python pipeline.py MARKDOWN_FOLDER QUESTIONS_FILE

The output is one line of JSON: `passages`, `indexSeconds`, `perSec`, and `p50` in milliseconds.
Unlike Footnote, it is called in its own process, stores nothing and checks no citation.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean, median
from time import perf_counter

import bm25s
import numpy as np
from sentence_transformers import CrossEncoder, SentenceTransformer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
RERANKER_TOKENS = 256
PASSAGE_CHARACTERS = 1000
FIRST_STAGE_DEPTH = 100
RANK_CONSTANT = 10
RERANK_DEPTH = 24


def split_passages(markdown: str) -> Iterator[str]:
    """Packs whole paragraphs, so one that is too long becomes a passage alone."""
    passage = ""
    for paragraph in markdown.split("\n\n"):
        if passage and len(passage) + len(paragraph) > PASSAGE_CHARACTERS:
            yield passage
            passage = ""
        passage += f"{paragraph}\n\n"
    yield passage


def reciprocal_rank_fusion(*rankings: Iterable[int]) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, row in enumerate(ranking):
            scores[row] += 1 / (RANK_CONSTANT + rank)
    return sorted(scores, key=scores.__getitem__, reverse=True)


class HybridSearch:
    def __init__(
        self, passages: list[str], embedder: SentenceTransformer, reranker: CrossEncoder
    ) -> None:
        self.passages = passages
        self.embedder = embedder
        self.reranker = reranker
        self.vectors = embedder.encode(passages, normalize_embeddings=True)
        self.bm25 = bm25s.BM25()
        self.bm25.index(bm25s.tokenize(passages, show_progress=False), show_progress=False)

    def best_passage(self, question: str) -> str:
        depth = min(FIRST_STAGE_DEPTH, len(self.passages))
        terms = bm25s.tokenize(question, show_progress=False)
        sparse = self.bm25.retrieve(terms, k=depth, show_progress=False).documents[0]
        cosines = self.vectors @ self.embedder.encode(question, normalize_embeddings=True)
        dense = np.argsort(-cosines)[:depth]
        rows = reciprocal_rank_fusion(sparse.tolist(), dense.tolist())[:RERANK_DEPTH]
        scores = self.reranker.predict([(question, self.passages[row]) for row in rows])
        return self.passages[rows[int(np.argmax(scores))]]


def measure(folder: Path, questions_file: Path) -> dict[str, float]:
    texts = (path.read_text("utf-8") for path in sorted(folder.rglob("*.md")))
    passages = [passage for text in texts for passage in split_passages(text)]
    embedder = SentenceTransformer(EMBEDDER, device="cpu")
    reranker = CrossEncoder(RERANKER, max_length=RERANKER_TOKENS, device="cpu")

    start = perf_counter()
    search = HybridSearch(passages, embedder, reranker)
    index_seconds = perf_counter() - start

    latencies: list[float] = []
    with questions_file.open(encoding="utf-8") as lines:
        for line in lines:
            start = perf_counter()
            search.best_passage(json.loads(line)["question"])
            latencies.append(perf_counter() - start)

    return {
        "passages": len(passages),
        "indexSeconds": index_seconds,
        "perSec": 1 / fmean(latencies),
        "p50": 1000 * median(latencies),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("questions_file", type=Path)
    print(json.dumps(measure(**vars(parser.parse_args()))))
