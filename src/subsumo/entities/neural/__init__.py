"""The taggers that go past the paper: a small network, and the pretrained encoder that teaches it."""
