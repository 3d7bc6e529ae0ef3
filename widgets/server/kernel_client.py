"""The client with which Voilà runs a lesson's cells, mended so that it can't miss a reply.

While it waits for a cell, it answers any `Output` widget on the same socket. The stock client sends
behind the waiter's back, which uses up ZeroMQ's one signal that the reply has come.
"""

from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        _ = self.socket.events  # reading this wakes whoever is waiting, if anything has come


class WakefulClient(AsyncKernelClient):
    shell_channel_class = Type(WakefulChannel)
