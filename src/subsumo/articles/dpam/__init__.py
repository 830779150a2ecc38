"""The Dynamic Pairwise Attention Model. Only `losses`, `objective`, `textcnn` and `training` need PyTorch."""
