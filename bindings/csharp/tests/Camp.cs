using System;
using System.Collections.Generic;

namespace StableGoap.Tests
{
    /// <summary>A crowd whose soldiers have facts of every type, a table, a hook and a sensor.</summary>
    internal sealed class Camp : Game, IDisposable
    {
        internal const string Path = "soldier.goap.json";
        internal static readonly string Text = @"{
          'facts': {
            'alert': { 'type': 'bool', 'squad': true },
            'ammo': { 'type': 'int', 'min': 0, 'max': 9, 'sensor': { 'every': 1 } },
            'fear': { 'type': 'scalar', 'filter': { 'alpha': 0.5 } },
            'at': { 'type': 'enum', 'values': ['camp', 'wall', 'tür'] },
            'target': { 'type': 'object' },
            'hit': { 'type': 'bool', 'sensed': true }
          },
          'tables': { 'posts': [{ 'post': 'wall', 'metres': 5 }, { 'post': 'tür', 'metres': 3.5 }] },
          'actions': {
            'go': { 'for': 'posts', 'as': 'go_to_{post}', 'effects': { 'at': '{post}' }, 'hook': {} },
            'fire': { 'requires': { 'at': { '!=': 'camp' } }, 'effects': { 'hit': true },
                      'hook': { 'reads': ['ammo'], 'writes': ['target'] } }
          },
          'goals': { 'defend': { 'when': { 'alert': true }, 'wants': { 'hit': true } } }
        }".Replace('\'', '"');

        internal readonly Crowd Crowd = new Crowd();
        internal readonly Archetype Soldier;
        internal readonly AgentId Agent;
        internal readonly Fact<bool> Alert;
        internal readonly Fact<long> Ammo;
        internal readonly Fact<double> Fear;
        internal readonly Fact<ulong?> Target;
        internal readonly ActionId Go;
        internal Action OnAsk, OnSense;
        internal int Asked;

        internal Camp()
        {
            Soldier = Crowd.LoadText(Path, Text);
            Alert = Soldier.Fact<bool>("alert");
            Ammo = Soldier.Fact<long>("ammo");
            Fear = Soldier.Fact<double>("fear");
            Target = Soldier.Fact<ulong?>("target");
            Go = Soldier.Action("go");
            Crowd.Game = this;
            Agent = Recruit(70);
        }

        public void Dispose() => Crowd.Dispose();

        public override double Ask(Question question)
        {
            Asked++;
            OnAsk?.Invoke();
            if (question.Kind == Go) return Crowd.Parameter<double>(question.Action, "metres");
            question.Set(Target, question.Actor + (ulong)question.Get(Ammo));
            return 0;
        }

        public override void Sense(Sensing sensing)
        {
            if (sensing.Is(Ammo)) sensing.Answer(4L);
            OnSense?.Invoke();
        }

        internal AgentId Recruit(ulong actor)
        {
            var agent = Crowd.Spawn(Soldier, actor);
            Crowd.Set(agent, Alert, true);
            return agent;
        }

        /// <summary>Ticks, and gives the actions that started and ended.</summary>
        internal string Tick(int second, Batch batch = null)
        {
            var lines = new List<string>();
            foreach (var happened in Crowd.Tick(TimeSpan.FromSeconds(second), batch))
            {
                if (happened.Type == AgentEventType.ActionStarted) lines.Add(Crowd.Name(happened.Action));
                if (happened.Type == AgentEventType.ActionEnded) lines.Add(happened.Outcome.ToString());
                if (happened.Type == AgentEventType.NoPlan) lines.Add(happened.Reason.ToString());
            }
            return string.Join(" ", lines);
        }

        internal void Succeed() => Crowd.Report(Agent, Crowd.Agent(Agent).Ticket, Status.Succeeded);
    }
}
