// Myers's greedy algorithm. It keeps every round's furthest points to walk back along, which takes
// memory by the square of the distance; past a limit, all between the common ends is one gap.
#include "twins/alignment.h"

enum { MOST_ROUNDS = 4000 };

typedef struct {
  const guint *old, *new;
  int old_count, new_count;
  GArray *reach; // of int: round after round, how far into `old` each diagonal got
} Search;

// Round r has the diagonals -r, -r + 2, ... r.
static int reach_of(const Search *search, int round, int diagonal) {
  return g_array_index(search->reach, int, round *(round + 1) / 2 + (diagonal + round) / 2);
}

static bool comes_by_insertion(const Search *search, int round, int diagonal) {
  return diagonal == -round || (diagonal != round && reach_of(search, round - 1, diagonal - 1) <
                                                         reach_of(search, round - 1, diagonal + 1));
}

static int start_of(const Search *search, int round, int diagonal) {
  if (round == 0)
    return 0;
  return comes_by_insertion(search, round, diagonal)
             ? reach_of(search, round - 1, diagonal + 1)
             : reach_of(search, round - 1, diagonal - 1) + 1;
}

// Returns whether the round gets to the end.
static bool run_round(const Search *search, int round) {
  for (int diagonal = -round; diagonal <= round; diagonal += 2) {
    int x = start_of(search, round, diagonal);
    while (x < search->old_count && x - diagonal < search->new_count &&
           search->old[x] == search->new[x - diagonal])
      x++;
    g_array_append_val(search->reach, x);
    if (x == search->old_count && x - diagonal == search->new_count)
      return true;
  }
  return false;
}

static void walk_back(const Search *search, int round, GArray *gaps) {
  for (int diagonal = search->old_count - search->new_count; round > 0; round--) {
    guint x = start_of(search, round, diagonal), y = x - diagonal;
    bool inserts = comes_by_insertion(search, round, diagonal);
    Gap step = {{{x - !inserts, x}, {y - inserts, y}}};
    Gap *next = gaps->len ? &g_array_index(gaps, Gap, 0) : NULL;
    if (next && next->side[OLD].begin == x && next->side[NEW].begin == y)
      for (Side side = OLD; side < SIDES; side++)
        next->side[side].begin = step.side[side].begin;
    else
      g_array_prepend_val(gaps, step);
    diagonal += inserts ? 1 : -1;
  }
}

static Gap between_common_ends(const Search *search) {
  guint first = reach_of(search, 0, 0), old_end = search->old_count, new_end = search->new_count;
  while (MIN(old_end, new_end) > first && search->old[old_end - 1] == search->new[new_end - 1])
    old_end--, new_end--;
  return (Gap){{{first, old_end}, {first, new_end}}};
}

GArray *align(const GArray *old, const GArray *new) {
  g_autoptr(GArray) reach = NEW_ARRAY(int);
  Search search = {(const guint *)(void *)old->data, (const guint *)(void *)new->data,
                   (int)old->len, (int)new->len, reach};
  GArray *gaps = NEW_ARRAY(Gap);
  int round = 0;
  while (round < MOST_ROUNDS && !run_round(&search, round))
    round++;
  Gap whole = between_common_ends(&search);
  if (round < MOST_ROUNDS)
    walk_back(&search, round, gaps);
  else
    g_array_append_val(gaps, whole);
  return gaps;
}
