"""Open on the landing page, with JupyterLab beside it."""

c = get_config()  # noqa: F821
c.ServerApp.jpserver_extensions.update({"widgets.server.extension": True})
c.ServerApp.default_url = c.LabApp.default_url = "/kitchen-table/"
