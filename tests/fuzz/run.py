"""Fuzz one parser with atheris: python -m tests.fuzz.run deal 60

It stops after that many seconds. An input that breaks the parser is saved, and its path printed:
make it a case in that parser's tests.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris
import django

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    with atheris.instrument_imports(include=["cardrules", "staff"]):
        django.setup()
        from tests.fuzz.targets import SEEDS

    name, seconds = sys.argv[1:]
    [target] = [target for target in SEEDS if target.__name__ == name]
    corpus = Path(tempfile.mkdtemp(prefix="corpus-"))
    for index, seed in enumerate(SEEDS[target]):
        for encoding in ("utf-8", "utf-16"):
            (corpus / f"{index}-{encoding}").write_bytes(seed.encode(encoding))
    limits = [f"-max_total_time={int(seconds)}", "-timeout=5", "-max_len=4096"]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/{name}-", *limits], target)
    atheris.Fuzz()
