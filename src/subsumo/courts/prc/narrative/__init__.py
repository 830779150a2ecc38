"""What a criminal narrative says: who is accused, its episodes, and its grounds for the general part's articles."""
