#include "match/archive.h"

enum { KEPT = 3 }; // for each viewer

typedef struct {
  Snapshot snapshot;
  int version;
  uint64_t used; // when it was last asked for; 0 if it holds nothing
} Entry;

struct Archive {
  const Match *match;
  Entry entries[MAX_SIDES + 1][KEPT];
  uint64_t clock;
  Options options;
  // The game again, at some earlier order. It goes back to the start only when it must.
  Game past;
  int past_orders;
};

Archive *archive_new(const Match *match) {
  Archive *archive = allocate(1, sizeof *archive);
  archive->match = match;
  return archive;
}

void archive_free(Archive *archive) {
  for (int viewer = 0; viewer < archive->match->viewer_count; viewer++)
    for (int i = 0; i < KEPT; i++) snapshot_release(&archive->entries[viewer][i].snapshot);
  options_release(&archive->options);
  if (archive->past.state) state_free(archive->past.state);
  free(archive);
}

static const State *past_state(Archive *archive, int orders) {
  const Match *match = archive->match;
  if (!archive->past.state || archive->past_orders > orders) {
    state_free(archive->past.state);
    archive->past = (Game){.state = state_new(match->setup->scenario)};
    archive->past_orders = 0;
    if (match->origin)
      state_copy(archive->past.state, match->origin);
    else
      game_start(&archive->past);
  }
  for (; archive->past_orders < orders; archive->past_orders++) {
    archive->past.dice.seed = match->seeds[archive->past_orders];
    game_play(&archive->past, &match->orders[archive->past_orders]);
  }
  return archive->past.state;
}

static void fill(Archive *archive, Entry *entry, const Viewer *viewer, int version) {
  const Scenario *scenario = archive->match->setup->scenario;
  if (!entry->used) snapshot_init(&entry->snapshot, scenario, viewer->side);
  entry->version = version;
  if (version == viewer->version) {
    snapshot_take(&entry->snapshot, viewer->view, &archive->options);
    return;
  }
  View *view = view_new(scenario, viewer->side);
  view_update(view, past_state(archive, viewer_version(viewer, version)->orders));
  snapshot_take(&entry->snapshot, view, &archive->options);
  view_free(view);
}

const Snapshot *archive_get(Archive *archive, const Viewer *viewer, int version) {
  Entry *entries = archive->entries[viewer - archive->match->viewers];
  Entry *found = NULL, *oldest = entries;
  for (Entry *entry = entries; entry < entries + KEPT; entry++) {
    if (entry->used && entry->version == version) found = entry;
    if (entry->used < oldest->used) oldest = entry;
  }
  if (!found) fill(archive, found = oldest, viewer, version);
  found->used = ++archive->clock;
  return &found->snapshot;
}
