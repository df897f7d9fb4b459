// These have the layout of their C namesakes, so the library writes straight into managed arrays.

using System;
using System.Runtime.InteropServices;

namespace StableGoap
{
    /// <summary>Something that an agent did. Members that its type does not name are zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct AgentEvent
    {
        /// <summary>What happened.</summary>
        public readonly AgentEventType Type;
        /// <summary>How the action ended.</summary>
        public readonly Outcome Outcome;
        /// <summary>Why there is no plan.</summary>
        public readonly Reason Reason;
        /// <summary>Why the value was refused.</summary>
        public readonly ErrorCode Error;
        /// <summary>The agent, which may have been despawned since. A shared sensor has none.</summary>
        public readonly AgentId Agent;
        /// <summary>The number that the agent was spawned with.</summary>
        public readonly ulong Actor;
        /// <summary>The action.</summary>
        public readonly ActionId Action;
        /// <summary>What to pick an executor by: the action, or what all copies of a table action share.</summary>
        public readonly ActionId Kind;
        /// <summary>The ticket with which to report on this run.</summary>
        public readonly Ticket Ticket;
        /// <summary>The goal that was active.</summary>
        public readonly GoalId From;
        /// <summary>The goal that is active now.</summary>
        public readonly GoalId Goal;
        /// <summary>The fact that was refused a value.</summary>
        public readonly FactId Fact;
        /// <summary>The plan's cost, or what the hook said.</summary>
        public readonly double Cost;
        private readonly ulong reserved0, reserved1;
    }

    /// <summary>What an agent is doing.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Mind
    {
        /// <summary>The agent.</summary>
        public readonly AgentId Agent;
        /// <summary>The number that the agent was spawned with.</summary>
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
        private readonly ulong startedAt, reserved0, reserved1, reserved2;

        /// <summary>The time of the tick on which the action started.</summary>
        public TimeSpan StartedAt => Interop.Time(startedAt);
    }
}
