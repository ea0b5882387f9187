/* The part of OpenGL that 3.3, ES 3 and WebGL 2 share. The functions are looked up in the current
 * context, so that a machine without the library can still run the program. */
#pragma once
#define GL_GLEXT_PROTOTYPES
#define APIENTRY /* keeps windows.h out; 64-bit Windows has only one way to call */
#include <SDL_opengl.h>
#include <stdbool.h>

// clang-format off
#define GL_CALLS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindTexture) \
    X(BindVertexArray) X(BlendFunc) X(BufferData) X(Clear) X(ClearColor) X(CompileShader) \
    X(CopyTexSubImage2D) X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) \
    X(DeleteProgram) X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(Disable) \
    X(DrawArraysInstanced) X(Enable) X(EnableVertexAttribArray) X(FramebufferTexture2D) \
    X(GenBuffers) X(GenFramebuffers) X(GenTextures) X(GenVertexArrays) X(GetIntegerv) \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) \
    X(GetUniformLocation) X(LinkProgram) X(ReadPixels) X(Scissor) X(ShaderSource) X(TexImage2D) \
    X(TexParameteri) X(TexSubImage2D) X(Uniform1f) X(Uniform1fv) X(Uniform1i) X(Uniform1iv) \
    X(Uniform2fv) X(Uniform3f) X(Uniform3fv) X(Uniform4f) X(Uniform4fv) \
    X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) \
    X(VertexAttribPointer) X(Viewport)
// clang-format on

#define GL_DECLARE(name) __typeof__(gl##name) *(name);

typedef struct {
    GL_CALLS(GL_DECLARE)
    const char *glsl_version; /* as after #version; see `program_create_first` */
} Gl;

bool gl_load(Gl *gl); /* false if a function is missing */
