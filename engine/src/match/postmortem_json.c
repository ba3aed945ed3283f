#include "match/postmortem_json.h"

#include "match/order_json.h"
#include "operations/postmortem.h"

// An array for each turn.
static void write_line(Text *out, const Scenario *scenario, const Postmortem *found) {
  Nest line = put_array(out, "line");
  for (int i = 0; i < found->line_count; i++) {
    Nest turn = put_array(out, NULL);
    for (; i < found->line_count && found->line[i].kind != ORDER_END_TURN; i++)
      order_write(out, NULL, scenario, &found->line[i]);
    put_end(out, turn);
  }
  put_end(out, line);
}

// The type of the one unit that an operation lets a side buy, and so deploy; NULL if it buys none.
static const char *bought_type(const Match *match, const Postmortem *found) {
  for (int i = 0; i < found->begin + found->line_count; i++) {
    const Order *order = i < found->begin ? &match->orders[i] : &found->line[i - found->begin];
    if (order->kind == ORDER_PURCHASE) return match->setup->scenario->types[order->type].id;
  }
  return NULL;
}

static void write_mistake(Text *out, const Match *match, const Postmortem *found) {
  const Scenario *scenario = match->setup->scenario;
  Nest mistake = put_object(out, "mistake");
  put_int(out, "turn", found->turn + 1);
  put_int(out, "step", found->begin);
  Nest played = put_array(out, "played");
  for (int i = found->begin; i <= found->fatal; i++)
    order_write(out, NULL, scenario, &match->orders[i]);
  put_end(out, played);
  write_line(out, scenario, found);
  put_string(out, "bought", bought_type(match, found));
  put_end(out, mistake);
}

void postmortem_write(Text *out, const Match *match, int side) {
  Nest review = put_object(out, "review");
  Postmortem found;
  if (side != PLANNING_SIDE)
    put_string(out, "cannot_judge", "that side of an operation only keeps a timetable");
  else if (postmortem_of(&found, match->setup->scenario, match->orders, match->order_count))
    write_mistake(out, match, &found);
  else
    put_string(out, "mistake", NULL);
  put_end(out, review);
}
