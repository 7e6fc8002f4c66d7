// KERNEL(name, type, result) is a kernel that evaluates `result` over three inputs a, b and c.

#define ID get_global_id(0)

#ifdef EXPORT_RESULTS
// llc has no loads or stores for r600 and r700: inputs come from the arguments, and results leave by an export.
void export_pixel(float4 value, int base, int type) __asm("llvm.r600.store.swizzle");

#define KERNEL(name, T, result)                                            \
    kernel void name##_##T(T p, T q, T r) {                                \
        T a = p + (T)get_local_id(0), b = q - (T)get_local_id(1), c = r;   \
        union { T value; float4 channels; } out = {.channels = 0};         \
        out.value = (result);                                              \
        export_pixel(out.channels, 0, 0);                                  \
    }
#else
#define KERNEL(name, T, result)                                            \
    kernel void name##_##T(global T *out, global const T *in, T c) {       \
        T a = in[ID], b = in[ID + 64];                                     \
        out[ID] = (result);                                                \
    }
#endif
