from pathlib import Path


def pytest_configure(config):
    # nbval would look for a relative path in the current folder, which may be notebooks/.
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("tests") / "nbval.cfg")
