// The ranges and marks of NVTX and rocTX, where their headers are not installed.
#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif
int MPILINT_GPU(RangePush)(const char *);
int MPILINT_GPU(RangePushA)(const char *);
int MPILINT_GPU(RangePop)(void);
void MPILINT_GPU(Mark)(const char *);
void MPILINT_GPU(MarkA)(const char *);
#ifdef __cplusplus
}
#endif
