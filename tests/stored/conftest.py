import shutil
from pathlib import Path

import pytest


@pytest.fixture
def unpack(tmp_path, monkeypatch):
    """Unpacks what `make.py` stored of a format. It goes to stored/, beside the workspace."""

    top = tmp_path / "workspace"

    def unpacked(number):
        shutil.unpack_archive(Path(__file__).with_name(f"format_{number}.zip"), top)
        monkeypatch.chdir((top / "stored").rename(tmp_path / "stored"))
        return top

    return unpacked
