import pytest
from support import BUILD, ROOT, run

FOLDERS = sorted((ROOT / "test/fuzz/cases").glob("*"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_kept_cases_replay(folder):
    cases = sorted(folder.iterdir())
    result = run(BUILD / "test" / f"replay-{folder.name}", *cases)
    assert result.stdout.endswith(f"replayed {len(cases)}\n")
