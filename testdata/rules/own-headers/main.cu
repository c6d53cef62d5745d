// options: -I include
// "cuda.h" is the project's own here, and so is what it declares.
#include "cuda.h"
#include <limits_of.h>
namespace inner {
#include "fragment.inl"
}
int main() { return cuInit(Backend{1}) + (wider(0.5f, 2.5f) == 2.5f); }
