// Ids are enums, which gives them a type, equality and a layout that C shares, at no cost.

namespace StableGoap
{
    /// <summary>An agent in a crowd. It survives a save, and is stale after a despawn.</summary>
    public enum AgentId : ulong
    {
        /// <summary>There is none.</summary>
        None = 0,
    }

    /// <summary>A squad in a crowd. It survives a save, and is stale once disbanded.</summary>
    public enum SquadId : ulong
    {
        /// <summary>There is none.</summary>
        None = 0,
    }

    /// <summary>A fact of any type. It stands for a name in one crowd, so it outlives a reload.</summary>
    public enum FactId : ulong
    {
        /// <summary>There is none.</summary>
        None = 0,
    }

    /// <summary>One of the values of one enum fact.</summary>
    public enum Choice : ulong
    {
        /// <summary>There is none.</summary>
        None = 0,
    }

    /// <summary>An action, one copy of a table action, or the kind that all its copies share.</summary>
    public enum ActionId : ulong
    {
        /// <summary>There is none.</summary>
        None = 0,
    }

    /// <summary>A goal of one archetype.</summary>
    public enum GoalId : ulong
    {
        /// <summary>There is none.</summary>
        None = 0,
    }

    /// <summary>One run of an action, so that a report that comes too late is not taken for a later run.</summary>
    public enum Ticket : ulong
    {
    }

    /// <summary>A fact that holds a <typeparamref name="T"/>, from <see cref="Archetype.Fact{T}"/>.</summary>
    public readonly struct Fact<T>
    {
        internal Fact(FactId id) => Id = id;

        /// <summary>The fact without its type.</summary>
        public FactId Id { get; }
    }
}
