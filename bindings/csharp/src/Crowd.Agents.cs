using System;
using static StableGoap.Interop;

namespace StableGoap
{
    public sealed unsafe partial class Crowd
    {
        private Mind[] minds = Array.Empty<Mind>();
        private ActionId[] plan = Array.Empty<ActionId>();

        /// <summary>
        /// Adds an agent. The actor is any number of the game's: it comes back in events, and is saved.
        /// </summary>
        public AgentId Spawn(Archetype archetype, ulong actor = 0)
        {
            if (archetype == null) throw new ArgumentNullException(nameof(archetype));
            Check(Native.goap_spawn(Handle, archetype.Id, actor, out var agent));
            return agent;
        }

        /// <summary>Stops an agent and removes it. There is an event for the action that it was running.</summary>
        public void Despawn(AgentId agent) => Check(Native.goap_despawn(Handle, agent));

        /// <summary>Ends an agent's running action and drops its goal. It decides afresh on the next tick.</summary>
        public void Stop(AgentId agent) => Check(Native.goap_stop(Handle, agent));

        /// <summary>
        /// Makes an agent decide on the next tick, for when something has changed that is not a fact.
        /// </summary>
        public void RequestReplan(AgentId agent) => Check(Native.goap_request_replan(Handle, agent));

        /// <summary>Says how a run of an action went. It is ignored if that run has ended meanwhile.</summary>
        public void Report(AgentId agent, Ticket ticket, Status status) =>
            Check(Native.goap_report(Handle, agent, ticket, status));

        /// <summary>What one agent is doing.</summary>
        public Mind Agent(AgentId agent)
        {
            Check(Native.goap_agent(Handle, agent, out var mind));
            return mind;
        }

        /// <summary>What every agent is doing, in id order. It lasts until the next such call.</summary>
        public ReadOnlySpan<Mind> Agents()
        {
            ErrorCode code;
            IntPtr count;
            do
            {
                fixed (Mind* room = minds) code = Native.goap_agents(Handle, room, (IntPtr)minds.Length, out count);
            } while (Regrown(code, ref minds, count));
            return new ReadOnlySpan<Mind>(minds, 0, (int)count);
        }

        /// <summary>
        /// What remains of an agent's plan, the running action first. It lasts until the next such call.
        /// </summary>
        public ReadOnlySpan<ActionId> Plan(AgentId agent)
        {
            ErrorCode code;
            IntPtr count;
            do
            {
                fixed (ActionId* room = plan)
                {
                    code = Native.goap_plan(Handle, agent, room, (IntPtr)plan.Length, out count);
                }
            } while (Regrown(code, ref plan, count));
            return new ReadOnlySpan<ActionId>(plan, 0, (int)count);
        }

        /// <summary>
        /// Turns an action off for one agent, for good or until a time. A kind stands for all its copies.
        /// </summary>
        public void Disable(AgentId agent, ActionId action, TimeSpan? until = null) =>
            TurnOff(agent, (ulong)action, until);

        /// <summary>Turns a goal off for one agent, for good or until a time.</summary>
        public void Disable(AgentId agent, GoalId goal, TimeSpan? until = null) => TurnOff(agent, (ulong)goal, until);

        /// <summary>Turns an action on again.</summary>
        public void Enable(AgentId agent, ActionId action) => Check(Native.goap_enable(Handle, agent, (ulong)action));

        /// <summary>Turns a goal on again.</summary>
        public void Enable(AgentId agent, GoalId goal) => Check(Native.goap_enable(Handle, agent, (ulong)goal));

        /// <summary>Makes a squad without members. Members share their squad facts and resources by name.</summary>
        public SquadId AddSquad()
        {
            Check(Native.goap_add_squad(Handle, out var squad));
            return squad;
        }

        /// <summary>Moves an agent into a squad, or with <see cref="SquadId.None"/> out of any.</summary>
        public void SetSquad(AgentId agent, SquadId squad) => Check(Native.goap_set_squad(Handle, agent, squad));

        /// <summary>A squad's members, in id order, in a new array.</summary>
        public AgentId[] Members(SquadId squad) => All((AgentId* room, IntPtr capacity, out IntPtr count) =>
            Native.goap_members(Handle, squad, room, capacity, out count));

        /// <summary>Removes a squad. Its members go on alone.</summary>
        public void Disband(SquadId squad) => Check(Native.goap_disband(Handle, squad));

        private void TurnOff(AgentId agent, ulong what, TimeSpan? until) => Check(until.HasValue
            ? Native.goap_disable_until(Handle, agent, what, Micros(until.Value, nameof(until)))
            : Native.goap_disable(Handle, agent, what));
    }
}
