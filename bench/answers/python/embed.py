"""Times PyTorch on the passages that Footnote embeds in the same benchmark.

    python embed.py REQUEST_FILE

The file is JSON, with `models`, `passages`, `maxTokens` and `threads`. The output is one line of
JSON, which has `seconds` and `vectors` for each model.
"""

import json
import sys
from pathlib import Path
from time import perf_counter

import torch
from sentence_transformers import SentenceTransformer


def measure(pin: dict[str, str], passages: list[str], max_tokens: int) -> dict[str, object]:
    model = SentenceTransformer(pin["model"], revision=pin["revision"], device="cpu")
    # Weights that are published in 16 bits would run far slower on most processors.
    model.float()
    model.max_seq_length = max_tokens
    model.encode(passages[:2])
    start = perf_counter()
    vectors = model.encode(passages, normalize_embeddings=True)
    return {"seconds": perf_counter() - start, "vectors": vectors.tolist()}


if __name__ == "__main__":
    request = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    torch.set_num_threads(request["threads"])
    passages, max_tokens = request["passages"], request["maxTokens"]
    print(json.dumps([measure(pin, passages, max_tokens) for pin in request["models"]]))
