"""The command: its default, its refusals, and an installed copy of it."""

import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

import kit
from tests import servers
from tests.servers import ROOT, TOKEN
from widgets.command import COMMANDS, main
from widgets.hosts.network import open_port


@pytest.mark.parametrize(("arguments", "port"), [([], 8866), (["--port", "9000"], 9000)])
def test_serve_is_the_default_and_is_not_shared(monkeypatch, arguments, port):
    runs = []
    monkeypatch.setitem(COMMANDS, "serve", COMMANDS["serve"]._replace(run=runs.append))
    main(arguments)
    assert [(run.port, run.share, run.no_browser) for run in runs] == [(port, False, False)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--port 70000", "'70000' is not a whole number from 0 to 65535"),
        ("--port http", "'http' is not a whole number"),
        ("--max-kernels 0", "'0' is not a whole number from 1 to 100"),
        ("--preheat holdem", "no lesson 'holdem'. Choose from basics, iron-cross"),
        ("--lessons nowhere", "no lessons (.ipynb files) in nowhere"),
        ("deal", "invalid choice: 'deal'"),
    ],
)
def test_a_mistake_is_named(capsys, arguments, message):
    with pytest.raises(SystemExit) as stop:
        main(arguments.split())
    assert message in f"{stop.value.code} {capsys.readouterr().err}"


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_busy_port_is_named_with_the_way_out(command, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with closing(open_port(0)) as busy, pytest.raises(SystemExit) as stop:
        main([command, "--port", str(busy.number)])
    assert f"Port {busy.number} is in use" in stop.value.code
    assert "--port" in stop.value.code
    assert list(tmp_path.iterdir()) == []


def test_the_browser_is_opened_on_the_landing_page(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "Browsing $1"\n')
    browser.chmod(0o755)
    with servers.Server(servers.COMMAND, "--port", 0, env={"BROWSER": str(browser)}) as server:
        assert server.wait_for(r"Browsing (\S+)")[1] == server.url


def test_lab_keeps_edits_uses_this_python_and_stops_at_one_ctrl_c(tmp_path):
    edited = tmp_path / "kitchen-table-lessons/01-iron-cross.ipynb"
    edited.parent.mkdir()
    edited.write_text("my work")
    with servers.lab(cwd=tmp_path, env=servers.another_python3(tmp_path)) as server:
        server.get(f"api/kernels?token={TOKEN}", post=b"{}")
        kernels = servers.wait_until(server.kernels)
        assert [kernel.cmdline()[0] for kernel in kernels] == [sys.executable]
        assert server.get("api/contents")[0] == 403
        assert server.interrupt() == []
    assert edited.read_text() == "my work"
    assert (edited.parent / "00-basics.ipynb").is_file()


def test_a_wheel_serves_from_any_folder(tmp_path):
    project = servers.copy_of_project(tmp_path / "project")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=project, check=True
    )
    installed = tmp_path / "déjà installé"
    with zipfile.ZipFile(next(project.glob("dist/*.whl"))) as wheel:
        wheel.extractall(installed)
    packed = sorted(path.name for path in installed.glob("widgets/lessons/*.ipynb"))
    assert packed == sorted(path.name for path in ROOT.glob("lessons/*.ipynb"))
    (installed / "widgets/lessons/00-basics.ipynb").rename(installed / "widgets/lessons/x.ipynb")

    with servers.serve(env={"PYTHONPATH": str(installed)}) as server:
        _, landing = server.get("")
        assert "/voila/render/x.ipynb" in landing, "these should be the wheel's lessons"
        assert all(game.title in landing for game in kit.GAMES.values())
        assert server.get("voila/templates/kitchen-table/static/site.css")[0] == 200
        _, lesson = server.get("voila/render/01-iron-cross.ipynb")
        assert "data-widget" in lesson
        assert "Something went wrong" not in lesson
