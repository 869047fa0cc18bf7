// The common calls of the CUDA and HIP runtimes, for C and C++, where no toolkit is installed.
// MPILINT_GPU(Malloc) is cudaMalloc or hipMalloc. Nothing is linked, so no value or layout matters.
#pragma clang system_header
#include <limits.h>
#include <stddef.h>

#define G_ MPILINT_GPU

#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__
#ifndef __global__
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __forceinline__ inline
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))

#ifdef __cplusplus
#define MPILINT_OR(value) = value
#else
#define MPILINT_OR(value)
#endif

#define MPILINT_VECTORS(name, T)                \
  typedef struct name##2 { T x, y; } name##2;       \
  typedef struct name##3 { T x, y, z; } name##3;    \
  typedef struct name##4 { T x, y, z, w; } name##4; \
  name##2 make_##name##2(T, T);                     \
  name##3 make_##name##3(T, T, T);                  \
  name##4 make_##name##4(T, T, T, T);
MPILINT_VECTORS(char, signed char)
MPILINT_VECTORS(uchar, unsigned char)
MPILINT_VECTORS(short, short)
MPILINT_VECTORS(ushort, unsigned short)
MPILINT_VECTORS(int, int)
MPILINT_VECTORS(uint, unsigned)
MPILINT_VECTORS(long, long)
MPILINT_VECTORS(ulong, unsigned long)
MPILINT_VECTORS(longlong, long long)
MPILINT_VECTORS(float, float)
MPILINT_VECTORS(double, double)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  dim3(unsigned = 1, unsigned = 1, unsigned = 1);
  dim3(uint3);
#endif
} dim3;
#endif

typedef enum G_(Error) {
  G_(Success), G_(ErrorInvalidValue), G_(ErrorMemoryAllocation), G_(ErrorOutOfMemory),
  G_(ErrorInitializationError), G_(ErrorInsufficientDriver), G_(ErrorNoDevice),
  G_(ErrorInvalidDevice), G_(ErrorNotReady), G_(ErrorNotSupported),
  G_(ErrorPeerAccessAlreadyEnabled), G_(ErrorUnknown)
} G_(Error_t);
typedef enum G_(MemcpyKind) {
  G_(MemcpyHostToHost), G_(MemcpyHostToDevice), G_(MemcpyDeviceToHost), G_(MemcpyDeviceToDevice),
  G_(MemcpyDefault)
} G_(MemcpyKind);
enum G_(MemoryType) {
  G_(MemoryTypeUnregistered), G_(MemoryTypeHost), G_(MemoryTypeDevice), G_(MemoryTypeManaged)
};
enum G_(FuncCache) {
  G_(FuncCachePreferNone), G_(FuncCachePreferShared), G_(FuncCachePreferL1),
  G_(FuncCachePreferEqual)
};
enum G_(Limit) { G_(LimitStackSize), G_(LimitPrintfFifoSize), G_(LimitMallocHeapSize) };
enum G_(ComputeMode) {
  G_(ComputeModeDefault), G_(ComputeModeExclusive), G_(ComputeModeProhibited),
  G_(ComputeModeExclusiveProcess)
};
enum {
  G_(CpuDeviceId) = -1, G_(StreamDefault), G_(StreamNonBlocking), G_(EventDefault),
  G_(EventBlockingSync), G_(EventDisableTiming), G_(EventInterprocess), G_(HostAllocDefault),
  G_(HostAllocPortable), G_(HostAllocMapped), G_(HostAllocWriteCombined), G_(HostRegisterDefault),
  G_(HostRegisterPortable), G_(HostRegisterMapped), G_(MemAttachGlobal), G_(MemAttachHost),
  G_(DeviceMapHost), G_(DeviceScheduleAuto), G_(DeviceScheduleSpin), G_(DeviceScheduleYield),
  G_(DeviceScheduleBlockingSync), G_(IpcMemLazyEnablePeerAccess)
};

typedef struct G_(StreamState) *G_(Stream_t);
typedef struct G_(EventState) *G_(Event_t);
typedef struct { char reserved[64]; } G_(IpcMemHandle_t);
typedef struct { char reserved[64]; } G_(IpcEventHandle_t);

#ifdef MPILINT_GPU_IS_HIP
#define MPILINT_PROPERTIES hipDeviceProp_t
#define MPILINT_ATTRIBUTES hipPointerAttribute_t
#else
#define MPILINT_PROPERTIES cudaDeviceProp
#define MPILINT_ATTRIBUTES cudaPointerAttributes
#endif
typedef struct MPILINT_PROPERTIES {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerMultiprocessor, memPitch,
      textureAlignment;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, maxThreadsPerBlock,
      maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3], clockRate, memoryClockRate,
      memoryBusWidth, l2CacheSize, computeMode, deviceOverlap, asyncEngineCount, concurrentKernels,
      integrated, canMapHostMemory, unifiedAddressing, managedMemory, ECCEnabled,
      kernelExecTimeoutEnabled, pciBusID, pciDeviceID, pciDomainID;
} MPILINT_PROPERTIES;
typedef struct MPILINT_ATTRIBUTES {
  enum G_(MemoryType) type;
  int device;
  void *devicePointer, *hostPointer;
} MPILINT_ATTRIBUTES;

#define MPILINT_CALL(name, ...) G_(Error_t) G_(name)(__VA_ARGS__);
#define MPILINT_STREAM G_(Stream_t) MPILINT_OR(0)

#ifdef __cplusplus
extern "C" {
#endif
const char *G_(GetErrorString)(G_(Error_t));
const char *G_(GetErrorName)(G_(Error_t));
MPILINT_CALL(GetLastError, void)
MPILINT_CALL(PeekAtLastError, void)
MPILINT_CALL(DriverGetVersion, int *)
MPILINT_CALL(RuntimeGetVersion, int *)
MPILINT_CALL(ProfilerStart, void)
MPILINT_CALL(ProfilerStop, void)

MPILINT_CALL(GetDeviceCount, int *)
MPILINT_CALL(GetDevice, int *)
MPILINT_CALL(SetDevice, int)
MPILINT_CALL(SetDeviceFlags, unsigned)
MPILINT_CALL(GetDeviceProperties, MPILINT_PROPERTIES *, int)
MPILINT_CALL(DeviceGetPCIBusId, char *, int, int)
MPILINT_CALL(DeviceGetLimit, size_t *, enum G_(Limit))
MPILINT_CALL(DeviceSetLimit, enum G_(Limit), size_t)
MPILINT_CALL(DeviceSetCacheConfig, enum G_(FuncCache))
MPILINT_CALL(DeviceGetStreamPriorityRange, int *, int *)
MPILINT_CALL(DeviceCanAccessPeer, int *, int, int)
MPILINT_CALL(DeviceEnablePeerAccess, int, unsigned)
MPILINT_CALL(DeviceDisablePeerAccess, int)
MPILINT_CALL(DeviceSynchronize, void)
MPILINT_CALL(DeviceReset, void)
MPILINT_CALL(ThreadSynchronize, void)
MPILINT_CALL(ThreadExit, void)

MPILINT_CALL(Free, void *)
MPILINT_CALL(FreeHost, void *)
MPILINT_CALL(FreeAsync, void *, G_(Stream_t))
MPILINT_CALL(HostRegister, void *, size_t, unsigned)
MPILINT_CALL(HostUnregister, void *)
MPILINT_CALL(MemGetInfo, size_t *, size_t *)
MPILINT_CALL(MemPrefetchAsync, const void *, size_t, int, MPILINT_STREAM)
MPILINT_CALL(PointerGetAttributes, MPILINT_ATTRIBUTES *, const void *)
MPILINT_CALL(Memset, void *, int, size_t)
MPILINT_CALL(MemsetAsync, void *, int, size_t, MPILINT_STREAM)
MPILINT_CALL(Memcpy, void *, const void *, size_t, G_(MemcpyKind))
MPILINT_CALL(MemcpyAsync, void *, const void *, size_t, G_(MemcpyKind), MPILINT_STREAM)
MPILINT_CALL(MemcpyPeer, void *, int, const void *, int, size_t)
MPILINT_CALL(MemcpyPeerAsync, void *, int, const void *, int, size_t, MPILINT_STREAM)
MPILINT_CALL(Memcpy2D, void *, size_t, const void *, size_t, size_t, size_t, G_(MemcpyKind))
MPILINT_CALL(Memcpy2DAsync, void *, size_t, const void *, size_t, size_t, size_t, G_(MemcpyKind),
             MPILINT_STREAM)

MPILINT_CALL(StreamCreate, G_(Stream_t) *)
MPILINT_CALL(StreamCreateWithFlags, G_(Stream_t) *, unsigned)
MPILINT_CALL(StreamCreateWithPriority, G_(Stream_t) *, unsigned, int)
MPILINT_CALL(StreamDestroy, G_(Stream_t))
MPILINT_CALL(StreamQuery, G_(Stream_t))
MPILINT_CALL(StreamSynchronize, G_(Stream_t))
MPILINT_CALL(StreamWaitEvent, G_(Stream_t), G_(Event_t), unsigned MPILINT_OR(0))
MPILINT_CALL(EventCreate, G_(Event_t) *)
MPILINT_CALL(EventCreateWithFlags, G_(Event_t) *, unsigned)
MPILINT_CALL(EventDestroy, G_(Event_t))
MPILINT_CALL(EventRecord, G_(Event_t), MPILINT_STREAM)
MPILINT_CALL(EventQuery, G_(Event_t))
MPILINT_CALL(EventSynchronize, G_(Event_t))
MPILINT_CALL(EventElapsedTime, float *, G_(Event_t), G_(Event_t))

MPILINT_CALL(IpcGetMemHandle, G_(IpcMemHandle_t) *, void *)
MPILINT_CALL(IpcOpenMemHandle, void **, G_(IpcMemHandle_t), unsigned)
MPILINT_CALL(IpcCloseMemHandle, void *)
MPILINT_CALL(IpcGetEventHandle, G_(IpcEventHandle_t) *, G_(Event_t))
MPILINT_CALL(IpcOpenEventHandle, G_(Event_t) *, G_(IpcEventHandle_t))
#ifdef MPILINT_GPU_IS_HIP
#define HIP_SYMBOL(name) name
enum { hipHostMallocDefault, hipHostMallocPortable, hipHostMallocMapped, hipHostMallocNonCoherent };
MPILINT_CALL(HostFree, void *)
#endif
#ifdef __cplusplus
}
#endif

// C++ takes the address of any pointer, and a variable as its own symbol.
#ifdef __cplusplus
#define MPILINT_ALLOCATOR(name, ...) \
  template <class T> MPILINT_CALL(name, T **, __VA_ARGS__)
template <class T>
MPILINT_CALL(MemcpyToSymbol, const T &, const void *, size_t, size_t = 0,
             G_(MemcpyKind) = G_(MemcpyDefault))
template <class T>
MPILINT_CALL(MemcpyToSymbolAsync, const T &, const void *, size_t, size_t = 0,
             G_(MemcpyKind) = G_(MemcpyDefault), MPILINT_STREAM)
template <class T>
MPILINT_CALL(MemcpyFromSymbol, void *, const T &, size_t, size_t = 0,
             G_(MemcpyKind) = G_(MemcpyDefault))
template <class T> MPILINT_CALL(GetSymbolAddress, void **, const T &)
template <class T> MPILINT_CALL(FuncSetCacheConfig, T, enum G_(FuncCache))
template <class T>
MPILINT_CALL(OccupancyMaxPotentialBlockSize, int *, int *, T, size_t = 0, int = 0)
template <class T>
MPILINT_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, int *, T, int, size_t)
#else
#define MPILINT_ALLOCATOR(name, ...) MPILINT_CALL(name, void **, __VA_ARGS__)
#endif
MPILINT_ALLOCATOR(Malloc, size_t)
MPILINT_ALLOCATOR(MallocAsync, size_t, G_(Stream_t))
MPILINT_ALLOCATOR(MallocManaged, size_t, unsigned MPILINT_OR(0))
MPILINT_ALLOCATOR(MallocPitch, size_t *, size_t, size_t)
MPILINT_ALLOCATOR(HostAlloc, size_t, unsigned)
MPILINT_ALLOCATOR(HostGetDevicePointer, void *, unsigned)
#ifdef MPILINT_GPU_IS_HIP
MPILINT_ALLOCATOR(HostMalloc, size_t, unsigned MPILINT_OR(0))
#endif
MPILINT_ALLOCATOR(MallocHost, size_t)

#undef G_
#undef MPILINT_ALLOCATOR
#undef MPILINT_ATTRIBUTES
#undef MPILINT_CALL
#undef MPILINT_GPU_IS_HIP
#undef MPILINT_PROPERTIES
#undef MPILINT_STREAM
