// Patrol/Chase in C, one call at a time. Run it in fixtures/: it prints what the guard does as a trace.

#include <goap.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const uint64_t TICK_MICROS = 100000;
static const uint64_t ACTION_MICROS = 1000000;

static void check(GoapResult result) {
    if (result != GOAP_RESULT_OK) {
        fprintf(stderr, "%s\n", goap_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_name(const GoapCrowd *crowd, const char *key, uint64_t id) {
    const char *name;
    if (id == 0) {
        printf(",\"%s\":null", key);
        return;
    }
    check(goap_name(crowd, id, &name));
    printf(",\"%s\":\"%s\"", key, name);
}

static void print_event(const GoapCrowd *crowd, unsigned tick, const GoapEvent *event) {
    static const char *const OUTCOMES[] = {"", "succeeded", "failed", "interrupted"};
    const char *const opening = "{\"run\":0,\"agent\":0,\"tick\":%u,\"event\":\"%s\"";
    switch (event->type) {
    case GOAP_EVENT_TYPE_ACTION_ENDED:
        printf(opening, tick, "action_ended");
        print_name(crowd, "action", event->action);
        printf(",\"outcome\":\"%s\"", OUTCOMES[event->outcome]);
        break;
    case GOAP_EVENT_TYPE_GOAL_CHANGED:
        printf(opening, tick, "goal_changed");
        print_name(crowd, "from", event->from);
        print_name(crowd, "to", event->goal);
        break;
    case GOAP_EVENT_TYPE_NO_PLAN:
        printf(opening, tick, "no_plan");
        printf(",\"reason\":\"%s\"", event->reason == GOAP_REASON_BUDGET ? "budget" : "impossible");
        break;
    case GOAP_EVENT_TYPE_ACTION_STARTED:
        printf(opening, tick, "action_started");
        print_name(crowd, "action", event->action);
        break;
    default:
        return;
    }
    puts("}");
}

// The executor: every action takes a second.
static void run_action(GoapCrowd *crowd, GoapAgent guard, uint64_t now) {
    GoapMind mind;
    check(goap_agent(crowd, guard, &mind));
    if (mind.action != 0 && now - mind.started_at >= ACTION_MICROS) {
        check(goap_report(crowd, guard, mind.ticket, GOAP_STATUS_SUCCEEDED));
    }
}

static void print_events(GoapCrowd *crowd, unsigned tick) {
    GoapEvent events[16];
    size_t count;
    do {
        check(goap_drain_events(crowd, events, COUNT(events), &count));
        for (size_t i = 0; i < count; i++) {
            print_event(crowd, tick, &events[i]);
        }
    } while (count == COUNT(events));
}

int main(void) {
    GoapCrowd *crowd;
    GoapArchetype archetype;
    GoapFact distance;
    GoapAgent guard;
    char header[64];
    double metres;

    FILE *samples = fopen("patrol-chase-recorded.csv", "r");
    if (samples == NULL || fgets(header, sizeof header, samples) == NULL) {
        fputs("cannot read patrol-chase-recorded.csv; run this in fixtures/\n", stderr);
        return EXIT_FAILURE;
    }

    check(goap_crowd_new(NULL, &crowd));
    check(goap_load(crowd, "patrol-chase.goap.json", NULL, 0, &archetype));
    check(goap_fact(crowd, archetype, "distance", GOAP_TYPE_SCALAR, &distance));
    check(goap_spawn(crowd, archetype, 0, &guard));

    for (unsigned tick = 0; fscanf(samples, "%*f,%lf", &metres) == 1; tick++) {
        check(goap_set(crowd, guard, distance, goap_value_scalar(metres)));
        run_action(crowd, guard, tick * TICK_MICROS);
        check(goap_tick(crowd, tick * TICK_MICROS));
        print_events(crowd, tick);
    }

    check(goap_crowd_free(crowd));
    fclose(samples);
    return EXIT_SUCCESS;
}
