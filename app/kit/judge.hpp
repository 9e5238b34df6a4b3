// What an exercise's judge uses: cases, their arrays, launches of the answer and comparisons.
// docs/instructors/writing-exercises.md has an example. Every judge compiles this, so it includes
// next to nothing.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <vector>

namespace kit {

// The parameter's type of a kernel that takes such a value.
template <class T>
inline constexpr const char* kTypeName = nullptr;
template <>
inline constexpr const char* kTypeName<float> = "float";
template <>
inline constexpr const char* kTypeName<double> = "double";
template <>
inline constexpr const char* kTypeName<int> = "int";
template <>
inline constexpr const char* kTypeName<unsigned> = "unsigned";
template <>
inline constexpr const char* kTypeName<unsigned char> = "unsigned char";

// One argument of a launch: a number, or a pointer to an array of the case.
struct Argument {
  template <class T>
    requires std::is_arithmetic_v<T>
  Argument(T number)
      : type(kTypeName<T>), bytes(sizeof(T)) {  // NOLINT(google-explicit-constructor)
    static_assert(kTypeName<T> != nullptr && sizeof(T) >= sizeof(int),
                  "a kernel takes an int, an unsigned, a float or a double");
    __builtin_memcpy(&bits, &number, sizeof(T));
  }
  Argument(int ofArray, const char* elementType) : type(elementType), array(ofArray) {}

  const char* type;
  std::size_t bytes = sizeof(void*);
  int array = -1;
  unsigned long long bits = 0;
};

// An array on the device. Indexing it gives the values that it began with.
template <class T>
struct Array {
  int id = 0;
  std::vector<T> values;

  T operator[](std::size_t index) const { return values[index]; }
  operator Argument() const { return {id, kTypeName<T>}; }  // NOLINT(google-explicit-constructor)

  // For a kernel that sees it as an array of another type, such as "float4".
  [[nodiscard]] Argument as(const char* type) const { return {id, type}; }
};

struct Extent {
  Extent(int width, int height = 1, int depth = 1)  // NOLINT(google-explicit-constructor)
      : x(width), y(height), z(depth) {}
  int x, y, z;
};

// What stands between <<< and >>>.
struct LaunchShape {
  Extent grid;
  Extent block;
  std::size_t sharedBytes = 0;
  int stream = 0;  // any other number names a stream of the case's own
};

inline int blocksFor(int elements, int block) { return (elements + block - 1) / block; }

// A size that fills its blocks or tiles exactly, and one either side: 64 gives 63, 64 and 65.
inline std::vector<int> sizesAround(int size) { return {size - 1, size, size + 1}; }

// How `floats` and the other generators fill an array, always from the range they are given.
enum class Values {
  Random,
  Ties,      // runs of equal neighbours: both ends of the range, zero, and one other value
  Rising,    // sorted, with the least of the range first and the greatest last
  Falling,   // the same backwards
  Least,     // all equal, and so all negative if the range has negative numbers
  Greatest,  // all equal
  Zero,      // all zero, or as near to it as the range comes
};

// The cases that `cases` makes get values of this pattern.
void withValues(Values pattern, void (*cases)());

// Calls `cases` once for each pattern but Random. Zero is left out where it would repeat another.
void withEdgeValues(void (*cases)());

// One input and launch shape. As it ends, it checks that its inputs are unchanged. Once a case has
// failed, the later ones do nothing.
class Case {
 public:
  struct Setting {
    const char* name;
    long long value;
  };

  // The student sees these: {{"n", 40}} reads "n = 40".
  explicit Case(std::initializer_list<Setting> settings);
  ~Case();
  Case(const Case&) = delete;
  Case& operator=(const Case&) = delete;

  // Uniform unless a pattern is asked for, and the same for every answer. The first case's never
  // change. The others' are different in grading, so that no answer can pass by knowing them.
  std::vector<float> floats(int count, float low = -10, float high = 10);
  std::vector<double> doubles(int count, double low = -10, double high = 10);
  std::vector<unsigned> integers(int count, unsigned least = 0, unsigned most = ~0U);
  std::vector<int> ints(int count, int least, int most);
  std::vector<unsigned char> bytes(int count, unsigned least = 0, unsigned most = 255);

  // The same values in a random order.
  template <class T>
  std::vector<T> shuffled(std::vector<T> values) {
    for (std::size_t left = values.size(); left > 1; --left) {
      std::swap(values[left - 1], values[randomBelow(left)]);
    }
    return values;
  }

  // Give each array the name of the kernel's parameter, and a line of its own.
  template <class T>
  Array<T> input(const char* name, const std::vector<T>& values, int line = __builtin_LINE()) {
    return {add({name, line, Use::Input, values.data(), values.size() * sizeof(T), sizeof(T)}),
            values};
  }

  // One that the kernel reads and also changes.
  template <class T>
  Array<T> inPlace(const char* name, const std::vector<T>& values, int line = __builtin_LINE()) {
    return {add({name, line, Use::Output, values.data(), values.size() * sizeof(T), sizeof(T)}),
            values};
  }

  // Every bit of it is set, which is NaN, -1 or the largest unsigned. So expect none of them.
  template <class T>
  Array<T> output(const char* name, int count, int line = __builtin_LINE()) {
    return {add({name, line, Use::Output, nullptr, count * sizeof(T), sizeof(T)}), {}};
  }

  // Copies the values to the answer's `__constant__` array of this name, which must have room.
  template <class T>
  void constant(const char* name, const std::vector<T>& values) {
    fillConstant(name, values.data(), values.size() * sizeof(T));
  }

  // Lets the answer choose a launch. One thread runs its `kernel(dim3* grid, dim3* block, ...)`.
  LaunchShape askForShape(const char* kernel, std::initializer_list<Argument> arguments,
                          int line = __builtin_LINE());

  // The case fails unless the kernel's parameters have the arguments' types. A launch in stream 0
  // waits for every kernel; those in other streams may overlap until then, or until `expect`.
  void launch(const char* kernel, const LaunchShape& shape,
              std::initializer_list<Argument> arguments);

  // From now on a kernel is found as cuModuleGetFunction finds it: only if it is extern "C".
  void findKernelsBySymbol();

  // The tolerance is relative to the larger of the expected value and 1. A matrix gives its width.
  void expect(const Array<float>& array, const std::vector<float>& expected, double tolerance = 0,
              std::size_t columns = 0);
  void expect(const Array<double>& array, const std::vector<double>& expected, double tolerance = 0,
              std::size_t columns = 0);
  void expect(const Array<unsigned char>& array, const std::vector<unsigned char>& expected,
              std::size_t columns = 0);
  void expect(const Array<unsigned>& array, const std::vector<unsigned>& expected);
  void expect(const Array<int>& array, const std::vector<int>& expected);

 private:
  enum class Use { Input, Output };
  struct NewArray {
    const char* name;
    int line;
    Use use;
    const void* content;
    std::size_t bytes;
    std::size_t elementBytes;
  };
  struct State;

  int add(const NewArray& array);
  void fillConstant(const char* name, const void* content, std::size_t bytes);
  void launchWith(const char* kernel, const LaunchShape& shape,
                  const std::vector<Argument>& arguments);
  std::size_t randomBelow(std::size_t end);

  State* state_;
};

// What a judge's main returns. `cases` is called for each answer, and again under other orders of
// warps and blocks if the answer could tell them apart.
int judge(void (*cases)());

}  // namespace kit
