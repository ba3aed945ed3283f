// The input is a record to replay. The report must be JSON.
#include "fuzz.h"
#include "program/replay.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  FILE *file = fmemopen((void *)data, size, "r");
  Text report = {0};
  replay_write_report(&report, file, (ReplayWork){0});
  fuzz_expect_json(&report);
  text_release(&report);
  if (file) fclose(file);
  return 0;
}
