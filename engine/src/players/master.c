// The turn of the `master` player. It deploys; goes through its units twice, so that one can wait
// to see what the others find; lets any that has a new target fire, and any that can enter an empty
// objective; resupplies those that rested; and buys. Each order is chosen afresh, knowing what the
// last one's dice and scouting showed.
#include "players/master.h"

#include "rules/fire.h"
#include "view/tactics.h"

typedef struct {
  UnitRef ref;
  int rank;    // the lowest acts first
  int decided; // how many orders the side had given when it last chose to wait, or NONE
} Turn;

typedef struct {
  Memory memory; // first: it is what lasts
  const Tutor *tutor;
  Scene scene;
  Decision decision;
  Stage stage;
  int orders, next, count, room;
  Turn *queue;
} Master;

void master_set_tutor(Player *player, const Tutor *tutor) {
  ((Master *)player->memory)->tutor = tutor;
}

void master_watch(Player *player, const View *view) {
  Master *master = player->memory;
  if (view_in_deployment(view)) return;
  memory_look(&master->memory, view);
  memory_note_sight(&master->memory, view);
}

static void open_master(Player *player, View *view) {
  (void)view;
  Master *master = player->memory;
  scene_init(&master->scene, player->scenario, &master->memory);
}

static void close_master(Player *player) {
  Master *master = player->memory;
  scene_release(&master->scene);
  free(master->queue);
}

static void begin_turn(Player *player, View *view) {
  (void)view;
  Master *master = player->memory;
  master->stage = STAGE_DEPLOY;
  master->orders = master->next = master->count = 0;
}

// Returns false if the choice is to do nothing, or there is none.
static bool decide(Master *master, Order *order) {
  const Decision *decision = &master->decision;
  if (decision->count == 0) return false;
  int choice = 0;
  if (decision->count > 1 && master->tutor) {
    choice = master->tutor->choose(master->tutor->context, view_side(master->scene.view), decision);
  } else if (decision->count > 1) {
    Verdict verdict;
    choice = policy_run(policy_built_in(), decision, &verdict);
  }
  *order = decision->orders[choice];
  return order->kind != ORDER_END_TURN;
}

static bool has_target(const Master *master, const Unit *unit) {
  const Memory *memory = &master->memory;
  if (unit->attacks <= 0 || unit->ammo <= 0) return false;
  for (const Contact *contact = memory->contacts; contact < memory->contacts + memory->count;
       contact++)
    if (contact->seen && fire_check_attack(&master->scene.now, unit, &contact->unit) == ACCEPTED)
      return true;
  return false;
}

// Guns that can fire go first, then aircraft, then the line from the front to the rear with scouts
// a little early, and last the guns that must move, which by then know where the line stands.
static int rank_of(const Master *master, const Unit *unit) {
  enum { FIRING_GUN, AIRCRAFT, LINE, MOVING_GUN, RANK = 1 << 16, FAR = 4 * MAX_MAP_SIDE };
  const Memory *memory = &master->memory;
  int rank = LINE, front = FAR;
  if (unit->layer == LAYER_AIR)
    rank = AIRCRAFT;
  else if (unit->own.range > 0)
    rank = has_target(master, unit) ? FIRING_GUN : MOVING_GUN;
  for (int i = 0; i < memory->count; i++)
    front = min_int(
        front, hex_distance(&master->scene.scenario->map, unit->hex, memory->contacts[i].unit.hex));
  bool escort = unit->own.flags & UNIT_INTERCEPTOR;
  return rank * RANK + (escort ? 2 * FAR : front) - 2 * unit->own.spotting;
}

static void begin_stage(Master *master, const View *view, Stage stage) {
  Turn *queue = master->queue =
      grow_list(master->queue, &master->room, master->scene.unit_count + 1, sizeof(Turn));
  master->stage = stage;
  master->next = 0;
  if (stage == STAGE_FIRST)
    for (UnitRef ref = view_next_own_unit(view, NONE); ref != NONE;
         ref = view_next_own_unit(view, ref))
      queue[master->count++] = (Turn){.ref = ref, .decided = NONE};
  for (int i = 0; i < master->count && stage < STAGE_OCCUPY; i++) {
    Turn turn = queue[i];
    turn.rank = rank_of(master, view_friend(view, turn.ref));
    int place = i;
    for (; place > 0 && queue[place - 1].rank > turn.rank; place--) queue[place] = queue[place - 1];
    queue[place] = turn;
  }
}

// `next` counts the units in reserve that stay there.
static bool deploy(Master *master, View *view, Order *order) {
  const Unit *unit = view_next_reserve(view, NULL);
  for (int i = 0; unit; unit = view_next_reserve(view, unit), i++) {
    if (i < master->next) continue;
    choices_of_reserve(&master->scene, unit, &master->decision);
    if (decide(master, order)) return true;
    master->next++;
  }
  return false;
}

static bool has_choice(const Master *master, const Unit *unit) {
  const Scene *scene = &master->scene;
  if (master->stage == STAGE_OCCUPY)
    return unit->movement > 0 && profile_is_land(&unit->own) &&
           scene->own_empty + scene->hostile_empty > 0;
  return (unit->movement > 0 && master->stage != STAGE_FIRE) || has_target(master, unit);
}

static bool act(Master *master, View *view, Turn *turn, Order *order) {
  const Unit *unit = view_friend(view, turn->ref);
  // A unit is out of play if it was destroyed, or has lost its slot to a friend.
  if (unit->strength == 0 || view_unit_at(view, unit->hex, unit->layer) != turn->ref) return false;
  if (master->stage == STAGE_SUPPLY) {
    *order = unit_order(unit, ORDER_SUPPLY, NONE);
    return unit->layer == LAYER_GROUND && view_accepts(view, order);
  }
  if (master->stage >= STAGE_FIRE && turn->decided == master->orders) return false;
  if (!has_choice(master, unit)) return false;
  choices_of_unit(&master->scene, turn->ref, master->stage, &master->decision);
  if (master->decision.count > 1 && !(master->tutor && master->tutor->unguarded))
    guards_apply(&master->scene, master->stage, &master->decision);
  if (master->stage != STAGE_FIRE) turn->decided = master->orders;
  return decide(master, order);
}

static bool play_stage(Master *master, View *view, Order *order) {
  if (master->stage == STAGE_DEPLOY) return deploy(master, view, order);
  for (; master->next < master->count; master->next++)
    if (act(master, view, &master->queue[master->next], order)) return true;
  return false;
}

// In the deployment turn it leaves every unit where it is.
static Order next(Player *player, View *view) {
  Master *master = player->memory;
  if (view_in_deployment(view)) return order_of(ORDER_END_TURN);
  memory_look(&master->memory, view);
  scene_survey(&master->scene, view);
  Order order;
  for (; master->stage < STAGE_BUY; begin_stage(master, view, master->stage + 1))
    if (play_stage(master, view, &order)) {
      master->orders++;
      return order;
    }
  choices_of_purchase(&master->scene, &master->decision);
  if (decide(master, &order)) return order;
  memory_note_sight(&master->memory, view);
  return order_of(ORDER_END_TURN);
}

const PlayerKind MASTER_PLAYER = {
    .name = "master",
    .version = 1,
    .memory_size = sizeof(Master),
    .lasting_size = sizeof(Memory),
    .open = open_master,
    .close = close_master,
    .begin_turn = begin_turn,
    .next = next,
};
