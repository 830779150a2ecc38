"""The real command as a server on loopback."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(*options):
    """Its address, and a list that afterwards holds all that it printed."""
    command = [sys.executable, "-m", "subsumo", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        printed = [process.stdout.readline()]
        try:
            address = re.search(r"http://\S+", printed[0])
            assert address, printed[0] + process.stdout.read()
            yield address[0], printed
        finally:
            process.terminate()
            printed += process.stdout
