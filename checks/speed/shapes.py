"""Modules whose size is linear in a number, each of a shape that could make a reader quadratic."""

import struct
from collections.abc import Callable

from checks.support.spirv import encode

NAME, ENTRY_POINT, DECORATE, MEMBER_DECORATE = 5, 15, 71, 72
INT, FLOAT, ARRAY, STRUCT, POINTER, FUNCTION_TYPE, CONSTANT = 21, 22, 28, 30, 32, 33, 43
FUNCTION, PARAMETER, FUNCTION_END, CALL, VARIABLE, STORE, CHAIN, PHI, LABEL = (
    54,
    55,
    56,
    57,
    59,
    62,
    65,
    245,
    248,
)
OUTPUT, STORAGE_BUFFER = 3, 12
BLOCK, LOCATION, BINDING, OFFSET = 2, 30, 33, 35


def instruction(opcode: int, *operands: int) -> list[list[int]]:
    return [[opcode, *operands]]


def text(string: str) -> tuple[int, ...]:
    words = len(string) // 4 + 1
    return struct.unpack(f"<{words}I", string.encode().ljust(4 * words, b"\0"))


class Module:
    def __init__(self) -> None:
        self.head: list[list[int]] = []
        self.body: list[list[int]] = []
        self.listed: list[int] = []
        self.ids = 0
        self.float, self.uint = self.define(FLOAT, None, 32), self.define(INT, None, 32, 0)
        self.zero = self.define(CONSTANT, self.uint, 0)
        self.pointer = self.define(POINTER, None, STORAGE_BUFFER, self.float)

    def define(self, opcode: int, result_type: int | None, *operands: int) -> int:
        self.ids += 1
        self.body += instruction(opcode, *([] if result_type is None else [result_type]), self.ids, *operands)
        return self.ids

    def block(self, members: list[int], name: str = "B") -> int:
        block = self.define(STRUCT, None, *members)
        self.head += instruction(NAME, block, *text(name)) + instruction(DECORATE, block, BLOCK)
        for index in range(len(members)):
            self.head += instruction(MEMBER_DECORATE, block, index, OFFSET, 4 * index)
        return block

    def variable(self, pointee: int, storage: int = STORAGE_BUFFER) -> int:
        variable = self.define(VARIABLE, self.define(POINTER, None, storage, pointee), storage)
        self.head += instruction(DECORATE, variable, LOCATION if storage == OUTPUT else BINDING, 0)
        self.listed += [variable] * (storage == OUTPUT)
        return variable

    def begin(self, parameters: int = 0) -> int:
        """A function's parameters have the ids after its own."""
        function = self.define(FUNCTION, self.float, 0, self.define(FUNCTION_TYPE, None, self.float))
        for _ in range(parameters):
            self.define(PARAMETER, self.pointer)
        self.define(LABEL, None)
        return function

    def end(self, function: int, is_entry_point: bool = True) -> int:
        self.body += instruction(FUNCTION_END)
        if is_entry_point:
            self.head += instruction(ENTRY_POINT, 0, function, *text(f"main{function}"), *self.listed)
        return function

    def store(self, pointer: int) -> None:
        self.body += instruction(STORE, pointer, self.zero)

    def ladder(self, length: int) -> int:
        """Functions that each call the next twice, and hand on a pointer."""
        callee = self.begin(1)
        self.store(callee + 1)
        self.end(callee, False)
        for _ in range(length):
            caller = self.begin(1)
            for _ in range(2):
                self.define(CALL, self.float, callee, caller + 1)
            callee = self.end(caller, False)
        return callee


def many_blocks(module: Module, size: int) -> None:
    block = module.block([module.float] * size, "B" * (20 * size))
    for _ in range(size):
        module.variable(block)
    module.end(module.begin())


def long_output(module: Module, size: int) -> None:
    array = module.define(
        ARRAY, None, module.block([module.float] * size), module.define(CONSTANT, module.uint, 4)
    )
    module.head += instruction(NAME, module.variable(array, OUTPUT), *text("o" * (20 * size)))
    module.end(module.begin())


def every_member(module: Module, size: int) -> None:
    indices = [module.define(CONSTANT, module.uint, index) for index in range(size)]
    members = [module.float] * size
    variables = [module.variable(module.block(members), storage) for storage in (OUTPUT, STORAGE_BUFFER)]
    variables.append(module.variable(module.define(STRUCT, None, *members), OUTPUT))
    main = module.begin()
    for variable in variables:
        for index in indices:
            module.store(module.define(CHAIN, module.pointer, variable, index))
    module.end(main)


def call_ladder(module: Module, size: int) -> None:
    """Each of many entry points reaches the same functions, by exponentially many paths."""
    buffer = module.variable(module.block([module.float]))
    top = module.ladder(size)
    for _ in range(size):
        main = module.begin()
        module.define(CALL, module.float, top, module.define(CHAIN, module.pointer, buffer, module.zero))
        module.end(main)


def phi_ring(module: Module, size: int) -> None:
    buffer = module.variable(module.block([module.float]))
    main = module.begin()
    pointer = module.define(CHAIN, module.pointer, buffer, module.zero)
    for _ in range(size):
        pointer = module.define(PHI, module.pointer, pointer, main + 1, pointer + 2, main + 1)
    module.store(pointer)
    module.end(main)


def nested_structs(module: Module, size: int) -> None:
    inner = module.float
    for _ in range(size // 10):
        inner = module.define(STRUCT, None, inner, inner)
    module.variable(inner, OUTPUT)
    module.end(module.begin())


SHAPES = [many_blocks, long_output, every_member, call_ladder, phi_ring, nested_structs]


def build(shape: Callable[[Module, int], None], size: int) -> bytes:
    module = Module()
    shape(module, size)
    return encode(module.head + module.body, [0x07230203, 0x10300, 0, module.ids + 1, 0])
