import subprocess
import sys

from tests.servers import wait_until
from widgets.hosts.network import end_stray_kernels


def test_a_stray_kernel_is_ended_and_another_child_is_spared(tmp_path):
    sleeper = [sys.executable, "-c", "print(flush=True); import time; time.sleep(60)"]
    with (
        subprocess.Popen([*sleeper, f"{tmp_path}/kernel.json"], stdout=subprocess.PIPE) as kernel,
        subprocess.Popen([*sleeper, "a-browser"], stdout=subprocess.PIPE) as browser,
    ):
        try:
            assert kernel.stdout.readline() and browser.stdout.readline()
            end_stray_kernels(str(tmp_path))
            wait_until(lambda: kernel.poll() is not None, 5)
            assert browser.poll() is None
        finally:
            kernel.kill()
            browser.kill()
