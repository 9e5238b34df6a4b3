// Evaluates the formula directly. Each function reads one level of
// C's grammar, and moves `text` past what it has read.
#include <iostream>
#include <string>

int sum(const char*& text, int x);

int operand(const char*& text, int x) {
  const char first = *text++;
  if (first == 'x') return x;
  if (first == '-') return -operand(text, x);
  if (first == '+') return operand(text, x);
  if (first == '(') {
    const int value = sum(text, x);
    ++text;  // the closing bracket
    return value;
  }
  int value = first - '0';
  while (*text >= '0' && *text <= '9')
    value = 10 * value + (*text++ - '0');
  return value;
}

int product(const char*& text, int x) {
  int value = operand(text, x);
  while (*text == '*' || *text == '/' || *text == '%') {
    const char operation = *text++;
    const int right = operand(text, x);
    if (operation == '*') value *= right;
    if (operation == '/') value /= right;
    if (operation == '%') value %= right;
  }
  return value;
}

int sum(const char*& text, int x) {
  int value = product(text, x);
  while (*text == '+' || *text == '-') {
    const int sign = *text++ == '+' ? 1 : -1;
    value += sign * product(text, x);
  }
  return value;
}

int main() {
  std::string line, formula;
  std::getline(std::cin, line);
  for (const char character : line) {
    if (character != ' ') formula += character;
  }
  int n = 0;
  std::cin >> n;
  for (int i = 0; i < n; ++i) {
    int x = 0;
    std::cin >> x;
    const char* text = formula.c_str();
    std::cout << sum(text, x) << '\n';
  }
}
