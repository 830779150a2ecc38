"""The classes of entities at three levels, their names, and the labels that a tagger gives."""
