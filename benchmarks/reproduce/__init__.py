"""The experiments of both papers, and the pages that report them."""
