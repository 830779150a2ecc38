"""What a Strasbourg judgment decided: the violations that it found, and the sums that it awards."""
