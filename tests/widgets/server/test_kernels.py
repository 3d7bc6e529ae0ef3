"""When a kernel whose page said no goodbye is ended."""

import asyncio
from types import SimpleNamespace

from widgets.server import kernels
from widgets.server.kernels import GRACE_SECONDS, Kernels, ThisPython


def test_the_grace_counts_from_when_the_page_was_last_connected(monkeypatch, tmp_path):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(kernels, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def visit():
        manager = Kernels(kernel_spec_manager=ThisPython(), connection_dir=str(tmp_path))
        kernel = await manager.start_kernel(kernel_name="python3")
        model = {"connections": 0, "execution_state": "starting", "last_activity": "at launch"}
        manager.kernel_model = lambda _: model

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
            assert await runs_after(1, connections=1)
            assert await runs_after(5000), "a reader may take as long as they like"
            assert await runs_after(GRACE_SECONDS - 1, connections=0), "their phone has locked"
            assert not manager.has_room
            assert not await runs_after(1)
            assert manager.has_room
        finally:
            await manager.shutdown_all()

    asyncio.run(visit())
