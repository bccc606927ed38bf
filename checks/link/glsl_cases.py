"""Seeded GLSL shaders, each with a list of names to capture.

A shader writes to each scalar the number 4 * slot + component of the place that GLSL's rules give
it. So captured data shows where each value came from.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

VAR0, POINT_SIZE, CLIP_DISTANCE = 32, 12, 17
LOCATIONS = 24
PREFIXES = {"float": "", "int": "i", "uint": "u", "double": "d"}
SKIPS = [f"gl_SkipComponents{count}" for count in range(1, 5)]


@dataclass
class Numbers:
    base: str
    rows: int
    columns: int

    @property
    def name(self) -> str:
        shape = f"mat{self.columns}x" if self.columns > 1 else "vec"
        return f"{PREFIXES[self.base]}{shape}{self.rows}" if self.rows > 1 else self.base

    @property
    def words(self) -> int:
        return 2 if self.base == "double" else 1


@dataclass
class Array:
    element: "Type"
    length: int


@dataclass
class Record:
    name: str
    members: list[tuple[str, "Type"]]


Type = Numbers | Array | Record


def slots(ty: Type) -> int:
    if isinstance(ty, Numbers):
        return ty.columns * (2 if ty.rows * ty.words > 4 else 1)
    if isinstance(ty, Array):
        return ty.length * slots(ty.element)
    return sum(slots(member) for _, member in ty.members)


def declarator(ty: Type, name: str) -> str:
    return declarator(ty.element, f"{name}[{ty.length}]") if isinstance(ty, Array) else f"{ty.name} {name}"


def body(record: Record) -> str:
    return "{ " + "".join(declarator(ty, name) + "; " for name, ty in record.members) + "}"


def vectors(ty: Type, path: str, place: int) -> Iterator[tuple[str, Numbers, int]]:
    """Each scalar, vector and column, with its place: 4 * slot + component."""
    if isinstance(ty, Numbers) and ty.columns == 1:
        yield path, ty, place
    elif isinstance(ty, Numbers):
        yield from vectors(Array(Numbers(ty.base, ty.rows, 1), ty.columns), path, place)
    elif isinstance(ty, Array):
        for index in range(ty.length):
            yield from vectors(ty.element, f"{path}[{index}]", place + 4 * index * slots(ty.element))
    else:
        for name, member in ty.members:
            yield from vectors(member, f"{path}.{name}".lstrip("."), place)
            place += 4 * slots(member)


@dataclass
class Case:
    seed: int
    random: Random
    stage: str
    declarations: list[str] = field(default_factory=list)
    statements: list[list[str]] = field(default_factory=lambda: [[], [], []])
    # Each group names parts of one thing. A list takes the whole or its parts, never both.
    choices: list[tuple[int, str, list[str]]] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=lambda: ["absent", "gl_SkipComponents5", "gl_Position[0]"])
    names: list[str] = field(default_factory=list)
    separate: bool = False
    places: dict[str, int] = field(default_factory=dict)

    def store(self, ty: Type, variable: str, first_place: int, stream: int) -> None:
        for path, vector, place in vectors(ty, variable, first_place):
            values = ", ".join(str(place + vector.words * row) for row in range(vector.rows))
            self.statements[stream].append(f"{path} = {vector.name}({values});")
            self.places[path] = place

    def draw_type(self, depth: int) -> Type:
        kind = self.random.random() if depth else 0
        if kind < 0.5:
            base = self.random.choice(["float", "float", "int", "uint", "double"])
            is_matrix = base in ("float", "double") and self.random.random() < 0.25
            columns = self.random.randint(2, 4) if is_matrix else 1
            return Numbers(base, self.random.randint(1 + is_matrix, 4), columns)
        if kind < 0.8:
            return Array(self.draw_type(depth - 1), self.random.randint(1, 3))
        record = self.draw_record("S", depth - 1)
        self.declarations.append(f"struct {record.name} {body(record)};")
        return record

    def draw_record(self, prefix: str, depth: int) -> Record:
        tag = self.random.getrandbits(24)
        members = [(f"m{tag}_{index}", self.draw_type(depth)) for index in range(self.random.randint(1, 3))]
        return Record(f"{prefix}{tag}", members)

    def offer(self, ty: Type, name: str, stream: int) -> None:
        if isinstance(ty, Numbers):
            self.choices.append((stream, name, []))
            self.mistakes += [f"{name}[0]", f"{name}.x"]
        elif isinstance(ty, Record):
            self.mistakes += [name or "absent", f"{name}.absent"]
            for member_name, member in ty.members:
                self.offer(member, f"{name}.{member_name}".lstrip("."), stream)
        elif isinstance(ty.element, Numbers):
            elements = [f"{name}[{index}]" for index in range(ty.length)]
            is_row = name.endswith("]")
            self.choices.append((stream, elements[0] if is_row else name, elements))
            self.mistakes += [name] * is_row
            self.mistakes += [f"{name}[{index}]" for index in (ty.length, "00", "-1")]
        else:
            self.mistakes.append(name)
            for index in range(ty.length):
                self.offer(ty.element, f"{name}[{index}]", stream)

    def add_output(self, location: int) -> int:
        """Declares an output at `location` if it fits, and returns the next free location."""
        stream = self.random.choice([0, 0, 1, 2]) if self.stage == "geom" else 0
        layout = f"location = {location}" + (f", stream = {stream}" if stream else "")
        variable = listed = f"v{location}"
        place, kind = 4 * (VAR0 + location), self.random.random()
        ty: Type
        if kind < 0.7:
            ty = self.draw_type(3)
            if isinstance(ty, Numbers) and ty.rows * ty.columns * ty.words <= 2 and kind < 0.3:
                layout, place = f"{layout}, component = 2", place + 2
            declaration = declarator(ty, variable)
        else:
            ty = block = self.draw_record("B", 1)
            listed, instance = block.name, variable
            if kind < 0.8:
                self.mistakes.append(f"{block.name}.{block.members[0][0]}")
                variable = listed = instance = ""
            elif kind < 0.9:
                self.mistakes.append(f"{variable}.{block.members[0][0]}")
            else:
                ty, instance = Array(block, 2), f"{variable}[2]"
            declaration = f"{block.name} {body(block)} {instance}"
        if location + slots(ty) > LOCATIONS:
            return location
        # SPIR-V needs locations. Most OpenGL shaders have none, and Mesa refuses one on a block array.
        if "component" not in layout and (self.seed % 2 or (kind >= 0.9)):
            self.declarations += ["#ifdef GL_SPIRV", f"layout({layout})", "#else"]
            self.declarations += [
                f"layout(stream = {stream})" if stream else "",
                "#endif",
                f"out {declaration};",
            ]
        else:
            self.declarations.append(f"layout({layout}) out {declaration};")
        self.store(ty, variable, place, stream)
        self.offer(ty, listed, stream)
        return location + slots(ty) + self.random.choice([0, 0, 1])

    def add_builtins(self) -> None:
        float_type = Numbers("float", 1, 1)
        builtins = [("gl_Position", Numbers("float", 4, 1), 0), ("gl_PointSize", float_type, 4 * POINT_SIZE)]
        for name, ty, place in builtins:
            self.store(ty, name, place, 0)
            self.offer(ty, name, 0)
        place = 4 * CLIP_DISTANCE
        for name in ("gl_ClipDistance", "gl_CullDistance"):
            length = self.random.choice([0, 0, 1, 2, 3, 4])
            for index in range(length):
                self.store(float_type, f"{name}[{index}]", place + index, 0)
            self.places[name] = place
            if length:
                self.offer(Array(float_type, length), name, 0)
            place += length

    def draw_names(self) -> None:
        random = self.random
        self.separate = random.random() < 0.25
        stream = None
        for own_stream, whole, parts in random.sample(
            self.choices, min(len(self.choices), random.randint(1, 6))
        ):
            is_mixed = stream not in (None, own_stream) and random.random() < 0.85
            if not self.separate and (is_mixed or random.random() < 0.12):
                self.names.append("gl_NextBuffer")
            if random.random() < (0.04 if self.separate else 0.2):
                self.names += [random.choice(SKIPS)] * (30 if random.random() < 0.1 else 1)
            use_parts = parts and random.random() < 0.5
            self.names += random.sample(parts, random.randint(1, len(parts))) if use_parts else [whole]
            stream = own_stream
        if random.random() < 0.25:
            mistake = random.choice(self.mistakes if random.random() < 0.8 else self.names)
            self.names.insert(random.randrange(len(self.names)), mistake)

    @property
    def source(self) -> str:
        heads = {
            "tese": "layout(triangles, point_mode) in;",
            "geom": "layout(points) in; layout(points, max_vertices = 3) out;",
        }
        lines = ["#version 450", heads.get(self.stage, ""), *self.declarations, "void main() {"]
        for stream, statements in enumerate(self.statements):
            lines += statements
            if statements and self.stage == "geom":
                lines.append(f"EmitStreamVertex({stream});")
        return "\n".join([*lines, "}"])


def draw(seed: int) -> Case:
    random = Random(seed)
    case = Case(seed, random, random.choice(["vert", "vert", "geom", "geom", "tese"]))
    case.add_builtins()
    location = 0
    for _ in range(random.randint(1, 7)):
        location = case.add_output(location)
    case.draw_names()
    return case
