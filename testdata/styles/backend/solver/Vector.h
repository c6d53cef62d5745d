#pragma once

struct Vector {
  double *values;
  int size;
};
