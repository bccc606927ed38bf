/* gl_spirv MODULE: links xfb_matrix_array.vert as an ARB_gl_spirv program, draws, and checks the capture. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "common.h"

enum { VERTICES = 3, MATRICES = 8 };

static EGLDisplay
open_context(void)
{
   static const EGLint core_4_5[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
   EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
   REQUIRE(eglInitialize(display, NULL, NULL));
   REQUIRE(eglBindAPI(EGL_OPENGL_API));
   EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_4_5);
   REQUIRE(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
   printf("%s\n", glGetString(GL_VERSION));
   return display;
}

static GLuint
link_program(const char *path)
{
   static struct spirv module;
   read_spirv(path, &module);
   GLuint shader = glCreateShader(GL_VERTEX_SHADER);
   glShaderBinary(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, module.words, module.size);
   ((PFNGLSPECIALIZESHADERARBPROC)eglGetProcAddress("glSpecializeShaderARB"))(shader, "main", 0, NULL, NULL);

   GLuint program = glCreateProgram();
   glAttachShader(program, shader);
   glLinkProgram(program);
   GLint linked = GL_FALSE;
   glGetProgramiv(program, GL_LINK_STATUS, &linked);
   REQUIRE(linked);
   return program;
}

static void
check_one_varying(GLuint program)
{
   GLint count = 0;
   glGetProgramInterfaceiv(program, GL_TRANSFORM_FEEDBACK_VARYING, GL_ACTIVE_RESOURCES, &count);
   REQUIRE(count == 1);

   static const GLenum questions[] = {GL_TYPE, GL_ARRAY_SIZE, GL_OFFSET};
   GLint answers[3] = {0};
   glGetProgramResourceiv(program, GL_TRANSFORM_FEEDBACK_VARYING, 0, 3, questions, 3, NULL, answers);
   REQUIRE(answers[0] == GL_FLOAT_MAT2 && answers[1] == MATRICES && answers[2] == 0);
}

static void
check_capture(GLuint program)
{
   float captured[VERTICES][MATRICES][4];
   GLuint vertex_array, framebuffer, buffer;
   glCreateVertexArrays(1, &vertex_array);
   glBindVertexArray(vertex_array);
   glCreateFramebuffers(1, &framebuffer);
   glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
   glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
   glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
   glCreateBuffers(1, &buffer);
   glNamedBufferData(buffer, sizeof(captured), NULL, GL_STREAM_READ);
   glClearNamedBufferData(buffer, GL_R32F, GL_RED, GL_FLOAT, &(float){-1});
   glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);

   glUseProgram(program);
   glEnable(GL_RASTERIZER_DISCARD);
   glBeginTransformFeedback(GL_POINTS);
   glDrawArrays(GL_POINTS, 0, VERTICES);
   glEndTransformFeedback();
   glGetNamedBufferSubData(buffer, 0, sizeof(captured), captured);
   REQUIRE(glGetError() == GL_NO_ERROR);

   /* The shader writes mat2(i), which has i on its diagonal. */
   for (int vertex = 0; vertex < VERTICES; vertex++) {
      for (int i = 0; i < MATRICES; i++) {
         const float *matrix = captured[vertex][i];
         REQUIRE(matrix[0] == i && matrix[1] == 0 && matrix[2] == 0 && matrix[3] == i);
      }
   }
}

int
main(int argc, char **argv)
{
   REQUIRE(argc == 2);
   EGLDisplay display = open_context();
   GLuint program = link_program(argv[1]);
   check_capture(program);
   check_one_varying(program);
   eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
   eglTerminate(display);
}
