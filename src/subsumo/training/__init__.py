"""What long training needs, whatever the model: checkpoints, and several processes under `torchrun`."""
