// SPDX-License-Identifier: MIT
// Graph nodes that copy to or from a symbol. From C++, CUDA takes the symbol itself, and HIP only
// its address.
#ifndef CUPORT_GRAPH_SYMBOLS_H
#define CUPORT_GRAPH_SYMBOLS_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API
#ifdef __cplusplus
extern "C++" {
namespace cuport {

// A `const void *` is the address already, as in CUDA's C form.
class SymbolAddress {
public:
  template <class Symbol> SymbolAddress(const Symbol &symbol) : address((const void *)&symbol) {}
  SymbolAddress(const void *const &given) : address(given) {}
  operator const void *() const { return address; }

private:
  const void *address;
};

} // namespace cuport
}
typedef cuport::SymbolAddress cuportSymbol;
#else
typedef const void *cuportSymbol;
#endif

#define CUPORT_LIST(...) __VA_ARGS__
#define CUPORT_SYMBOL_COPIES(name, parameters, ...)                                                \
  static inline hipError_t cuport##name##ToSymbol(CUPORT_LIST parameters, cuportSymbol to,         \
                                                  const void *from, size_t size, size_t offset,    \
                                                  hipMemcpyKind kind) {                            \
    return hip##name##ToSymbol(__VA_ARGS__, to, from, size, offset, kind);                         \
  }                                                                                                \
  static inline hipError_t cuport##name##FromSymbol(CUPORT_LIST parameters, void *to,              \
                                                    cuportSymbol from, size_t size, size_t offset, \
                                                    hipMemcpyKind kind) {                          \
    return hip##name##FromSymbol(__VA_ARGS__, to, from, size, offset, kind);                       \
  }

CUPORT_SYMBOL_COPIES(GraphAddMemcpyNode,
                     (hipGraphNode_t * node, hipGraph_t graph, const hipGraphNode_t *after,
                      size_t count),
                     node, graph, after, count)
CUPORT_SYMBOL_COPIES(GraphMemcpyNodeSetParams, (hipGraphNode_t node), node)
CUPORT_SYMBOL_COPIES(GraphExecMemcpyNodeSetParams, (hipGraphExec_t executable, hipGraphNode_t node),
                     executable, node)

#undef CUPORT_SYMBOL_COPIES
#undef CUPORT_LIST

#else

#define cuportGraphAddMemcpyNodeToSymbol cudaGraphAddMemcpyNodeToSymbol
#define cuportGraphAddMemcpyNodeFromSymbol cudaGraphAddMemcpyNodeFromSymbol
#define cuportGraphMemcpyNodeSetParamsToSymbol cudaGraphMemcpyNodeSetParamsToSymbol
#define cuportGraphMemcpyNodeSetParamsFromSymbol cudaGraphMemcpyNodeSetParamsFromSymbol
#define cuportGraphExecMemcpyNodeSetParamsToSymbol cudaGraphExecMemcpyNodeSetParamsToSymbol
#define cuportGraphExecMemcpyNodeSetParamsFromSymbol cudaGraphExecMemcpyNodeSetParamsFromSymbol

#endif

#endif
