#include "program/record.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_write(const Record *record, Fault *fault) {
  return fail(fault, "record_failed",
              "Cannot write %.600s: %s. Once that is put right, the game goes on from its record.",
              record->path, strerror(errno));
}

// What a failed write leaves of a line is torn, and is dropped when the record is next opened.
static bool append(Record *record, const char *bytes, size_t length, Fault *fault) {
  while (length > 0) {
    ssize_t written = write(record->file, bytes, length);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return fail_to_write(record, fault);
    bytes += written;
    length -= (size_t)written;
  }
  return true;
}

// A game that was just closed, or whose launcher has just died, may hold the lock a moment longer.
static bool lock(const Record *record, Fault *fault) {
  enum { TRIES = 200, PAUSE_MICROSECONDS = 10000 };
  for (int tries = 0; flock(record->file, LOCK_EX | LOCK_NB) != 0; tries++) {
    if (errno != EWOULDBLOCK) return fail_to_write(record, fault);
    if (tries == TRIES)
      return fail(fault, "record_locked", "%.600s is being played already. Stop that game first.",
                  record->path);
    usleep(PAUSE_MICROSECONDS);
  }
  return true;
}

static bool check_same_game(const json_t *header, const Setup *setup, Fault *fault) {
  const json_t *controls = json_object_get(header, "controls");
  const char *other = NULL;
  for (int side = 0; side < setup->scenario->side_count; side++) {
    const char *id = setup->scenario->sides[side].id;
    const char *control = json_string_value(json_object_get(controls, id));
    if (!control || strcmp(control, setup_control(setup, side)) != 0) other = "set of controls";
  }
  const json_t *seed = json_object_get(header, "seed");
  if (!json_is_integer(seed) || (uint64_t)json_integer_value(seed) != setup->seed) other = "seed";
  if (!source_matches(setup->source, json_object_get(header, "scenario"))) other = "scenario";
  return !other || fail(fault, "record_mismatch", "it is a game with another %s", other);
}

// A file with no whole line may be overwritten only if it is a header cut short. After a power cut
// it may also hold zeros.
static bool is_torn_header(const RecordReader *reader, const Text *header) {
  size_t length = reader->line ? strnlen(reader->line, reader->length) : 0;
  return length == 0 || (length <= header->length && !memcmp(reader->line, header->bytes, length));
}

static bool begin(Record *record, const RecordReader *reader, const Match *match, Fault *fault) {
  Text header = {0};
  put_object(&header, NULL);
  put_int(&header, "format", RECORD_FORMAT);
  put_int(&header, "rules_version", RULES_VERSION);
  setup_write_choices(&header, match->setup);
  const Text *scenario = &match->setup->source->json;
  put_raw(&header, "scenario", scenario->bytes, scenario->length);
  put_raw(&header, NULL, match->line.bytes + 1, match->line.length - 1);
  text_add_string(&header, "\n");
  if (!is_torn_header(reader, &header))
    fail(fault, "bad_record", "%.600s is not a record of this game. Name another file.",
         record->path);
  else if (reader->offset > 0 && ftruncate(record->file, 0) != 0)
    fail_to_write(record, fault);
  else
    append(record, header.bytes, header.length, fault);
  text_release(&header);
  return !fault->code;
}

static bool drop_torn_end(Record *record, const RecordReader *reader, Fault *fault) {
  if (reader->sound_end < reader->offset && ftruncate(record->file, reader->sound_end) != 0)
    return fail_to_write(record, fault);
  return reader->terminated || append(record, "\n", 1, fault);
}

static bool begin_or_continue(Record *record, FILE *file, Match *match, Cut cut, Fault *fault) {
  RecordReader reader = {.file = file, .ends_at_zeros = true};
  json_t *header = replay_read_header(&reader, fault);
  if (header && check_same_game(header, match->setup, fault))
    replay_steps(&reader, header, match, cut, fault);
  if (fault->code)
    fail(fault, fault->code, "Cannot go on from %.500s, line %d: %s. Name another file.",
         record->path, reader.number, fault->message);
  else if (header)
    drop_torn_end(record, &reader, fault);
  else
    begin(record, &reader, match, fault);
  json_decref(header);
  reader_release(&reader);
  return !fault->code;
}

bool record_open(Record *record, const char *path, Match *match, Cut cut, Fault *fault) {
  *record = (Record){strdup(path), open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
  struct stat status;
  if (record->file < 0 || fstat(record->file, &status) != 0) return fail_to_write(record, fault);
  if (!S_ISREG(status.st_mode))
    return fail(fault, "record_failed", "%.600s is not a plain file. Name another.", path);
  if (!lock(record, fault)) return false;
  FILE *file = fdopen(dup(record->file), "r");
  if (!file) return fail_to_write(record, fault);
  bool opened = begin_or_continue(record, file, match, cut, fault);
  fclose(file);
  return opened;
}

void record_close(Record *record) {
  if (record->path && record->file >= 0) close(record->file);
  free(record->path);
  *record = (Record){0};
}

bool record_keep(void *record, Match *match, Fault *fault) {
  text_add_string(&match->line, "\n");
  return append(record, match->line.bytes, match->line.length, fault);
}

bool record_sync(Record *record, Fault *fault) {
  return fsync(record->file) == 0 || fail_to_write(record, fault);
}
