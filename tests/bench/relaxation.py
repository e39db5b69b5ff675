#!/usr/bin/python3
"""relaxation.js in PyOpenCL. Given DEVICE N LAUNCHES [N LAUNCHES...], it prints seconds a launch."""

import statistics
import sys
import time
from pathlib import Path

import numpy
import pyopencl as cl


def measure(device: cl.Device, n: int, launches: int) -> float:
    context = cl.Context([device])
    queue = cl.CommandQueue(context)
    kernel = cl.Program(context, Path(__file__).with_suffix(".cl").read_text()).build().relax
    values = (numpy.arange(n * (n + 2)) % 251).astype(numpy.float32)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    grids = [cl.Buffer(context, flags, hostbuf=values) for _ in range(3)]
    kernel.set_args(grids[0], grids[2], grids[1], numpy.int32(n))
    times = []
    for _ in range(6):
        start = time.perf_counter()
        last = cl.enqueue_marker(queue)
        for launch in range(launches):
            kernel.set_arg(0, grids[launch % 2])
            kernel.set_arg(2, grids[1 - launch % 2])
            last = cl.enqueue_nd_range_kernel(queue, kernel, (n, n), (8, 8), wait_for=[last])
            queue.flush()
        queue.finish()
        times.append((time.perf_counter() - start) / launches)
    return statistics.median(times[1:])


if __name__ == "__main__":
    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    chosen = next(device for device in devices if device.name == sys.argv[1])
    for size, count in zip(sys.argv[2::2], sys.argv[3::2]):
        print(measure(chosen, int(size), int(count)))
