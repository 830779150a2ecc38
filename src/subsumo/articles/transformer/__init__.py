"""The default model with one more part, on a pretrained transformer."""
