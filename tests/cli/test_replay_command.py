import json

import pytest
from click.testing import CliRunner

from ops.cli.main import main


def replay(*arguments, moves):
    return CliRunner().invoke(main, ["replay", *map(str, arguments), "-"], input=moves)


def test_prints_the_score():
    result = replay("--rules", "all-in-a-row", "--number", 24, "--json", moves="4S 3D")
    assert json.loads(result.stdout) == {"score": 50, "won": False}


def test_a_partial_row_can_be_won(tmp_path):
    (deal := tmp_path / "deal.txt").write_text("7C 7D")
    result = replay("--rules", "accordion", "--deal", deal, "--partial", moves="7D-7C")
    assert result.stdout == "Score 1, a win. Moves: 1.\n"


def test_a_bad_move_is_named_with_its_line():
    result = replay("--rules", "all-in-a-row", "--number", 24, moves="4S\n\nKS\n")
    assert result.exit_code == 1
    assert "Move 2 (line 3): KS is not one rank above or below 4S." in result.stderr


def test_a_missing_file_is_one_line_without_escape_codes():
    result = replay("--rules", "accordion", "--deal", "no\x1b[31mne", moves="")
    assert result.exit_code == 1
    assert result.stderr == "Error: no\\x1b[31mne: No such file or directory.\n"


@pytest.mark.parametrize("arguments", [[], ["--number", 0], ["--number", 1, "--deal", "x"]])
def test_wrong_usage_exits_with_2(arguments):
    assert replay("--rules", "accordion", *arguments, moves="").exit_code == 2
