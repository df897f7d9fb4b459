using System;
using System.Runtime.InteropServices;

namespace StableGoap
{
    /// <summary>goap.h, by the same names. Sizes are <see cref="IntPtr"/>.</summary>
    internal static unsafe class Native
    {
#if GOAP_STATIC || (UNITY_IOS && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "goap_ffi";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;
        internal const uint AbiVersion = 1;

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint goap_abi_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr goap_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Options goap_default_options();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Budget goap_default_budget(ulong work);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_crowd_new(Options* options, out CrowdHandle crowd);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_crowd_free(IntPtr crowd);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_budget(CrowdHandle crowd, Budget* budget);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_work_spent(CrowdHandle crowd, out ulong work);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_load(
            CrowdHandle crowd, byte[] path, File* files, IntPtr fileCount, out ulong archetype);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_reload(
            CrowdHandle crowd, ulong archetype, byte[] path, File* files, IntPtr fileCount, out Losses losses);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_validate(
            byte[] path, File* files, IntPtr fileCount, byte* findings, IntPtr capacity, out IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_fact(
            CrowdHandle crowd, ulong archetype, byte[] name, ValueKind type, out FactId fact);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_choice(CrowdHandle crowd, FactId fact, byte[] name, out Choice choice);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_action(
            CrowdHandle crowd, ulong archetype, byte[] name, out ActionId action);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_goal(CrowdHandle crowd, ulong archetype, byte[] name, out GoalId goal);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_parameter(
            CrowdHandle crowd, ActionId action, byte[] name, out Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_name(CrowdHandle crowd, ulong id, out IntPtr name);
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
        internal static extern ErrorCode goap_plan(
            CrowdHandle crowd, AgentId agent, ActionId* actions, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_disable(CrowdHandle crowd, AgentId agent, ulong what);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_disable_until(CrowdHandle crowd, AgentId agent, ulong what, ulong time);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_enable(CrowdHandle crowd, AgentId agent, ulong what);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set(CrowdHandle crowd, AgentId agent, FactId fact, Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_unfiltered(
            CrowdHandle crowd, AgentId agent, FactId fact, Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_get(CrowdHandle crowd, AgentId agent, FactId fact, out Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_get_many(CrowdHandle crowd, Read* reads, Value* values, IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_aim(CrowdHandle crowd, AgentId agent, FactId fact, out Value value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_report(CrowdHandle crowd, AgentId agent, Ticket ticket, Status status);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_frame(CrowdHandle crowd, Frame* frame, out IntPtr eventCount);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_drain_events(
            CrowdHandle crowd, AgentEvent* events, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_add_squad(CrowdHandle crowd, out SquadId squad);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_set_squad(CrowdHandle crowd, AgentId agent, SquadId squad);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_members(
            CrowdHandle crowd, SquadId squad, AgentId* members, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_disband(CrowdHandle crowd, SquadId squad);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_save(CrowdHandle crowd, byte* bytes, IntPtr capacity, out IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_restore(CrowdHandle crowd, byte* bytes, IntPtr size, out Losses losses);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_trace_create(CrowdHandle crowd, byte[] path, Verbosity verbosity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_trace_finish(CrowdHandle crowd);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_record(CrowdHandle crowd, AgentId agent, byte[]? name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_record_ring(
            CrowdHandle crowd, AgentId agent, byte[]? name, Verbosity verbosity, IntPtr bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern ErrorCode goap_note(CrowdHandle crowd, AgentId agent, byte[] note);

        [UnmanagedFunctionPointer(C)]
        internal delegate double Ask(IntPtr user, Question* question);
        [UnmanagedFunctionPointer(C)]
        internal delegate void Sense(IntPtr user, Sensing* sensing, Value* value);

        internal enum ValueKind : uint { None, Bool, Int, Scalar, Enum, Object, Null, Text }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Value
        {
            internal ValueKind Type;
            internal long Bits;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct FactValue
        {
            internal FactId Fact;
            internal Value Value;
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
            internal fixed ulong Reserved[4];
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Options
        {
            internal uint Cookie, KeepEvents, Agents, PlanSteps, FailedActions, RememberedBytes;
            internal IntPtr User, Ask, Sense;
            internal fixed ulong Reserved[8];
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Budget
        {
            internal ulong Work;
            internal uint Slots, Patience;
            internal fixed ulong Reserved[2];
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct File
        {
            internal IntPtr Path, Bytes, Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Losses
        {
            internal IntPtr Dropped;
            internal AgentId* Interrupted;
            internal IntPtr InterruptedCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Question
        {
            internal AgentId Agent;
            internal ulong Actor;
            internal ActionId Action, Kind;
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
    }
}
