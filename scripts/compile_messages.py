"""Compile the message catalogues in src/subsumo/locale, after a change to a .po file.

python scripts/compile_messages.py
"""

from datetime import UTC, datetime
from pathlib import Path

from babel.messages import mofile, pofile

LOCALE = Path(__file__).parents[1] / "src/subsumo/locale"

if __name__ == "__main__":
    for source in LOCALE.glob("*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            catalogue = pofile.read_po(text, abort_invalid=True)
            # A fixed date, so that the same messages compile to the same bytes.
            catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
            mofile.write_mo(compiled, catalogue)
