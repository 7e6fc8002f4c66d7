"""Runs one kernel of a cubin through the CUDA driver's C interface."""

import ctypes
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p

BLOCKS, THREADS = 512, 128

_COMPUTE_CAPABILITY = (75, 76)  # the attributes that hold its two numbers


class Gpu:
    def __init__(self) -> None:
        self._driver = ctypes.CDLL("libcuda.so.1")
        device, context, major, minor = c_int(), c_void_p(), c_int(), c_int()
        self._call("cuInit", 0)
        self._call("cuDeviceGet", byref(device), 0)
        self._call("cuDevicePrimaryCtxRetain", byref(context), device)
        self._call("cuCtxSetCurrent", context)
        for number, attribute in zip((major, minor), _COMPUTE_CAPABILITY, strict=True):
            self._call("cuDeviceGetAttribute", byref(number), attribute, device)
        self.chip = f"sm_{major.value}{minor.value}"

    def _call(self, name: str, *arguments: object) -> None:
        if status := getattr(self._driver, name)(*arguments):
            raise OSError(f"{name} failed with CUDA error {status}")

    def run(self, cubin: bytes, kernel: str, data: bytes) -> bytes:
        """The kernel takes a pointer to `data`, and one to a float for each thread."""
        module, function, source, result = c_void_p(), c_void_p(), c_uint64(), c_uint64()
        output = ctypes.create_string_buffer(4 * BLOCKS * THREADS)
        self._call("cuModuleLoadData", byref(module), cubin)
        self._call("cuModuleGetFunction", byref(function), module, kernel.encode())
        self._call("cuMemAlloc_v2", byref(source), c_size_t(len(data)))
        self._call("cuMemAlloc_v2", byref(result), c_size_t(len(output)))
        self._call("cuMemcpyHtoD_v2", source, data, c_size_t(len(data)))
        parameters = (c_void_p * 2)(ctypes.addressof(source), ctypes.addressof(result))
        self._call("cuLaunchKernel", function, BLOCKS, 1, 1, THREADS, 1, 1, 0, None, parameters, None)
        self._call("cuMemcpyDtoH_v2", output, result, c_size_t(len(output)))
        for buffer in (source, result):
            self._call("cuMemFree_v2", buffer)
        self._call("cuModuleUnload", module)
        return output.raw
