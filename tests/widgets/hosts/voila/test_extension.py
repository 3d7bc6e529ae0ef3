"""The extension beside a hub's own settings."""

from unittest.mock import ANY, Mock, PropertyMock

from jupyter_server.serverapp import ServerApp
from nbformat.v4 import new_notebook
from traitlets.config import Config

from widgets.server import extension


def test_a_lesson_sets_the_xsrf_cookie_and_still_runs_the_hosts_own_hook(monkeypatch, tmp_path):
    monkeypatch.setenv("JUPYTER_PATH", "")  # which linking changes
    theirs, page = Mock(), Mock()
    type(page).xsrf_token = token = PropertyMock()
    config = Config({"VoilaConfiguration": {"prelaunch_hook": theirs}})
    server = ServerApp(config=config, root_dir=str(tmp_path))
    extension._link_jupyter_server_extension(server)
    hook = server.config.VoilaConfiguration.prelaunch_hook
    assert hook(page, notebook=new_notebook(), cwd="here") is theirs.return_value
    theirs.assert_called_once_with(page, notebook=ANY, cwd="here")
    token.assert_called_once_with()
