"""Tokens and sentences with offsets, for spaced scripts and Chinese. Nothing here changes the text."""

from subsumo.text.language import language_of
from subsumo.text.splitter import sentences
from subsumo.text.tokenizer import Span, tokens, words

__all__ = ["Span", "language_of", "sentences", "tokens", "words"]
