"""Many documents, on many processes or machines. The client deals out shards, and Dask's workers do them."""

from subsumo.batch.extraction import Extract
from subsumo.batch.jobs import Analyze, Ingest, Job, Wikipedia
from subsumo.batch.runner import Summary, run

__all__ = ["Analyze", "Extract", "Ingest", "Job", "Summary", "Wikipedia", "run"]
