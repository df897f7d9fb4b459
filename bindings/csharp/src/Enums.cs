namespace StableGoap
{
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

    /// <summary>What happened, and which members of the <see cref="AgentEvent"/> say more. More may be added.</summary>
    public enum AgentEventType : uint
    {
        /// <summary>Action, Kind, Ticket and Outcome. Every start is followed by one end.</summary>
        ActionEnded = 0,
        /// <summary>From and Goal.</summary>
        GoalChanged = 1,
        /// <summary>No candidate has a plan: Reason.</summary>
        NoPlan = 2,
        /// <summary>Goal and Cost.</summary>
        PlanMade = 3,
        /// <summary>Action, Kind and Ticket.</summary>
        ActionStarted = 4,
        /// <summary>A hook gave a negative cost or NaN: Action, Kind and Cost.</summary>
        BadCost = 5,
        /// <summary>A sensor or a hook gave a value that its fact cannot hold: Fact and Error.</summary>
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
        /// <summary>No plan of at most max_plan_depth steps exists.</summary>
        Impossible = 1,
        /// <summary>A search ran out of max_expansions, or of its 1 GiB of memory, first.</summary>
        Budget = 2,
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

    /// <summary>Why a call was refused. More may be added.</summary>
    public enum ErrorCode : uint
    {
        /// <summary>It was not.</summary>
        None = 0,
        /// <summary>A pointer is null.</summary>
        NullPointer = 1,
        /// <summary>Text is not UTF-8.</summary>
        BadUtf8 = 2,
        /// <summary>An argument is out of its range, or the call makes no sense at this point.</summary>
        InvalidArgument = 3,
        /// <summary>A buffer is too small.</summary>
        BufferTooSmall = 4,
        /// <summary>The agent was despawned, the squad disbanded, or the name dropped by a reload.</summary>
        StaleId = 5,
        /// <summary>The id belongs to another crowd or archetype.</summary>
        ForeignHandle = 6,
        /// <summary>The archetype declares nothing of this name.</summary>
        UnknownName = 7,
        /// <summary>The value is of another type.</summary>
        WrongType = 8,
        /// <summary>The value is NaN or infinite.</summary>
        NotFinite = 9,
        /// <summary>The archetype has errors. The message is its findings.</summary>
        InvalidArchetype = 10,
        /// <summary>The bytes are no save, are damaged, or need an archetype that is not loaded.</summary>
        InvalidSave = 11,
        /// <summary>A file cannot be read or written.</summary>
        Io = 12,
        /// <summary>The crowd is in another call, such as the tick that a callback is part of.</summary>
        Busy = 13,
        /// <summary>A bug in the library. The crowd can only be disposed of.</summary>
        Panic = 14,
    }
}
