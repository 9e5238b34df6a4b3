// A stream and an event that destroy themselves.
#pragma once

#include <cuda_runtime.h>

#include "kit/check.hpp"

class Stream {
 public:
  explicit Stream(unsigned flags = cudaStreamDefault) {
    CHECK(cudaStreamCreateWithFlags(&stream_, flags));
  }
  ~Stream() { cudaStreamDestroy(stream_); }

  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  cudaStream_t get() const { return stream_; }

 private:
  cudaStream_t stream_ = nullptr;
};

class StreamEvent {
 public:
  explicit StreamEvent(unsigned flags = cudaEventDefault) {
    CHECK(cudaEventCreateWithFlags(&event_, flags));
  }
  ~StreamEvent() { cudaEventDestroy(event_); }

  StreamEvent(const StreamEvent&) = delete;
  StreamEvent& operator=(const StreamEvent&) = delete;

  cudaEvent_t get() const { return event_; }

 private:
  cudaEvent_t event_ = nullptr;
};
