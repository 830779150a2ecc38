import warnings

import pytest

from subsumo import read_documents


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Gives the text of a file. Its `said` then has the warnings, a line each."""
    folder = tmp_path_factory.mktemp("documents")

    def text_of(name, content, **options):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings(record=True, action="always") as caught:
            [document] = read_documents(folder / name, **options)
        text_of.said = "\n".join(str(warning.message) for warning in caught)
        return document.text

    return text_of
