/* Stands in for the CUDA calls that constructing ONNX Runtime's CUDA provider makes, so that its kernel registry can be
 * listed without a GPU. Nothing can run on it. */
#include <stddef.h>

int cudaSetDevice(int device);
int cudaDeviceSynchronize(void);
int cudaGetDeviceProperties_v2(void *properties, int device);
int cudaMemGetInfo(size_t *out_free, size_t *out_total);

int cudaSetDevice(int device)
{
    (void)device;
    return 0;
}

int cudaDeviceSynchronize(void)
{
    return 0;
}

int cudaGetDeviceProperties_v2(void *properties, int device)
{
    (void)properties;
    (void)device;
    return 0;
}

int cudaMemGetInfo(size_t *out_free, size_t *out_total)
{
    *out_free = *out_total = (size_t)1 << 32;
    return 0;
}
