#!/usr/bin/python3
"""Prints, as JSON for library.mjs, the times of whichever of PyOpenCL and CuPy is installed."""

import json
import statistics
import sys
import time
from typing import Callable

Operations = dict[str, Callable[[], object]]


def measure(device: str, length: int, operations: Operations, finish: Callable[[], None]) -> dict:
    """Medians, from the call to the result. The first round builds the kernels."""
    seconds = {}
    for name, operation in operations.items():
        times: list[float] = []
        while len(times) < 2 or (len(times) < 10 and sum(times[1:]) < 2):
            start = time.perf_counter()
            operation()
            finish()
            times.append(time.perf_counter() - start)
        seconds[name] = statistics.median(times[1:])
    return {"device": device, "length": length, "seconds": seconds}


def measure_pyopencl() -> dict:
    import numpy
    import pyopencl as cl
    from pyopencl import algorithm, array, clmath, scan, tools

    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    device = max(devices, key=lambda one: (one.type & cl.device_type.GPU, one.max_compute_units))
    length = 2**23 if device.type & cl.device_type.CPU else 2**28
    context = cl.Context([device])
    queue = cl.CommandQueue(context)
    # Our results reuse released memory, so these do too.
    pool = tools.MemoryPool(tools.ImmediateAllocator(queue))
    random = numpy.random.default_rng(1)
    a, b = (array.to_device(queue, random.random(length, numpy.float32), pool) for _ in range(2))
    keys = array.to_device(queue, random.integers(2**32, size=length, dtype=numpy.uint32), pool)
    running_sums = scan.InclusiveScanKernel(context, numpy.float32, "a + b", "0")
    sort = algorithm.RadixSort(context, "uint *keys", "keys[i]", ["keys"])
    operations: Operations = {
        "sum": lambda: array.sum(a).get(),
        "max": lambda: array.max(a).get(),
        "dot": lambda: array.dot(a, b).get(),
        "add": lambda: a + b,
        "sqrt": lambda: clmath.sqrt(a),
        "exp": lambda: clmath.exp(a),
        "scan": lambda: running_sums(a, array.empty_like(a), allocator=pool),
        "sort": lambda: sort(keys, key_bits=32, allocator=pool),
    }
    return measure(device.name, length, operations, queue.finish)


def measure_cupy() -> dict:
    import cupy

    length = 2**28
    random = cupy.random.default_rng(1)
    a, b, c = (random.random(length, cupy.float32) for _ in range(3))
    keys = cupy.random.randint(0, 2**31, length, cupy.uint32) * 2 + (a < 0.5)
    axpy = cupy.ElementwiseKernel("T k, T a, T b", "T c", "c = k * a + b", "axpy")
    operations: Operations = {
        "copy": lambda: cupy.copyto(c, a),
        "sum": lambda: float(a.sum()),
        "max": lambda: float(a.max()),
        "dot": lambda: float(a.dot(b)),
        "add": lambda: a + b,
        "sqrt": lambda: cupy.sqrt(a),
        "exp": lambda: cupy.exp(a),
        "axpy": lambda: axpy(cupy.float32(2), a, b),
        "scan": lambda: cupy.cumsum(a),
        "sort": lambda: cupy.sort(keys),
        "uniform": lambda: random.random(length, cupy.float32),
    }
    name = cupy.cuda.runtime.getDeviceProperties(0)["name"].decode()
    return measure(name, length, operations, cupy.cuda.Device().synchronize)


figures = {}
for library, measure_library in {"PyOpenCL": measure_pyopencl, "CuPy": measure_cupy}.items():
    try:
        figures[library] = measure_library()
    except ImportError as error:
        print(f"{library} is left out: {error}", file=sys.stderr)
json.dump(figures, sys.stdout)
