"""What the bundled Chinese models say besides articles. Each module reads one of a model's `heads_`."""
