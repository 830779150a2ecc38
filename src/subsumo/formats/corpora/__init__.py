"""Corpora for the entity taggers: CoNLL, span JSON Lines and MediaWiki dumps."""
