// Each block adds 1 to its own count of the roll calls it answered.

__global__ void answerRoll(unsigned* answered) {
  answered[blockIdx.x] += 1;
}
