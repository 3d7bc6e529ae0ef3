"""When a kernel whose page said no goodbye is ended, and that a cell's reply is always heard."""

import asyncio
import time
from types import SimpleNamespace

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from tests.servers import wait_until
from widgets.hosts.voila import kernels
from widgets.hosts.voila.kernels import GRACE_SECONDS, Kernels, ThisPython
from widgets.hosts.voila.pages import Site


def test_the_grace_counts_from_when_the_page_was_last_connected(monkeypatch, tmp_path):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(kernels, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def visit():
        manager = Kernels(kernel_spec_manager=ThisPython(), connection_dir=str(tmp_path))
        kernel = await manager.start_kernel(kernel_name="python3")
        model = {"connections": 0, "execution_state": "starting", "last_activity": "at launch"}
        monkeypatch.setattr(AsyncMappingKernelManager, "kernel_model", lambda *_: model)

        async def runs_after(seconds, **news):
            clock.now += seconds
            model.update(news)
            await manager.cull_kernel_if_idle(kernel)
            return kernel in manager

        try:
            assert await runs_after(1000), "a preheated kernel is old when its page starts to load"
            assert await runs_after(2 * GRACE_SECONDS), "a whole class is starting"
            assert await runs_after(1, execution_state="idle", last_activity="running cells")
            assert await runs_after(GRACE_SECONDS - 1), "the page is loading"
            for _ in range(20):
                manager.kernel_model(kernel)
                assert await runs_after(10), "it is still loading, and asks after its kernel"
            assert await runs_after(1, connections=1)
            assert await runs_after(5000), "a reader may take as long as they like"
            assert await runs_after(GRACE_SECONDS - 1, connections=0), "their phone has locked"
            assert not manager.has_room
            assert not await runs_after(1)
            assert manager.has_room
        finally:
            await manager.shutdown_all()

    asyncio.run(visit())


def test_a_reply_is_heard_though_a_widget_is_answered_as_it_comes(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PATH", "")
    config, ran = Site(tmp_path, home="/", render="/").voila_config(), tmp_path / "ran"

    async def run_a_cell():
        manager = Kernels(
            config=config, kernel_spec_manager=ThisPython(), connection_dir=str(tmp_path)
        )
        client = manager.get_kernel(await manager.start_kernel(kernel_name="python3")).client()
        try:
            client.start_channels()
            await client.wait_for_ready()
            await asyncio.sleep(0.5)
            while await client.shell_channel.msg_ready():
                await client.get_shell_msg()
            client.execute(f"import time; time.sleep(0.2); open({str(ran)!r}, 'w').close()")
            reply = asyncio.create_task(client.get_shell_msg())
            await asyncio.sleep(0.05)
            wait_until(ran.exists)  # with the loop held up, as by another visitor
            time.sleep(0.5)
            client.shell_channel.send(client.session.msg("comm_msg", {"comm_id": "an Output"}))
            return await asyncio.wait_for(reply, 20)
        finally:
            client.stop_channels()
            await manager.shutdown_all(now=True)

    assert asyncio.run(run_a_cell())["content"]["status"] == "ok"
