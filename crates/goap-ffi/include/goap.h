// Stable GOAP's C interface. `UPDATE_GENERATED=1 cargo test -p goap-ffi` writes this file.
//
// Errors. A call that does not give GOAP_RESULT_OK has changed nothing, unless it says otherwise, and
// goap_last_error() names the cause.
//
// Pointers. NULL is an error wherever it is not given a meaning, though an array of no items may be NULL. Any other
// pointer must be aligned and valid for the call, and arguments must not overlap. Text is UTF-8 that ends in a zero.
//
// Times are in microseconds, on the game's own clock.
//
// Each function says who owns what, and who may call it:
//   "Threads: any."        At any time, from any thread or callback.
//   "Threads: shared."     The same, but it gives GOAP_RESULT_BUSY while another thread loads into the crowd.
//   "Threads: exclusive."  From any thread, one call at a time for each crowd. A second call, from another thread or
//                          from a callback, gives GOAP_RESULT_BUSY. Callbacks run on the calling thread.

#ifndef GOAP_H
#define GOAP_H

#include <stddef.h>
#include <stdint.h>

// The version of this interface. It changes only when a program that was built for an earlier one would break.
#define GOAP_ABI_VERSION 1

// How a call went. Later releases may add codes.
enum GoapResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It did what it was asked.
    GOAP_RESULT_OK = 0,
    // A pointer is NULL.
    GOAP_RESULT_NULL_POINTER = 1,
    // Text is not UTF-8.
    GOAP_RESULT_BAD_UTF8 = 2,
    // An argument is out of its range, or the call makes no sense at this point.
    GOAP_RESULT_INVALID_ARGUMENT = 3,
    // The buffer is too small. The count says how large it must be.
    GOAP_RESULT_BUFFER_TOO_SMALL = 4,
    // The crowd was freed, the agent despawned, the squad disbanded, or the name dropped by a reload.
    GOAP_RESULT_STALE_ID = 5,
    // The id belongs to another crowd or archetype, or to another kind of thing.
    GOAP_RESULT_FOREIGN_HANDLE = 6,
    // The archetype declares nothing of this name.
    GOAP_RESULT_UNKNOWN_NAME = 7,
    // The value is not of the fact's type.
    GOAP_RESULT_WRONG_TYPE = 8,
    // The value is NaN or infinite.
    GOAP_RESULT_NOT_FINITE = 9,
    // The archetype has errors. The message is its findings, one to a line.
    GOAP_RESULT_INVALID_ARCHETYPE = 10,
    // The bytes are no save, are damaged, or need an archetype that is not loaded.
    GOAP_RESULT_INVALID_SAVE = 11,
    // A file cannot be read or written.
    GOAP_RESULT_IO = 12,
    // The crowd is in another call: this one came from a callback or from a second thread.
    GOAP_RESULT_BUSY = 13,
    // A bug in the library. The crowd can then only be freed.
    GOAP_RESULT_PANIC = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapResult GoapResult;
#else
typedef uint32_t GoapResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened, and which members of the `GoapEvent` say more. Later releases may add kinds: ignore those.
enum GoapEventType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The running action ended: `action`, `kind`, `ticket` and `outcome`. Every start is followed by one end.
    GOAP_EVENT_TYPE_ACTION_ENDED = 0,
    // The agent adopted another goal, or none: `from` and `goal`.
    GOAP_EVENT_TYPE_GOAL_CHANGED = 1,
    // No candidate has a plan: `reason`.
    GOAP_EVENT_TYPE_NO_PLAN = 2,
    // The agent adopted a new plan: `goal` and `cost`.
    GOAP_EVENT_TYPE_PLAN_MADE = 3,
    // An action started: `action`, `kind` and `ticket`.
    GOAP_EVENT_TYPE_ACTION_STARTED = 4,
    // A hook gave a negative cost or NaN, so its action was left out: `action`, `kind` and `cost`.
    GOAP_EVENT_TYPE_BAD_COST = 5,
    // A sensor or a hook gave a value that its fact cannot hold: `fact` and `error`. A hook's `action` was left out.
    GOAP_EVENT_TYPE_BAD_READING = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapEventType GoapEventType;
#else
typedef uint32_t GoapEventType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an action ended.
enum GoapOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The event is of another type.
    GOAP_OUTCOME_NONE = 0,
    // It did its job.
    GOAP_OUTCOME_SUCCEEDED = 1,
    // It could not do its job.
    GOAP_OUTCOME_FAILED = 2,
    // The agent turned to something else, or was stopped.
    GOAP_OUTCOME_INTERRUPTED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapOutcome GoapOutcome;
#else
typedef uint32_t GoapOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why there is no plan.
enum GoapReason
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The event is of another type.
    GOAP_REASON_NONE = 0,
    // No plan of at most `max_plan_depth` steps exists.
    GOAP_REASON_IMPOSSIBLE = 1,
    // A search ran out of `max_expansions`, or of its 1 GiB of memory, first.
    GOAP_REASON_BUDGET = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapReason GoapReason;
#else
typedef uint32_t GoapReason;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a `GoapValue` holds.
enum GoapType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No value at all.
    GOAP_TYPE_NONE = 0,
    // `data.boolean`, for a `bool` fact.
    GOAP_TYPE_BOOL = 1,
    // `data.integer`, for an `int` fact. A `scalar` fact takes it too.
    GOAP_TYPE_INT = 2,
    // `data.scalar`, for a `scalar` fact.
    GOAP_TYPE_SCALAR = 3,
    // `data.choice`, for an `enum` fact.
    GOAP_TYPE_ENUM = 4,
    // `data.object`, for an `object` fact that holds a handle.
    GOAP_TYPE_OBJECT = 5,
    // An `object` fact that holds none.
    GOAP_TYPE_NULL = 6,
    // `data.text`, which only an action's parameter can be.
    GOAP_TYPE_TEXT = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapType GoapType;
#else
typedef uint32_t GoapType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a running action is doing.
enum GoapStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It needs more time, which there is no need to report.
    GOAP_STATUS_RUNNING = 0,
    // It did its job, so its effects are written.
    GOAP_STATUS_SUCCEEDED = 1,
    // It cannot do its job, so the plan is dropped and the action rests.
    GOAP_STATUS_FAILED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapStatus GoapStatus;
#else
typedef uint32_t GoapStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much is recorded. Each level holds all that the one before it does.
enum GoapVerbosity
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Goals, actions and the game's notes.
    GOAP_VERBOSITY_EVENTS = 0,
    // Every decision and plan too.
    GOAP_VERBOSITY_DECISIONS = 1,
    // Every tick, write and answer too. This is what a replay needs.
    GOAP_VERBOSITY_FULL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum GoapVerbosity GoapVerbosity;
#else
typedef uint32_t GoapVerbosity;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Agents of any archetypes, with one clock, one frame budget and their squads. A pointer to it is only a handle.
typedef struct GoapCrowd GoapCrowd;

// An archetype in one crowd. Like the ids of facts, choices, actions and goals it is never 0, and stands for a name:
// it outlives a reload and a restore, and other crowds refuse it.
typedef uint64_t GoapArchetype;

// An agent in a crowd. It is never 0, and is stale after a despawn. It survives a save, so it does not say which crowd
// it is of. Its low 32 bits are a small number, unique among the living, that suits a side table.
typedef uint64_t GoapAgent;

// A squad in a crowd. It is never 0, and is stale once disbanded. Like an agent's id, it survives a save.
typedef uint64_t GoapSquad;

// A goal of one archetype.
typedef uint64_t GoapGoal;

// An action of one archetype, one copy of a table action, or the kind that all its copies share.
typedef uint64_t GoapAction;

// One run of an action, so that a report that comes too late is not taken for a later run.
typedef uint64_t GoapTicket;

// What an agent is doing. An id is 0 where there is no such thing.
typedef struct GoapMind {
    // The agent.
    GoapAgent agent;
    // The number that it was spawned with.
    uint64_t actor;
    // Its archetype.
    GoapArchetype archetype;
    // Its squad.
    GoapSquad squad;
    // The active goal.
    GoapGoal goal;
    // The running action.
    GoapAction action;
    // What to pick an executor by: the action, or what all copies of a table action share.
    GoapAction kind;
    // The ticket with which to report on the action.
    GoapTicket ticket;
    // The time of the tick on which the action started.
    uint64_t started_at;
    // Room for later releases.
    uint64_t reserved[3];
} GoapMind;

// A fact of one archetype.
typedef uint64_t GoapFact;

// One of the values of one `enum` fact.
typedef uint64_t GoapChoice;

// The contents of a `GoapValue`.
typedef union GoapData {
    // 0 is false, and anything else true.
    uint32_t boolean;
    // A whole number.
    int64_t integer;
    // A finite number.
    double scalar;
    // From `goap_choice`.
    GoapChoice choice;
    // Any number of the game's, 0 included.
    uint64_t object;
    // The crowd's, until it is freed.
    const char *text;
} GoapData;

// A value of any type. `goap_value_bool` and its kin make one.
typedef struct GoapValue {
    // A `GoapType`.
    uint32_t type;
    // The member that `type` names.
    union GoapData data;
} GoapValue;

// A fact with a value.
typedef struct GoapFactValue {
    // The fact.
    GoapFact fact;
    // Its value.
    struct GoapValue value;
} GoapFactValue;

// What planning asks about an action that has a `hook`. It lasts for the callback, and may grow at its end.
typedef struct GoapQuestion {
    // The agent that asks.
    GoapAgent agent;
    // The number that it was spawned with.
    uint64_t actor;
    // The action in question. `goap_parameter` gives its row.
    GoapAction action;
    // The action, or what all copies of a table action share.
    GoapAction kind;
    // The goal that is being planned for.
    GoapGoal goal;
    // The facts in the hook's `reads`, as they are in the searched state.
    const struct GoapFactValue *reads;
    // How many of those there are.
    size_t read_count;
    // The facts in the hook's `writes`, each `GOAP_TYPE_NONE`. Set the value of those that the action will change.
    struct GoapFactValue *writes;
    // How many of those there are.
    size_t write_count;
} GoapQuestion;

// What an agent asks of a fact's `sensor`. It lasts for the callback, and may grow at its end.
typedef struct GoapSensing {
    // The agent that asks, or 0 for a shared sensor.
    GoapAgent agent;
    // The number that it was spawned with.
    uint64_t actor;
    // The fact. A shared sensor is asked once, with the id of any one archetype's fact of that name and type.
    GoapFact fact;
} GoapSensing;

// The game's hooks and sensors; either may be NULL. A callback must return: no exception or `longjmp` may leave it.
typedef struct GoapGame {
    // Handed to each callback.
    void *user;
    // Gives what an action costs on top of its own `cost`: 0 or more, or INFINITY if it cannot be done.
    double (*ask)(void *user, const struct GoapQuestion *question);
    // Sets `value` to a reading. If it is left as `GOAP_TYPE_NONE`, the fact stays as it is.
    void (*sense)(void *user, const struct GoapSensing *sensing, struct GoapValue *value);
} GoapGame;

// How a crowd is made. Start from `goap_default_options`.
typedef struct GoapOptions {
    // Shows that these came from `goap_default_options`. Leave it.
    uint32_t cookie;
    // Unless it is 0, events are kept until they are drained. A game that never drains them sets it to 0.
    uint32_t keep_events;
    // Room for so many agents, up to 16,777,216. Past any of these four, buffers grow.
    uint32_t agents;
    // Per agent, room for so many steps in a plan, up to 65,536.
    uint32_t plan_steps;
    // Per agent, room for so many actions that have failed, up to 65,536.
    uint32_t failed_actions;
    // Per agent, the bytes in which it remembers searches, about 40 for each goal, up to 65,536.
    uint32_t remembered_bytes;
    // The game's hooks and sensors.
    struct GoapGame game;
    // Room for later releases. Leave it.
    uint64_t reserved[8];
} GoapOptions;

// A cap on the deciding in one tick. It counts work and not time, so a budgeted game replays exactly. Start from
// `goap_default_budget`.
typedef struct GoapBudget {
    // Units of work per tick. 0 counts as 1.
    uint64_t work;
    // How many decisions can be under way at once, from 1 to 64.
    uint32_t slots;
    // The ticks of waiting that count as one level.
    uint32_t patience;
    // Room for later releases. Leave it.
    uint64_t reserved[2];
} GoapBudget;

// Something that an agent did. Members that its type does not name are 0.
typedef struct GoapEvent {
    // What happened.
    GoapEventType type;
    // How the action ended.
    GoapOutcome outcome;
    // Why there is no plan.
    GoapReason reason;
    // Why the value was refused.
    GoapResult error;
    // The agent, which may have been despawned since. It is 0 for a shared sensor.
    GoapAgent agent;
    // The number that the agent was spawned with.
    uint64_t actor;
    // The action.
    GoapAction action;
    // What to pick an executor by: the action, or what all copies of a table action share.
    GoapAction kind;
    // The ticket with which to report on this run.
    GoapTicket ticket;
    // The goal that was active, or 0.
    GoapGoal from;
    // The goal that is active now, or 0.
    GoapGoal goal;
    // The fact that was refused a value.
    GoapFact fact;
    // The plan's cost, or what the hook said.
    double cost;
    // Room for later releases.
    uint64_t reserved[2];
} GoapEvent;

// One write in a batch.
typedef struct GoapWrite {
    // Whose fact it is.
    GoapAgent agent;
    // The fact.
    GoapFact fact;
    // Its new value.
    struct GoapValue value;
    // Unless it is 0, the value goes past the filter.
    uint32_t unfiltered;
} GoapWrite;

// One read in a batch.
typedef struct GoapRead {
    // Whose fact it is.
    GoapAgent agent;
    // The fact.
    GoapFact fact;
} GoapRead;

// A file that the game has read itself, such as one of an engine's assets.
typedef struct GoapFile {
    // The path by which `extends` and findings know it.
    const char *path;
    // Its contents, which need no zero at the end.
    const void *bytes;
    // How many bytes there are.
    size_t size;
} GoapFile;

// What a reload or a restore could not carry over. Its pointers are the crowd's, until the next of either.
typedef struct GoapLosses {
    // The facts, values, actions and goals that were dropped, one to a line. It is empty if none were.
    const char *dropped;
    // The agents whose running action no longer fits. After a reload there is an event for each, and after a restore
    // there is not.
    const GoapAgent *interrupted;
    // How many of those there are.
    size_t interrupted_count;
} GoapLosses;

// One report in a batch.
typedef struct GoapReport {
    // The agent.
    GoapAgent agent;
    // The run of its action.
    GoapTicket ticket;
    // A `GoapStatus`.
    uint32_t status;
} GoapReport;

// All that goes into a frame, and room for what comes out. Start from all zeros.
typedef struct GoapFrame {
    // The game's time.
    uint64_t now;
    // The facts to write.
    const struct GoapWrite *writes;
    // How many of those there are.
    size_t write_count;
    // The actions that are over.
    const struct GoapReport *reports;
    // How many of those there are.
    size_t report_count;
    // Room for events.
    struct GoapEvent *events;
    // How many fit. Any more stay queued.
    size_t event_capacity;
    // Room for later releases. Leave it.
    uint64_t reserved[4];
} GoapFrame;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds an agent, which first decides on the next tick. `actor` is any number of the game's, such as an entity: it
// comes back in events and callbacks, and is saved.
//
// Ownership: the agent is the crowd's. Threads: exclusive.
GoapResult goap_spawn(struct GoapCrowd *crowd, GoapArchetype archetype, uint64_t actor, GoapAgent *agent);

// Stops an agent, frees its slots and removes it. There is an event for the action that it was running.
//
// Ownership: ends the agent and its recorder. Threads: exclusive.
GoapResult goap_despawn(struct GoapCrowd *crowd, GoapAgent agent);

// Ends an agent's running action and drops its goal. It decides afresh on the next tick.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_stop(struct GoapCrowd *crowd, GoapAgent agent);

// Makes an agent decide on the next tick, for when something has changed that is not a fact.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_request_replan(struct GoapCrowd *crowd, GoapAgent agent);

// What one agent is doing.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_agent(const struct GoapCrowd *crowd, GoapAgent agent, struct GoapMind *mind);

// What every agent is doing, in id order. With too small a buffer, it still says the `count`.
//
// Ownership: borrows `minds` for the call. Threads: exclusive.
GoapResult goap_agents(const struct GoapCrowd *crowd, struct GoapMind *minds, size_t capacity, size_t *count);

// What remains of an agent's plan, the running action first. With too small a buffer, it still says the `count`.
//
// Ownership: borrows `actions` for the call. Threads: exclusive.
GoapResult goap_plan(const struct GoapCrowd *crowd,
                     GoapAgent agent,
                     GoapAction *actions,
                     size_t capacity,
                     size_t *count);

// Turns a `GoapAction` or a `GoapGoal` off for one agent. A kind stands for all its copies.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_disable(struct GoapCrowd *crowd, GoapAgent agent, uint64_t what);

// Like `goap_disable`, until the game's clock reaches `time`.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_disable_until(struct GoapCrowd *crowd, GoapAgent agent, uint64_t what, uint64_t time);

// Turns a `GoapAction` or a `GoapGoal` on again.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_enable(struct GoapCrowd *crowd, GoapAgent agent, uint64_t what);

// The `GOAP_ABI_VERSION` that the library was built with.
//
// Ownership: none. Threads: any.
uint32_t goap_abi_version(void);

// Options that keep events, and have no callbacks.
//
// Ownership: none. Threads: any.
struct GoapOptions goap_default_options(void);

// Makes an empty crowd. NULL `options` are the defaults.
//
// Ownership: the caller frees the crowd with `goap_crowd_free`. The options are copied, and their callbacks and
// `user` must stay valid until then. Threads: any.
GoapResult goap_crowd_new(const struct GoapOptions *options, struct GoapCrowd **crowd);

// Frees a crowd with all that it holds; NULL is ignored. It finishes a trace that is open, and if that gives
// `GOAP_RESULT_IO` the crowd is freed all the same.
//
// Ownership: ends the crowd, its ids and every pointer that it gave out. Threads: exclusive.
GoapResult goap_crowd_free(struct GoapCrowd *crowd);

// A budget of so many units of work per tick.
//
// Ownership: none. Threads: any.
struct GoapBudget goap_default_budget(uint64_t work);

// Caps the deciding in each tick; NULL lifts the cap. The work and the patience may change on every frame.
//
// Ownership: the budget is copied. Threads: exclusive.
GoapResult goap_set_budget(struct GoapCrowd *crowd, const struct GoapBudget *budget);

// How much of the budget the latest tick spent; 0 without a budget.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_work_spent(const struct GoapCrowd *crowd, uint64_t *work);

// Why this thread's latest failing call failed, or "" if none has. Never NULL.
//
// Ownership: the library's, until this thread's next failing call. Threads: any.
const char *goap_last_error(void);

// Moves the oldest events into `events`, as many as fit. If `count` comes to `capacity`, there may be more.
//
// Ownership: borrows `events` for the call. Threads: exclusive.
GoapResult goap_drain_events(struct GoapCrowd *crowd, struct GoapEvent *events, size_t capacity, size_t *count);

// Writes a fact: within its bounds, and on to its latches. A filter takes the write in on the next tick.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_set(struct GoapCrowd *crowd, GoapAgent agent, GoapFact fact, struct GoapValue value);

// Writes a fact past its filter, for a jump that is real, such as a respawn or a teleport.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_set_unfiltered(struct GoapCrowd *crowd, GoapAgent agent, GoapFact fact, struct GoapValue value);

// Makes many writes, in order. One that is refused does not stop the others, and the result is the first refusal.
//
// Ownership: borrows `writes` for the call. Threads: exclusive.
GoapResult goap_set_many(struct GoapCrowd *crowd, const struct GoapWrite *writes, size_t count);

// A fact's stored value.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_get(const struct GoapCrowd *crowd, GoapAgent agent, GoapFact fact, struct GoapValue *value);

// Reads `count` facts into as many `values`. One that is refused is `GOAP_TYPE_NONE`, and the result is the first
// refusal.
//
// Ownership: borrows `reads` and `values` for the call. Threads: exclusive.
GoapResult goap_get_many(const struct GoapCrowd *crowd,
                         const struct GoapRead *reads,
                         struct GoapValue *values,
                         size_t count);

// The value that the running action is to give a fact, as things stood when it started. This is how an executor
// learns its target. It is `GOAP_TYPE_NONE` if no action is running, or if that leaves the fact alone.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_aim(const struct GoapCrowd *crowd, GoapAgent agent, GoapFact fact, struct GoapValue *value);

// Loads an archetype and what it extends: from the disk if `files` is NULL, and otherwise from those files alone. No
// two archetypes in a crowd may have the same name.
//
// Ownership: borrows `path` and `files` for the call; the archetype is the crowd's. Threads: exclusive.
GoapResult goap_load(struct GoapCrowd *crowd,
                     const char *path,
                     const struct GoapFile *files,
                     size_t file_count,
                     GoapArchetype *archetype);

// Gives an archetype's agents a new version of it, which is found as by `goap_load` and has the same name. If that
// has errors, the old one stays. Ids of names that it still has stay valid. `losses` may be NULL.
//
// Ownership: borrows `path` and `files` for the call; see `GoapLosses`. Threads: exclusive.
GoapResult goap_reload(struct GoapCrowd *crowd,
                       GoapArchetype archetype,
                       const char *path,
                       const struct GoapFile *files,
                       size_t file_count,
                       struct GoapLosses *losses);

// Writes every finding in an archetype, warnings included, one to a line. The text is empty if there are none, and
// `size` counts its final zero. The file is found as by `goap_load`.
//
// Ownership: borrows everything for the call. Threads: any.
GoapResult goap_validate(const char *path,
                         const struct GoapFile *files,
                         size_t file_count,
                         char *findings,
                         size_t capacity,
                         size_t *size);

// Looks up a fact, and checks that it is of the `GoapType` given. `GOAP_TYPE_NONE` accepts any.
//
// Ownership: borrows `name` for the call. Threads: shared.
GoapResult goap_fact(const struct GoapCrowd *crowd,
                     GoapArchetype archetype,
                     const char *name,
                     uint32_t type,
                     GoapFact *fact);

// Looks up one of an `enum` fact's values.
//
// Ownership: borrows `name` for the call. Threads: shared.
GoapResult goap_choice(const struct GoapCrowd *crowd, GoapFact fact, const char *name, GoapChoice *choice);

// Looks up an action, a copy of a table action, or the kind of a table action.
//
// Ownership: borrows `name` for the call. Threads: shared.
GoapResult goap_action(const struct GoapCrowd *crowd, GoapArchetype archetype, const char *name, GoapAction *action);

// Looks up a goal.
//
// Ownership: borrows `name` for the call. Threads: shared.
GoapResult goap_goal(const struct GoapCrowd *crowd, GoapArchetype archetype, const char *name, GoapGoal *goal);

// The value in the column of this name, in the table row that an action is a copy for. A whole number is an int.
//
// Ownership: borrows `name` for the call; a text value is the crowd's, until it is freed. Threads: shared.
GoapResult goap_parameter(const struct GoapCrowd *crowd, GoapAction action, const char *name, struct GoapValue *value);

// The name of an archetype, a fact, a choice, an action or a goal, even of one that a reload has dropped.
//
// Ownership: the name is the crowd's, until it is freed. Threads: shared.
GoapResult goap_name(const struct GoapCrowd *crowd, uint64_t id, const char **name);

// Starts a trace in a file, in place of any that is there, with a `GoapVerbosity`. A crowd has one trace at a time.
//
// Ownership: borrows `path` for the call; the file is the crowd's until the trace is finished. Threads: exclusive.
GoapResult goap_trace_create(struct GoapCrowd *crowd, const char *path, uint32_t verbosity);

// Adds what the rings hold to the trace, and closes it. This is where a failed write is reported, and the trace is
// closed all the same. The rings go on recording.
//
// Ownership: closes the file. Threads: exclusive.
GoapResult goap_trace_finish(struct GoapCrowd *crowd);

// Records an agent to the open trace from now on, in place of any recorder that it has. `name` may be NULL.
//
// Ownership: copies `name`. Threads: exclusive.
GoapResult goap_record(struct GoapCrowd *crowd, GoapAgent agent, const char *name);

// Keeps an agent's latest lines in memory, up to so many bytes, in place of any recorder that it has. To see them
// once something has gone wrong, create a trace and finish it. `name` may be NULL.
//
// Ownership: copies `name`. Threads: exclusive.
GoapResult goap_record_ring(struct GoapCrowd *crowd,
                            GoapAgent agent,
                            const char *name,
                            uint32_t verbosity,
                            size_t bytes);

// Records a remark of the game's own, if the agent is being recorded.
//
// Ownership: copies `note`. Threads: exclusive.
GoapResult goap_note(struct GoapCrowd *crowd, GoapAgent agent, const char *note);

// Saves the agents with their actors, the squads, the clock and the budget. Events and recorders are not saved. With
// too small a buffer, it still says the `size`.
//
// Ownership: borrows `bytes` for the call. Threads: exclusive.
GoapResult goap_save(const struct GoapCrowd *crowd, void *bytes, size_t capacity, size_t *size);

// Stops every agent, and makes the crowd the one that was saved. Load the archetypes first: they are matched by name.
// Agents, squads and tickets have the ids that they had, and no agent is being recorded. An action that was running
// is running again, without a second event. `losses` may be NULL.
//
// Ownership: borrows `bytes` for the call; see `GoapLosses`. Threads: exclusive.
GoapResult goap_restore(struct GoapCrowd *crowd, const void *bytes, size_t size, struct GoapLosses *losses);

// Makes a squad without members. Members share their `squad` facts and resources by name.
//
// Ownership: the squad is the crowd's. Threads: exclusive.
GoapResult goap_add_squad(struct GoapCrowd *crowd, GoapSquad *squad);

// Moves an agent into a squad, or with 0 out of any.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_set_squad(struct GoapCrowd *crowd, GoapAgent agent, GoapSquad squad);

// A squad's members, in id order. With too small a buffer, it still says the `count`.
//
// Ownership: borrows `members` for the call. Threads: exclusive.
GoapResult goap_members(const struct GoapCrowd *crowd,
                        GoapSquad squad,
                        GoapAgent *members,
                        size_t capacity,
                        size_t *count);

// Removes a squad. Its members go on alone.
//
// Ownership: ends the squad. Threads: exclusive.
GoapResult goap_disband(struct GoapCrowd *crowd, GoapSquad squad);

// Ticks every agent. `now` is the game's time; a step backwards counts as no time passing.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_tick(struct GoapCrowd *crowd, uint64_t now);

// Says with a `GoapStatus` how a run of an action went, which takes effect on the next tick. A report about a run
// that has ended meanwhile is ignored.
//
// Ownership: none. Threads: exclusive.
GoapResult goap_report(struct GoapCrowd *crowd, GoapAgent agent, GoapTicket ticket, uint32_t status);

// Writes, reports, ticks and drains events, so that a managed caller crosses the boundary once per frame. A write or
// a report that is refused stops nothing: the frame runs, `event_count` is set, and the result is the first refusal.
//
// Ownership: borrows `frame` and its arrays for the call. Threads: exclusive.
GoapResult goap_frame(struct GoapCrowd *crowd, const struct GoapFrame *frame, size_t *event_count);

// A value for a `bool` fact, which is true unless `value` is 0.
//
// Ownership: none. Threads: any.
struct GoapValue goap_value_bool(uint32_t value);

// A value for an `int` fact.
//
// Ownership: none. Threads: any.
struct GoapValue goap_value_int(int64_t value);

// A value for a `scalar` fact.
//
// Ownership: none. Threads: any.
struct GoapValue goap_value_scalar(double value);

// A value for an `enum` fact.
//
// Ownership: none. Threads: any.
struct GoapValue goap_value_enum(GoapChoice choice);

// A value for an `object` fact.
//
// Ownership: none. Threads: any.
struct GoapValue goap_value_object(uint64_t object);

// The value of an `object` fact that holds nothing.
//
// Ownership: none. Threads: any.
struct GoapValue goap_value_null(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GOAP_H */
