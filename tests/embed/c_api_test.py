"""The C API, as another language meets it: through ctypes. Usage: c_api_test.py LIBRARY"""

import array
import ctypes
import re
import select
import sys
import threading
import unittest
from pathlib import Path

HEADER = (Path(__file__).parents[2] / "src/include/webcl/c.h").read_text()
lib = ctypes.CDLL(sys.argv.pop(1))
Pointer = ctypes.c_void_p
Function = ctypes.CFUNCTYPE(
    ctypes.c_int, Pointer, ctypes.POINTER(Pointer), ctypes.c_size_t, ctypes.POINTER(Pointer)
)
Listener = ctypes.CFUNCTYPE(None, Pointer, Pointer)
Release = ctypes.CFUNCTYPE(None, Pointer)
Reader = ctypes.CFUNCTYPE(ctypes.c_size_t, Pointer, Pointer, ctypes.c_size_t)
SCALARS = {
    "void": None,
    "int": ctypes.c_int,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
}

# Declaring each function from the header also shows that the library exports them all.
for returned, name, parameters in re.findall(r"^([\w *]+) (webcl_\w+)\(([^)]*)\);", HEADER, re.M):
    types = [each.strip().rsplit(" ", 1)[0] for each in parameters.split(",") if each != "void"]
    getattr(lib, name).argtypes = [SCALARS.get(each, Pointer) for each in types]
    getattr(lib, name).restype = SCALARS.get(returned, Pointer)
C = {name: int(number) for name, number in re.findall(r"WEBCL_(\w+) = (\d+)", HEADER)}
TYPE_CODES = "bBhHiIqQfd"
callbacks = []


class Reference:
    def __init__(self, value):
        self.value = lib.webcl_value_copy(value)


class Stopped(Exception):
    def __init__(self, status, details):
        super().__init__(details["text"])
        self.status, self.details = status, details


def kept(callback):
    callbacks.append(callback)
    return callback


def pointers(values):
    return (Pointer * len(values))(*map(to_c, values))


def to_c(value):
    if value is None:
        return lib.webcl_new_null()
    if isinstance(value, Reference):
        return lib.webcl_value_copy(value.value)
    if isinstance(value, bool):
        return lib.webcl_new_boolean(value)
    if isinstance(value, int) and abs(value) > 2**53:
        return lib.webcl_new_bigint(value)
    if isinstance(value, (int, float)):
        return lib.webcl_new_number(value)
    if isinstance(value, str):
        return lib.webcl_new_string(value.encode(), len(value.encode()))
    if isinstance(value, array.array):
        return lib.webcl_new_typed_array(TYPE_CODES.index(value.typecode), *value.buffer_info())
    if isinstance(value, list):
        return lib.webcl_new_array(pointers(value), len(value))
    if isinstance(value, dict):
        names = (ctypes.c_char_p * len(value))(*(name.encode() for name in value))
        return lib.webcl_new_object(names, pointers(value.values()), len(value))

    def call(_user, arguments, count, result):
        try:
            result[0] = to_c(value(*map(from_c, arguments[:count])))
            return 0
        except ValueError as error:
            result[0] = to_c(str(error))
            return 1

    return lib.webcl_new_function(kept(Function(call)), None, None)


def from_c(value):
    kind, length = lib.webcl_value_type(value), lib.webcl_value_length(value)
    if kind in (C["UNDEFINED"], C["NULL"]):
        return None
    if kind == C["BOOLEAN"]:
        return bool(lib.webcl_value_number(value))
    if kind == C["NUMBER"]:
        return lib.webcl_value_number(value)
    if kind == C["BIGINT"]:
        integer = ctypes.c_int64()
        assert lib.webcl_value_int64(value, ctypes.byref(integer)) == 0
        return integer.value
    if kind == C["STRING"]:
        return ctypes.string_at(lib.webcl_value_string(value), length).decode()
    if kind == C["TYPED_ARRAY"]:
        elements = array.array(TYPE_CODES[lib.webcl_value_element_type(value)])
        size = length * elements.itemsize
        elements.frombytes(ctypes.string_at(lib.webcl_value_elements(value), size))
        return elements
    parts = [from_c(lib.webcl_value_at(value, index)) for index in range(length)]
    if kind == C["OBJECT"]:
        names = (ctypes.string_at(lib.webcl_value_name_at(value, i)) for i in range(length))
        return dict(zip(map(bytes.decode, names), parts))
    return parts if kind == C["ARRAY"] else Reference(value)


def attempt(name, *arguments):
    result = Pointer()
    status = getattr(lib, "webcl_" + name)(*arguments, ctypes.byref(result))
    value = from_c(result)
    lib.webcl_value_free(result)
    if status != C["SUCCEEDED"]:
        raise Stopped(status, value)
    return value


class CApi(unittest.TestCase):
    def start(self, **settings):
        self.events = {"output": [], "error": [], "frame": [], "boundsReport": []}
        options = lib.webcl_options_new()
        for name, value in settings.items():
            attempt("options_set", options, name.encode(), to_c(value))
        for name, log in self.events.items():
            listener = kept(Listener(lambda _, event, log=log: log.append(from_c(event))))
            self.assertEqual(lib.webcl_options_listen(options, name.encode(), listener, None), 0)
        unread = [b"typed"]

        def read(_user, buffer, _size):
            text = unread.pop() if unread else b""
            ctypes.memmove(buffer, text, len(text))
            return len(text)

        lib.webcl_options_set_input(options, kept(Reader(read)), None)
        self.host = lib.webcl_host_new(options)
        lib.webcl_options_free(options)
        self.addCleanup(lib.webcl_host_free, self.host)

    def do(self, name, *arguments):
        return attempt(name, self.host, *arguments)

    def evaluate(self, source):
        return self.do("evaluate", source.encode(), None)

    def stopped(self, action, *arguments):
        with self.assertRaises(Stopped) as caught:
            action(*arguments)
        return caught.exception

    def test_values_go_there_and_back(self):
        self.start()
        value = {"a": [1.5, None, True, "größe\0!"], "b": -(2**62), "c": array.array("H", [1, 2])}
        identity = self.evaluate("(value) => value")
        self.assertEqual(self.do("call", identity.value, pointers([value]), 1), value)
        self.assertEqual(from_c(lib.webcl_value_member(to_c(value), b"b")), -(2**62))

    def test_a_script_computes_on_lent_memory(self):
        self.start()
        source = """import { compute } from "app";
            export async function square(numbers) {
              const context = webcl.createContext(), queue = context.createCommandQueue();
              const program = context.createProgram(compute("a[i] *= a[i]"));
              program.build();
              const kernel = program.createKernel("k"), size = numbers.byteLength;
              const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, size, numbers);
              kernel.setArg(0, buffer);
              queue.enqueueNDRangeKernel(kernel, 1, null, [numbers.length]);
              queue.enqueueReadBuffer(buffer, false, 0, size, numbers);
              await new Promise((resolve) => queue.finish(resolve));
              return (globalThis.kept = numbers).length;
            }"""
        template = "kernel void k(global float* a) { int i = get_global_id(0); %s; }"
        self.do("define_module", b"app", to_c({"compute": lambda body: template % body}))
        self.do("define_module", b"user", to_c(source))
        module = self.do("import_module", b"user")
        numbers, released = array.array("f", [1, 2, 3]), []
        release = kept(Release(released.append))
        loan = lib.webcl_lend(self.host, C["FLOAT32"], *numbers.buffer_info(), 42, release)
        arguments = (Pointer * 1)(lib.webcl_loan_array(loan))
        promise = self.do("call_method", module.value, b"square", arguments, 1)
        self.assertEqual(self.do("await", promise.value), 3)
        attempt("loan_take_back", loan)
        lib.webcl_loan_free(loan)
        self.assertEqual((list(numbers), released), ([1, 4, 9], [42]))
        self.assertEqual(self.evaluate("kept.length"), 0)

    def test_errors_are_values(self):
        self.start()

        def refuse():
            raise ValueError("not today")

        self.do("expose", b"ask", to_c(refuse))
        error = self.stopped(self.do, "run_script", b"\n  ask()", b"user.js")
        place = [error.details[name] for name in ("message", "file", "line", "column")]
        self.assertEqual(place, ["Error: ask: not today", "user.js", 2, 3])
        self.assertEqual(self.events["error"], [error.details])
        leave = b"import { exit } from 'webcl/system'; exit(3)"
        error = self.stopped(self.do, "run_module", leave, None)
        self.assertEqual((error.status, error.details["exitCode"]), (C["EXITED"], 3))

    def test_bad_input_is_refused(self):
        self.start()
        options = lib.webcl_options_new()
        for action, text in [
            (("options_set", options, b"warpDrive", None), "no option warpDrive"),
            (("options_set", options, b"readable", to_c("/")), "readable: expected an array"),
            (("evaluate", None, b"1", None), "the host is NULL"),
            (("evaluate", self.host, None, None), "the source is NULL"),
            (("call", self.host, None, None, 0), "not a function"),
            (("run_file", self.host, b"no such file.js"), "No such file"),
            (("adopt_buffer", self.host, None), "cl_mem is null"),
        ]:
            self.assertIn(text, str(self.stopped(attempt, *action)))
        lib.webcl_options_free(options)
        self.assertIsNone(lib.webcl_lend(self.host, 99, None, 0, None, None))
        self.assertIsNone(lib.webcl_new_typed_array(C["FLOAT64"], None, 1))
        self.assertIsNone(lib.webcl_value_string(to_c(1)))

    def test_limits_and_terminate(self):
        self.start(time=50, heapBytes=1 << 24)
        self.assertEqual(self.stopped(self.evaluate, "for (;;);").status, C["TIMED_OUT"])
        lib.webcl_set_time_limit(self.host, 0)
        threading.Timer(0.05, lib.webcl_terminate, [self.host]).start()
        self.assertEqual(self.stopped(self.evaluate, "for (;;);").status, C["TERMINATED"])
        greedy = "for (const all = []; ; ) all.push({})"
        self.assertEqual(self.stopped(self.evaluate, greedy).status, C["OUT_OF_MEMORY"])

    def test_a_page_runs_in_our_loop(self):
        self.start(arguments=["lime"])
        page = b"""<canvas id=c width=1 height=1></canvas><script type=module>
            import { args, readFile } from "webcl/system";
            setTimeout(() => {
              Object.assign(c.getContext("2d"), { fillStyle: args[0] }).fillRect(0, 0, 1, 1);
              console.log(readFile("-", "utf8"));
            }, 5)</script>"""
        self.do("run_page", page, None)
        while lib.webcl_has_pending_work(self.host):
            self.assertTrue(select.select([lib.webcl_descriptor(self.host)], [], [], 60)[0])
            self.do("run_turn")
        self.assertEqual(self.events["output"], [{"stream": "output", "text": "typed\n"}])
        self.assertEqual(list(self.events["frame"][-1]["rgba"]), [0, 255, 0, 255])
        window = lib.webcl_global(self.host)
        self.do("set", window, b"answer", to_c(42))
        self.assertEqual(self.do("get", window, b"answer"), 42)
        self.assertTrue(self.do("devices")[0]["isDefault"])


unittest.main()
