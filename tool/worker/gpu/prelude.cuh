// Comes before every CUDA or HIP unit, as the runtime's header does with a GPU compiler.
// The toolkit is first read as a host compiler reads it, which works with any version of it.
#pragma clang system_header

#undef __CUDA__
#ifdef MPILINT_HIP
#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_PLATFORM_AMD__ 1
#define __HIP_PLATFORM_HCC__ 1
#endif
#include <hip/hip_runtime.h>
#define __HIP__ 1
#define __HIPCC__ 1
#else
#include <cuda_runtime.h>
#define __CUDACC__ 1
#endif

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#undef __global__
#undef __device__
#undef __host__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __forceinline__
#undef __launch_bounds__
#undef __grid_constant__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __grid_constant__

// Clang reads <<<...>>> as a call of this.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, void * = 0);

#ifdef MPILINT_HIP
#undef hipLaunchKernelGGL
#undef HIP_KERNEL_NAME
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) \
  kernel<<<grid, block, bytes, stream>>>(__VA_ARGS__)
#endif

// Functions for both sides name these.
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;

// GPU compilers declare these for the host too. As templates, they give way to the unit's own.
template <class A, class B> auto min(A, B) -> decltype(+A() + +B());
template <class A, class B> auto max(A, B) -> decltype(+A() + +B());
extern "C" double rsqrt(double);
extern "C" float rsqrtf(float);
