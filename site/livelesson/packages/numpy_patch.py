"""Makes `int64` the default integer of NumPy's compiled core, as it is on a laptop.

In WebAssembly the default is C's 32-bit `long`, which wraps silently. NumPy chooses it in a few places, as a
constant in the code, so the build changes those instructions. runtime/kernel/compat/numpy/ does the rest.

Both are right for one wheel only. To move to another, disassemble its core with `llvm-objdump -d`, find each
function below by the CPython functions that it calls, and check the offsets in compat/numpy/internals.py and
hooks.wat against NumPy's headers. tests/packages/test_numpy.py then compares the result with a laptop's.
"""

from pathlib import Path
from typing import NamedTuple

from livelesson.packages.lock import Pin
from livelesson.runtime.bundle import BUNDLE

VERSION = "2.6.0"
TESTED = Pin(
    f"numpy-{VERSION}-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
CORE = "numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so"
HOOKS = "numpy/_core/livelesson_hooks.wasm"
# Where the code section starts. `llvm-objdump -d` counts addresses from there.
CODE = 0x1A684

# `i32.const`, with NumPy's number for a type.
INT, LONG, INT64 = "41 05", "41 07", "41 09"
# `global.get`, with the address of the variable that holds a DType class.
LONG_CLASS, INT64_CLASS, UINT64_CLASS = "23 8e02", "23 9002", "23 ac02"
# ctz(local 12) & 31. That local holds a type's number, which for unsigned integers is even and not zero.
IS_UNSIGNED = "20 0c  68  41 1f  71"
SELECT, BREAK, NOP = "1b", "0c 00", "01"


class Edit(NamedTuple):
    address: int
    before: str
    after: str


# Each comment names the C function, and what it decides.
EDITS = [
    # discover_descriptor_from_pylong: np.array([-1]) and np.array([1])
    Edit(0x915F2, LONG, INT64),
    Edit(0x91616, LONG, INT64),
    # int_default_descriptor: np.result_type(1)
    Edit(0x91636, LONG, INT64),
    # int_common_dtype: mask * 2, and the same for a third party's type
    Edit(0x91662, LONG_CLASS, INT64_CLASS),
    Edit(0x91729, LONG_CLASS, INT64_CLASS),
    # _convert_from_type: dtype=int
    Edit(0xB73DA, LONG, INT64),
    # PyArray_ArangeObj: the narrowest type that np.arange gives
    Edit(0xAD6BB, LONG, INT64),
    # The module's set-up, and mark_pyscalar_operand: the array that stands for a Python integer in a ufunc
    Edit(0x10C698, LONG, INT64),
    Edit(0x1A07C6, LONG, INT64),
    # The tables of types by size, in the data: "i4" is C's `int`, as is `int32` from DLPack
    Edit(0x411821, "07", "05"),
    Edit(0x4118A1, "07", "05"),
    # try_trivial_scalar_call: np.square(3). No type is at address 0, so this shortcut is no longer taken.
    Edit(0x19C7D9, "23 0b", "41 00"),
    # reducelike_promote_and_resolve: the type of a sum or a product of integers
    Edit(
        0x1A6BC3,
        f"{LONG_CLASS} 200c 45 0d00 1a 2002 280220 4103 4d",
        f"{UINT64_CLASS} {INT64_CLASS} {IS_UNSIGNED} {SELECT} {BREAK} {NOP * 2}",
    ),
]


def patched(members: dict[str, bytes]) -> dict[str, bytes]:
    """The files of the tested wheel, as a site carries them."""
    core = bytearray(members[CORE])
    for address, before, after in EDITS:
        old, new, start = bytes.fromhex(before), bytes.fromhex(after), CODE + address
        assert core[start : start + len(old)] == old and len(new) == len(old), hex(address)
        core[start : start + len(old)] = new
    return members | {CORE: bytes(core), HOOKS: hooks()}


def hooks() -> bytes:
    return (BUNDLE / "numpy-hooks.wasm").read_bytes()


def recipe() -> bytes:
    """All that `patched` depends on, for a cache's key."""
    return Path(__file__).read_bytes() + hooks()
