#include "files/include_scan.h"

bool include_scan_name(IncludeScan *scan) {
  while (scan->rest < scan->end && *scan->rest && strchr(" \t(", *scan->rest))
    scan->rest++;
  if (scan->rest == scan->end || (*scan->rest != '<' && *scan->rest != '"'))
    return false;
  scan->angled = *scan->rest++ == '<';
  size_t length = 0;
  while (scan->rest < scan->end && length < LONGEST_HEADER_NAME && !strchr(">\"\n", *scan->rest))
    scan->name[length++] = *scan->rest++;
  scan->name[length] = '\0';
  return true;
}

bool include_scan_next(IncludeScan *scan) {
  static const char keyword[] = "include";
  for (const char *at; (at = memchr(scan->rest, '#', scan->end - scan->rest));) {
    for (at++; at < scan->end && (*at == ' ' || *at == '\t');)
      at++;
    bool includes =
        (size_t)(scan->end - at) > strlen(keyword) && memcmp(at, keyword, strlen(keyword)) == 0;
    scan->rest = includes ? at + strlen(keyword) : at;
    if (includes && include_scan_name(scan))
      return true;
  }
  return false;
}
