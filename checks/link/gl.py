"""Links and runs programs on the OpenGL driver that EGL finds."""

import ctypes
from ctypes import byref, c_char_p, c_int, c_ssize_t, c_uint, c_void_p
from dataclasses import dataclass
from typing import Any

from checks.support.commands import Failure

EGL_PLATFORM_SURFACELESS, EGL_OPENGL_API, EGL_NONE = 0x31DD, 0x30A2, 0x3038
EGL_VERSION_4_5_CORE = [0x3098, 4, 0x30FB, 5, 0x30FD, 1]
SHADERS = {"vert": 0x8B31, "tese": 0x8E87, "geom": 0x8DD9}
RENDERER, VERSION, COMPILE_STATUS, LINK_STATUS = 0x1F01, 0x1F02, 0x8B81, 0x8B82
INTERLEAVED_ATTRIBS, SEPARATE_ATTRIBS, RASTERIZER_DISCARD = 0x8C8C, 0x8C8D, 0x8C89
MAX_BUFFERS, MAX_INTERLEAVED_COMPONENTS, MAX_SEPARATE_COMPONENTS = 0x8E70, 0x8C8A, 0x8C80
FEEDBACK_VARYING, FEEDBACK_BUFFER, ACTIVE_RESOURCES = 0x92F4, 0x8C8E, 0x92F5
TYPE, ARRAY_SIZE, OFFSET, BUFFER_INDEX, BINDING, STRIDE = 0x92FA, 0x92FB, 0x92FC, 0x934B, 0x9302, 0x934C
POINTS, PATCHES, STREAM_READ, FRAMEBUFFER, DEFAULT_WIDTH, DEFAULT_HEIGHT = (
    0,
    0xE,
    0x88E1,
    0x8D40,
    0x9310,
    0x9311,
)
BUFFER_BYTES = 4096


@dataclass
class Linked:
    # The type, size, buffer and offset of each name.
    varyings: list[list[int]]
    strides: dict[int, int]
    data: list[bytes]


class Driver:
    def __init__(self) -> None:
        try:
            egl, self.gl = ctypes.CDLL("libEGL.so.1"), ctypes.CDLL("libOpenGL.so.0")
        except OSError as error:
            raise Failure(str(error)) from error
        egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c_void_p
        display = c_void_p(egl.eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS, None, None))
        egl.eglInitialize(display, None, None)
        egl.eglBindAPI(EGL_OPENGL_API)
        context = egl.eglCreateContext(display, None, None, (c_int * 7)(*EGL_VERSION_4_5_CORE, EGL_NONE))
        if not context or not egl.eglMakeCurrent(display, None, None, c_void_p(context)):
            raise Failure("EGL gives no OpenGL 4.5 context")

        gl = self.gl
        gl.glGetString.restype = c_char_p
        self.name = f"{gl.glGetString(RENDERER).decode()}, {gl.glGetString(VERSION).decode()}"
        gl.glBindVertexArray(self.result(gl.glCreateVertexArrays, 1))
        gl.glBindFramebuffer(FRAMEBUFFER, self.result(gl.glCreateFramebuffers, 1))
        gl.glFramebufferParameteri(FRAMEBUFFER, DEFAULT_WIDTH, 1)
        gl.glFramebufferParameteri(FRAMEBUFFER, DEFAULT_HEIGHT, 1)
        gl.glEnable(RASTERIZER_DISCARD)
        self.buffers = [self.result(gl.glCreateBuffers, 1) for _ in range(4)]

    @staticmethod
    def result(function: Any, *arguments: object) -> int:
        value = c_int()
        function(*arguments, byref(value))
        return value.value

    def limit(self, name: int) -> int:
        return self.result(self.gl.glGetIntegerv, name)

    def attach(self, program: int, stage: str, source: str) -> None:
        shader = self.gl.glCreateShader(SHADERS[stage])
        self.gl.glShaderSource(shader, 1, byref(c_char_p(source.encode())), None)
        self.gl.glCompileShader(shader)
        log = ctypes.create_string_buffer(1024)
        self.gl.glGetShaderInfoLog(shader, len(log), None, log)
        assert self.result(self.gl.glGetShaderiv, shader, COMPILE_STATUS), log.value.decode() + source
        self.gl.glAttachShader(program, shader)
        self.gl.glDeleteShader(shader)

    def resources(self, program: int, kind: int, properties: list[int]) -> list[list[int]]:
        found = []
        for index in range(self.result(self.gl.glGetProgramInterfaceiv, program, kind, ACTIVE_RESOURCES)):
            count = len(properties)
            asked, values = (c_uint * count)(*properties), (c_int * count)()
            self.gl.glGetProgramResourceiv(program, kind, index, count, asked, count, None, values)
            found.append(list(values))
        return found

    def draw(self, program: int, stage: str) -> list[bytes]:
        gl, size = self.gl, c_ssize_t(BUFFER_BYTES)
        for index, buffer in enumerate(self.buffers):
            gl.glNamedBufferData(buffer, size, b"\xff" * BUFFER_BYTES, STREAM_READ)
            gl.glBindBufferBase(FEEDBACK_BUFFER, index, buffer)
        gl.glUseProgram(program)
        gl.glBeginTransformFeedback(POINTS)
        gl.glDrawArrays(*((PATCHES, 0, 3) if stage == "tese" else (POINTS, 0, 1)))
        gl.glEndTransformFeedback()
        gl.glUseProgram(0)
        data = [ctypes.create_string_buffer(BUFFER_BYTES) for _ in self.buffers]
        for buffer, copy in zip(self.buffers, data, strict=True):
            gl.glGetNamedBufferSubData(buffer, c_ssize_t(0), size, copy)
        assert gl.glGetError() == 0
        return [copy.raw for copy in data]

    def link(self, stage: str, source: str, names: list[str], separate: bool) -> Linked | str:
        """What a program captures, or why the list was refused."""
        gl = self.gl
        program = gl.glCreateProgram()
        try:
            self.attach(program, stage, source)
            if stage != "vert":
                self.attach(program, "vert", "#version 450\nvoid main() { gl_Position = vec4(0); }")
            strings = (c_char_p * len(names))(*(name.encode() for name in names))
            mode = SEPARATE_ATTRIBS if separate else INTERLEAVED_ATTRIBS
            gl.glTransformFeedbackVaryings(program, len(names), strings, mode)
            if error := gl.glGetError():
                return f"glTransformFeedbackVaryings gives error {error:#x}"
            gl.glLinkProgram(program)
            if not self.result(gl.glGetProgramiv, program, LINK_STATUS):
                log = ctypes.create_string_buffer(1024)
                gl.glGetProgramInfoLog(program, len(log), None, log)
                return log.value.decode()
            varyings = self.resources(program, FEEDBACK_VARYING, [TYPE, ARRAY_SIZE, BUFFER_INDEX, OFFSET])
            strides = {row[0]: row[1] for row in self.resources(program, FEEDBACK_BUFFER, [BINDING, STRIDE])}
            return Linked(varyings, strides, self.draw(program, stage))
        finally:
            gl.glDeleteProgram(program)
