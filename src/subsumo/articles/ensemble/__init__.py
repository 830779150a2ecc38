"""The default model, and the stacker that joins its parts."""
