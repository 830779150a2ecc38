"""A user's kept work: cases with their reviews, statutes, precedents, and the models that were learned from them."""
