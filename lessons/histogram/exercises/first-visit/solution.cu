// Visit i was made by user users[i]. Counts each user's visits, and
// how many different users came. All the counts start at zero.

__global__ void countUsers(const int* users, int n, unsigned* visits,
                           unsigned* different) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int user = users[i];

  const unsigned before = atomicAdd(&visits[user], 1);
  if (before == 0) atomicAdd(different, 1);
}
