"""Times a click on a pixel while the viewer renders, and weighs the scene's report.

python tools/bench/viewer.py SCENE [--clicks 200] [--report-spp 16] [SCENE FLAGS...]

A click is what the page asks for: the pixel's explanation and samples, and then the first path.
Its time runs until both are parsed. Beside the clicks, the picture is fetched as the page does.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary

TARGET_MILLISECONDS = 100
TARGET_MEGABYTES = 10
PAUSE_SECONDS = 0.05


class Client:
    """One connection to the viewer, which is kept open as a browser's is."""

    def __init__(self, url: str) -> None:
        self.connection = HTTPConnection(urlsplit(url).netloc)

    def fetch(self, address: str) -> bytes:
        self.connection.request("GET", f"/api/{address}")
        return self.connection.getresponse().read()

    def ask(self, address: str) -> Any:
        return json.loads(self.fetch(address))


def refresh_picture(url: str, stop: threading.Event) -> None:
    client = Client(url)
    while not stop.wait(0.8):
        client.fetch("picture?layer=radiance")


def time_clicks(url: str, count: int) -> list[float]:
    """The milliseconds of each click that ended while the render still ran."""
    client, pixels, times = Client(url), random.Random(0), list[float]()
    x0, y0, x1, y1 = client.ask("state")["frame"]["box"]
    for _ in range(count):
        pixel = f"x={pixels.randrange(x0, x1)}&y={pixels.randrange(y0, y1)}"
        start = time.perf_counter()
        sample = client.ask(f"pixel?{pixel}")["top_samples"][0]["sample"]
        client.ask(f"path?{pixel}&sample={sample}&page=0")
        elapsed = time.perf_counter() - start
        if not client.ask("state")["progress"]["is_busy"]:
            break
        times.append(1000 * elapsed)
        time.sleep(PAUSE_SECONDS)
    return times


def measure_clicks(binary: Path, scene: list[str], count: int) -> list[float]:
    command = [str(binary), "view", *scene, "--no-open", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        url, stop = json.loads(server.stdout.readline())["url"], threading.Event()
        page = threading.Thread(target=refresh_picture, args=(url, stop))
        page.start()
        try:
            return time_clicks(url, count)
        finally:
            stop.set()
            page.join()
            server.kill()


def report_megabytes(binary: Path, scene: list[str], spp: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.html"
        samples = [] if "--spp" in scene else ["--spp", str(spp)]
        command = [str(binary), "check", *scene, *samples, "--report", str(report)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        return report.stat().st_size / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("scene")
    parser.add_argument("--clicks", type=int, default=200)
    parser.add_argument("--report-spp", type=int, default=16)
    options, flags = parser.parse_known_args()
    binary, scene = pathscope_binary(), [options.scene, *flags]

    times = sorted(measure_clicks(binary, scene, options.clicks))
    if not times:
        sys.exit("the render ended before the first click; give it more samples")
    megabytes = report_megabytes(binary, scene, options.report_spp)
    figures = [statistics.median(times), times[int(0.95 * len(times))], times[-1]]
    print("| clicks during the render | median | 95th percentile | slowest | report |")
    print("| --- | --- | --- | --- | --- |")
    print(f"| {len(times)} |", *(f"{it:.1f} ms |" for it in figures), f"{megabytes:.1f} MB |")
    if times[-1] >= TARGET_MILLISECONDS or megabytes >= TARGET_MEGABYTES:
        sys.exit(f"the targets are {TARGET_MILLISECONDS} ms and {TARGET_MEGABYTES} MB")


if __name__ == "__main__":
    main()
