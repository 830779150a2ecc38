"""Does what a worker of `batch analyze` does, with whichever Subsumo it imports.

Its argument is the job's options in JSON. For each file that standard input names, it prints the CPU seconds taken.
"""

import json
import sys
import time

from subsumo.batch import Analyze

if __name__ == "__main__":
    job = Analyze(**json.loads(sys.argv[1]))
    work = job.start()
    for line in sys.stdin:
        items, start = list(job.items([line.strip()])), time.process_time()
        for item in items:
            list(work(item))
        print(time.process_time() - start, flush=True)
