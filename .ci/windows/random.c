// bcryptprimitives.dll, which Rust's standard library needs and Wine 8 lacks.

unsigned char SystemFunction036(void *, unsigned long);

__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
