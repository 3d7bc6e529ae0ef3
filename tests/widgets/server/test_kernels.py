"""When a kernel whose page said no goodbye is ended."""

import asyncio
from types import SimpleNamespace

from widgets.server import kernels
from widgets.server.kernels import Kernels, ThisPython


def test_the_grace_counts_from_when_the_page_was_last_connected(monkeypatch, tmp_path):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(kernels, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def visit():
        manager = Kernels(kernel_spec_manager=ThisPython(), connection_dir=str(tmp_path))
        kernel = await manager.start_kernel(kernel_name="python3")
        manager.cull_idle_timeout = 45

        async def runs_at(second):
            clock.now = second
            await manager.cull_kernel_if_idle(kernel)
            return kernel in manager

        try:
            assert await runs_at(1000), "a preheated kernel is old when its page starts to load"
            assert await runs_at(1044)
            manager.notify_connect(kernel)
            assert await runs_at(5000), "a reader may take as long as they like"
            manager.notify_disconnect(kernel)
            assert await runs_at(5001)
            assert await runs_at(5045)
            assert not manager.has_room
            assert not await runs_at(5046)
            assert manager.has_room
        finally:
            await manager.shutdown_all()

    asyncio.run(visit())
