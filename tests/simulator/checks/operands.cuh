// Divisions, and what printf is given.

TRIAL(divisionByZero, 1, 4) {
  blank[threadIdx.x] = 12 / data[threadIdx.x];  // finds division-by-zero
}

TRIAL(wideRemainderByZero, 1, 4) {
  blank[threadIdx.x] = 12ULL % static_cast<size_t>(data[threadIdx.x]);  // finds division-by-zero
}

TRIAL(guardedDivisions, 1, 4) {
  const int count = data[threadIdx.x];
  blank[threadIdx.x] = count > 0 ? 12 / count : 12.0f / count > 0;
}

TRIAL(formatsThatFit, 1, 2) {
  const short small = data[1];
  const double wide = data[2];
  printf("%d%% %5.1f %g %c %s %p %llu %lu %hd %*d %f 50% ?\n", data[0], 2.5f, wide, 'c', "text",
         data, 7ULL, sizeof(int), small, 3, threadIdx.x, data[1] * 0.5f);
  printf("nothing\n");
  printf("%d\n", threadIdx.x == 0 ? data[0] : data[1]);
}

TRIAL(integerPrintedAsFloat, 1, 1) {
  printf("%f\n", data[1]);  // finds printf-format
}

TRIAL(floatPrintedAsInteger, 1, 1) {
  printf("%d\n", data[1] * 0.5f);  // finds printf-format
}

TRIAL(wideValueShiftsTheNext, 1, 1) {
  printf("%d %d\n", static_cast<size_t>(data[1]), data[2]);  // finds printf-format
}

TRIAL(wideValueComesLast, 1, 1) {
  printf("%d\n", static_cast<size_t>(data[1]));  // warns printf-format
}

TRIAL(narrowValue, 1, 1) {
  printf("%ld %d %d\n", data[1], data[2], data[3]);  // finds printf-format
}

TRIAL(aValueIsMissing, 1, 1) {
  printf("%d %d\n", data[1]);  // finds printf-format
}
