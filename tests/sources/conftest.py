import pytest

from tests.sources.reading import read_content


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a file whose name says nothing of its format."""
    return lambda content, **options: read_content(tmp_path, content, **options)
