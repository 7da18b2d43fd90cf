import pytest

from ontoloupe.formats.reading import read_document


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes from a file whose name says nothing of its syntax."""

    def read(content):
        path = tmp_path / "une ontologie décrite"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return read
