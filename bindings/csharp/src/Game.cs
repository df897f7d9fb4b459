using System;

namespace StableGoap
{
    /// <summary>
    /// The game's hooks and sensors. They run inside <see cref="Crowd.Tick"/>, where the crowd gives names and
    /// parameters and refuses all else. What they throw comes out of that call, once the tick is whole.
    /// </summary>
    public abstract class Game
    {
        /// <summary>What <see cref="Ask"/> gives for an action that cannot be done.</summary>
        public const double Impossible = double.PositiveInfinity;

        /// <summary>
        /// Gives what an action with a hook costs on top of its own cost, or <see cref="Impossible"/>.
        /// </summary>
        public virtual double Ask(Question question) => 0;

        /// <summary>Reads a fact that has a sensor. Without an answer, the fact stays as it is.</summary>
        public virtual void Sense(Sensing sensing)
        {
        }
    }

    /// <summary>What planning asks about an action that has a hook.</summary>
    public readonly unsafe ref struct Question
    {
        private readonly Native.Question asked;

        internal Question(Native.Question* asked) => this.asked = *asked;

        /// <summary>The agent that asks.</summary>
        public AgentId Agent => asked.Agent;
        /// <summary>The number that it was spawned with.</summary>
        public ulong Actor => asked.Actor;
        /// <summary>The action in question.</summary>
        public ActionId Action => asked.Action;
        /// <summary>The action, or what all copies of a table action share.</summary>
        public ActionId Kind => asked.Kind;
        /// <summary>The goal that is being planned for.</summary>
        public GoalId Goal => asked.Goal;

        /// <summary>The value, in the searched state, of a fact in the hook's reads.</summary>
        public T Get<T>(Fact<T> fact) =>
            Codec<T>.Instance.Decode(*Find(asked.Reads, asked.ReadCount, fact.Id, "reads"));

        /// <summary>Says what the action will make of a fact in the hook's writes.</summary>
        public void Set<T>(Fact<T> fact, T value) =>
            *Find(asked.Writes, asked.WriteCount, fact.Id, "writes") = Codec<T>.Instance.Encode(value);

        private static Native.Value* Find(Native.FactValue* facts, IntPtr count, FactId fact, string list)
        {
            for (var i = 0; i < (int)count; i++)
            {
                if (facts[i].Fact == fact) return &facts[i].Value;
            }
            throw new GoapException(ErrorCode.UnknownName, $"the fact is not among this hook's {list}");
        }
    }

    /// <summary>What an agent asks of a fact's sensor.</summary>
    public readonly unsafe ref struct Sensing
    {
        private readonly Native.Sensing asked;
        private readonly Native.Value* answer;

        internal Sensing(Native.Sensing* asked, Native.Value* answer)
        {
            this.asked = *asked;
            this.answer = answer;
        }

        /// <summary>The agent that asks, or none for a shared sensor.</summary>
        public AgentId Agent => asked.Agent;
        /// <summary>The number that it was spawned with.</summary>
        public ulong Actor => asked.Actor;
        /// <summary>
        /// The fact. A shared sensor is asked once, for any one archetype's fact of its name and type.
        /// </summary>
        public FactId Fact => asked.Fact;

        /// <summary>Whether this is the fact that is asked for.</summary>
        public bool Is<T>(Fact<T> fact) => fact.Id == asked.Fact;

        /// <summary>Gives the reading.</summary>
        public void Answer<T>(T value) => *answer = Codec<T>.Instance.Encode(value);
    }
}
