using System;
using System.Globalization;
using System.IO;

namespace StableGoap.Tests
{
    /// <summary>Patrol/Chase, which prints what the guard does as a trace.</summary>
    internal static class PatrolChase
    {
        internal static void Play()
        {
            var rows = File.ReadAllLines("patrol-chase-recorded.csv");
            using (var crowd = new Crowd())
            {
                var archetype = crowd.Load("patrol-chase.goap.json");
                var distance = archetype.Fact<double>("distance");
                var guard = crowd.Spawn(archetype);
                var batch = new Batch();

                for (var tick = 0; tick + 1 < rows.Length; tick++)
                {
                    var now = TimeSpan.FromMilliseconds(100 * tick);
                    var metres = double.Parse(rows[tick + 1].Split(',')[1], CultureInfo.InvariantCulture);
                    batch.Set(guard, distance, metres);
                    // The executor: every action takes a second.
                    var mind = crowd.Agent(guard);
                    if (mind.Action != ActionId.None && now - mind.StartedAt >= TimeSpan.FromSeconds(1))
                    {
                        batch.Report(guard, mind.Ticket, Status.Succeeded);
                    }
                    foreach (var happened in crowd.Tick(now, batch))
                    {
                        var line = Describe(crowd, happened);
                        if (line != null)
                        {
                            Console.WriteLine($"{{'run':0,'agent':0,'tick':{tick},{line}}}".Replace('\'', '"'));
                        }
                    }
                }
            }
        }

        private static string Describe(Crowd crowd, AgentEvent happened)
        {
            switch (happened.Type)
            {
                case AgentEventType.ActionEnded:
                    return $"'event':'action_ended','action':'{crowd.Name(happened.Action)}',"
                        + $"'outcome':{Word(happened.Outcome)}";
                case AgentEventType.GoalChanged:
                    return $"'event':'goal_changed','from':{Quoted(crowd, happened.From)},"
                        + $"'to':{Quoted(crowd, happened.Goal)}";
                case AgentEventType.NoPlan:
                    return $"'event':'no_plan','reason':{Word(happened.Reason)}";
                case AgentEventType.ActionStarted:
                    return $"'event':'action_started','action':'{crowd.Name(happened.Action)}'";
                default:
                    return null;
            }
        }

        private static string Quoted(Crowd crowd, GoalId goal) =>
            goal == GoalId.None ? "null" : $"'{crowd.Name(goal)}'";

        private static string Word(Enum value) => $"'{value.ToString().ToLowerInvariant()}'";
    }
}
