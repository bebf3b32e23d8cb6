/* clang 14 includes this header, which CUDA 13 no longer has, just before the texture functions
 * that call nvcc's built-in handler. */
__device__ void __nv_tex_surf_handler(const char *name, ...);
