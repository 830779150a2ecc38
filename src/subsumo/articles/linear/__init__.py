"""The linear scorers of the default model: two SVMs, Rocchio, top-k log-lift and the definition cosine."""
