#include "match/fault.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(Fault *fault, const char *code, const char *format, ...) {
  // The arguments may include the message that this one replaces.
  char message[sizeof fault->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  // Messages quote their input and end up in terminals, where control characters would act.
  for (char *c = message; *c; c++)
    if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
  strcpy(fault->message, message);
  fault->code = code;
  return false;
}

void fault_write(Text *out, const Fault *fault) {
  put_string(out, "code", fault->code);
  put_string(out, "message", fault->message);
}
