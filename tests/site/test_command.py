import subprocess
import sys

import pytest

from game.cli import COMMANDS, main


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_its_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: nullroute {command}" in capsys.readouterr().out


def test_check_loads_neither_pygame_nor_the_site_builder():
    script = "import sys, game.cli; game.cli.main(['check', '1-1']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "game.cli.check" in loaded
    assert not loaded & {"pygame", "game.site.builder"}
