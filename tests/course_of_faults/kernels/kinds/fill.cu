// A kernel template, of which only the host knows the instances.
template <class T, int Value>
__global__ void fill(T* out) {
  out[threadIdx.x] = Value;
}
