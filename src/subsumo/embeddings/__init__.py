"""Word vectors: train, mix, save and load."""

from subsumo.embeddings.skipgram import train_embeddings
from subsumo.embeddings.vectors import WordVectors

__all__ = ["WordVectors", "train_embeddings"]
