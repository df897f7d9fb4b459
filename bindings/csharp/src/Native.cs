// `UPDATE_GENERATED=1 cargo test -p goap-ffi` writes this file, from the source of goap.h.

using System;
using System.Runtime.InteropServices;

namespace StableGoap
{
    /// <summary>How a call went. Later releases may add codes.</summary>
    public enum ErrorCode : uint
    {
        /// <summary>It did what it was asked.</summary>
        None = 0,
        /// <summary>A pointer is NULL.</summary>
        NullPointer = 1,
        /// <summary>Text is not UTF-8.</summary>
        BadUtf8 = 2,
        /// <summary>An argument is out of its range, or the call makes no sense at this point.</summary>
        InvalidArgument = 3,
        /// <summary>The buffer is too small. The count says how large it must be.</summary>
        BufferTooSmall = 4,
        /// <summary>The crowd was freed, the agent despawned, the squad disbanded, or the name dropped by a reload.</summary>
        StaleId = 5,
        /// <summary>The id belongs to another crowd or archetype, or to another kind of thing.</summary>
        ForeignHandle = 6,
        /// <summary>The archetype declares nothing of this name.</summary>
        UnknownName = 7,
        /// <summary>The value is not of the fact's type.</summary>
        WrongType = 8,
        /// <summary>The value is NaN or infinite.</summary>
        NotFinite = 9,
        /// <summary>The archetype has errors. The message is its findings, one to a line.</summary>
        InvalidArchetype = 10,
        /// <summary>The bytes are no save, are damaged, or need an archetype that is not loaded.</summary>
        InvalidSave = 11,
        /// <summary>A file cannot be read or written.</summary>
        Io = 12,
        /// <summary>The crowd is in another call: this one came from a callback or from a second thread.</summary>
        Busy = 13,
        /// <summary>A bug in the library. The crowd can then only be freed.</summary>
        Panic = 14,
    }

    /// <summary>What happened, and which members of the <c>AgentEvent</c> say more. Later releases may add kinds: ignore those.</summary>
    public enum AgentEventType : uint
    {
        /// <summary>The running action ended: <c>action</c>, <c>kind</c>, <c>ticket</c> and <c>outcome</c>. Every start is followed by one end.</summary>
        ActionEnded = 0,
        /// <summary>The agent adopted another goal, or none: <c>from</c> and <c>goal</c>.</summary>
        GoalChanged = 1,
        /// <summary>No candidate has a plan: <c>reason</c>.</summary>
        NoPlan = 2,
        /// <summary>The agent adopted a new plan: <c>goal</c> and <c>cost</c>.</summary>
        PlanMade = 3,
        /// <summary>An action started: <c>action</c>, <c>kind</c> and <c>ticket</c>.</summary>
        ActionStarted = 4,
        /// <summary>A hook gave a negative cost or NaN, so its action was left out: <c>action</c>, <c>kind</c> and <c>cost</c>.</summary>
        BadCost = 5,
        /// <summary>A sensor or a hook gave a value that its fact cannot hold: <c>fact</c> and <c>error</c>. A hook's <c>action</c> was left out.</summary>
        BadReading = 6,
    }

    /// <summary>How an action ended.</summary>
    public enum Outcome : uint
    {
        /// <summary>The event is of another type.</summary>
        None = 0,
        /// <summary>It did its job.</summary>
        Succeeded = 1,
        /// <summary>It could not do its job.</summary>
        Failed = 2,
        /// <summary>The agent turned to something else, or was stopped.</summary>
        Interrupted = 3,
    }

    /// <summary>Why there is no plan.</summary>
    public enum Reason : uint
    {
        /// <summary>The event is of another type.</summary>
        None = 0,
        /// <summary>No plan of at most <c>max_plan_depth</c> steps exists.</summary>
        Impossible = 1,
        /// <summary>A search ran out of <c>max_expansions</c>, or of its 1 GiB of memory, first.</summary>
        Budget = 2,
    }

    /// <summary>What a <c>Value</c> holds.</summary>
    internal enum ValueKind : uint
    {
        /// <summary>No value at all.</summary>
        None = 0,
        /// <summary><c>data.boolean</c>, for a <c>bool</c> fact.</summary>
        Bool = 1,
        /// <summary><c>data.integer</c>, for an <c>int</c> fact. A <c>scalar</c> fact takes it too.</summary>
        Int = 2,
        /// <summary><c>data.scalar</c>, for a <c>scalar</c> fact.</summary>
        Scalar = 3,
        /// <summary><c>data.choice</c>, for an <c>enum</c> fact.</summary>
        Enum = 4,
        /// <summary><c>data.object</c>, for an <c>object</c> fact that holds a handle.</summary>
        Object = 5,
        /// <summary>An <c>object</c> fact that holds none.</summary>
        Null = 6,
        /// <summary><c>data.text</c>, which only an action's parameter can be.</summary>
        Text = 7,
    }

    /// <summary>How a running action is doing.</summary>
    public enum Status : uint
    {
        /// <summary>It needs more time, which there is no need to report.</summary>
        Running = 0,
        /// <summary>It did its job, so its effects are written.</summary>
        Succeeded = 1,
        /// <summary>It cannot do its job, so the plan is dropped and the action rests.</summary>
        Failed = 2,
    }

    /// <summary>How much is recorded. Each level holds all that the one before it does.</summary>
    public enum Verbosity : uint
    {
        /// <summary>Goals, actions and the game's notes.</summary>
        Events = 0,
        /// <summary>Every decision and plan too.</summary>
        Decisions = 1,
        /// <summary>Every tick, write and answer too. This is what a replay needs.</summary>
        Full = 2,
    }

    /// <summary>What an agent is doing. An id is 0 where there is no such thing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct Mind
    {
        /// <summary>The agent.</summary>
        public readonly AgentId Agent;
        /// <summary>The number that it was spawned with.</summary>
        public readonly ulong Actor;
        private readonly ulong archetype;
        /// <summary>Its squad.</summary>
        public readonly SquadId Squad;
        /// <summary>The active goal.</summary>
        public readonly GoalId Goal;
        /// <summary>The running action.</summary>
        public readonly ActionId Action;
        /// <summary>What to pick an executor by: the action, or what all copies of a table action share.</summary>
        public readonly ActionId Kind;
        /// <summary>The ticket with which to report on the action.</summary>
        public readonly Ticket Ticket;
        private readonly ulong started_at;
        private readonly ulong reserved0, reserved1, reserved2;
    }

    /// <summary>Something that an agent did. Members that its type does not name are 0.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly partial struct AgentEvent
    {
        /// <summary>What happened.</summary>
        public readonly AgentEventType Type;
        /// <summary>How the action ended.</summary>
        public readonly Outcome Outcome;
        /// <summary>Why there is no plan.</summary>
        public readonly Reason Reason;
        /// <summary>Why the value was refused.</summary>
        public readonly ErrorCode Error;
        /// <summary>The agent, which may have been despawned since. It is 0 for a shared sensor.</summary>
        public readonly AgentId Agent;
        /// <summary>The number that the agent was spawned with.</summary>
        public readonly ulong Actor;
        /// <summary>The action.</summary>
        public readonly ActionId Action;
        /// <summary>What to pick an executor by: the action, or what all copies of a table action share.</summary>
        public readonly ActionId Kind;
        /// <summary>The ticket with which to report on this run.</summary>
        public readonly Ticket Ticket;
        /// <summary>The goal that was active, or 0.</summary>
        public readonly GoalId From;
        /// <summary>The goal that is active now, or 0.</summary>
        public readonly GoalId Goal;
        /// <summary>The fact that was refused a value.</summary>
        public readonly FactId Fact;
        /// <summary>The plan's cost, or what the hook said.</summary>
        public readonly double Cost;
        private readonly ulong reserved0, reserved1;
    }

    internal static unsafe class Native
    {
#if GOAP_STATIC || (UNITY_IOS && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "goap_ffi";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;
        internal const uint GOAP_ABI_VERSION = 1;

        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_spawn(CrowdHandle crowd, ulong archetype, ulong actor, out AgentId agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_despawn(CrowdHandle crowd, AgentId agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_stop(CrowdHandle crowd, AgentId agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_request_replan(CrowdHandle crowd, AgentId agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_agent(CrowdHandle crowd, AgentId agent, out Mind mind);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_agents(CrowdHandle crowd, Mind* minds, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_plan(CrowdHandle crowd, AgentId agent, ActionId* actions, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_disable(CrowdHandle crowd, AgentId agent, ulong what);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_disable_until(CrowdHandle crowd, AgentId agent, ulong what, ulong time);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_enable(CrowdHandle crowd, AgentId agent, ulong what);
        [DllImport(Library, CallingConvention = C)]
        internal static extern uint goap_abi_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Options goap_default_options();
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_crowd_new(Options* options, out CrowdHandle crowd);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_crowd_free(IntPtr crowd);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Budget goap_default_budget(ulong work);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_budget(CrowdHandle crowd, Budget* budget);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_work_spent(CrowdHandle crowd, out ulong work);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr goap_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_drain_events(CrowdHandle crowd, AgentEvent* events, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set(CrowdHandle crowd, AgentId agent, FactId fact, Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_unfiltered(CrowdHandle crowd, AgentId agent, FactId fact, Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_many(CrowdHandle crowd, Write* writes, IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_get(CrowdHandle crowd, AgentId agent, FactId fact, out Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_get_many(CrowdHandle crowd, Read* reads, Value* values, IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_aim(CrowdHandle crowd, AgentId agent, FactId fact, out Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_load(CrowdHandle crowd, byte[]? path, File* files, IntPtr file_count, out ulong archetype);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_reload(CrowdHandle crowd, ulong archetype, byte[]? path, File* files, IntPtr file_count, out Losses losses);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_validate(byte[]? path, File* files, IntPtr file_count, IntPtr findings, IntPtr capacity, out IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_fact(CrowdHandle crowd, ulong archetype, byte[]? name, ValueKind type, out FactId fact);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_choice(CrowdHandle crowd, FactId fact, byte[]? name, out Choice choice);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_action(CrowdHandle crowd, ulong archetype, byte[]? name, out ActionId action);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_goal(CrowdHandle crowd, ulong archetype, byte[]? name, out GoalId goal);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_parameter(CrowdHandle crowd, ActionId action, byte[]? name, out Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_name(CrowdHandle crowd, ulong id, out IntPtr name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_trace_create(CrowdHandle crowd, byte[]? path, Verbosity verbosity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_trace_finish(CrowdHandle crowd);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_record(CrowdHandle crowd, AgentId agent, byte[]? name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_record_ring(CrowdHandle crowd, AgentId agent, byte[]? name, Verbosity verbosity, IntPtr bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_note(CrowdHandle crowd, AgentId agent, byte[]? note);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_save(CrowdHandle crowd, IntPtr bytes, IntPtr capacity, out IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_restore(CrowdHandle crowd, IntPtr bytes, IntPtr size, out Losses losses);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_add_squad(CrowdHandle crowd, out SquadId squad);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_squad(CrowdHandle crowd, AgentId agent, SquadId squad);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_members(CrowdHandle crowd, SquadId squad, AgentId* members, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_disband(CrowdHandle crowd, SquadId squad);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_tick(CrowdHandle crowd, ulong now);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_report(CrowdHandle crowd, AgentId agent, Ticket ticket, Status status);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_frame(CrowdHandle crowd, Frame* frame, out IntPtr event_count);

        [StructLayout(LayoutKind.Sequential)]
        internal struct Value
        {
            internal ValueKind Type;
            internal long Data;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct FactValue
        {
            internal FactId Fact;
            internal Value Value;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Question
        {
            internal AgentId Agent;
            internal ulong Actor;
            internal ActionId Action;
            internal ActionId Kind;
            internal GoalId Goal;
            internal FactValue* Reads;
            internal IntPtr ReadCount;
            internal FactValue* Writes;
            internal IntPtr WriteCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Sensing
        {
            internal AgentId Agent;
            internal ulong Actor;
            internal FactId Fact;
        }

        [UnmanagedFunctionPointer(C)]
        internal delegate double Ask(IntPtr user, Question* question);

        [UnmanagedFunctionPointer(C)]
        internal delegate void Sense(IntPtr user, Sensing* sensing, Value* value);

        [StructLayout(LayoutKind.Sequential)]
        internal struct Game
        {
            internal IntPtr User;
            internal IntPtr Ask;
            internal IntPtr Sense;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options
        {
            internal uint Cookie;
            internal uint KeepEvents;
            internal uint Agents;
            internal uint PlanSteps;
            internal uint FailedActions;
            internal uint RememberedBytes;
            internal Game Game;
            internal ulong Reserved0, Reserved1, Reserved2, Reserved3, Reserved4, Reserved5, Reserved6, Reserved7;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Budget
        {
            internal ulong Work;
            internal uint Slots;
            internal uint Patience;
            internal ulong Reserved0, Reserved1;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Write
        {
            internal AgentId Agent;
            internal FactId Fact;
            internal Value Value;
            internal uint Unfiltered;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Read
        {
            internal AgentId Agent;
            internal FactId Fact;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct File
        {
            internal IntPtr Path;
            internal IntPtr Bytes;
            internal IntPtr Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Losses
        {
            internal IntPtr Dropped;
            internal AgentId* Interrupted;
            internal IntPtr InterruptedCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Report
        {
            internal AgentId Agent;
            internal Ticket Ticket;
            internal Status Status;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Frame
        {
            internal ulong Now;
            internal Write* Writes;
            internal IntPtr WriteCount;
            internal Report* Reports;
            internal IntPtr ReportCount;
            internal AgentEvent* Events;
            internal IntPtr EventCapacity;
            internal ulong Reserved0, Reserved1, Reserved2, Reserved3;
        }
    }
}
