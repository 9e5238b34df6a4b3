// Visit i was made by user users[i]. Counts each user's visits, and
// how many different users came. All the counts start at zero.

__global__ void countUsers(const int* users, int n, unsigned* visits,
                           unsigned* different) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const int user = users[i];

  atomicAdd(&visits[user], 1);
  for (int earlier = 0; earlier < i; ++earlier) {
    if (users[earlier] == user) return;
  }
  atomicAdd(different, 1);
}
