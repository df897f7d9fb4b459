using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using static StableGoap.Tests.Assert;

namespace StableGoap.Tests
{
    internal static class CrowdTests
    {
        public static void FactsOfEveryTypeComeBackAsTheyAreStored() => InCamp((camp, crowd, agent) =>
        {
            var at = camp.Soldier.Fact<Choice>("at");
            crowd.Set(agent, camp.Ammo, 12);
            crowd.Set(agent, camp.Fear, 1);
            crowd.Set(agent, at, camp.Soldier.Choice(at, "tür"));
            Equal(true, crowd.Get(agent, camp.Alert));
            Equal(9, crowd.Get(agent, camp.Ammo));
            Equal(1, crowd.Get(agent, camp.Fear));
            Equal("tür", crowd.Name(crowd.Get(agent, at)));
            foreach (var target in new ulong?[] { 0, ulong.MaxValue, null })
            {
                crowd.Set(agent, camp.Target, target);
                Equal(target, crowd.Get(agent, camp.Target));
            }
            camp.Tick(0);
            crowd.Set(agent, camp.Fear, 0);
            Equal(1, crowd.Get(agent, camp.Fear));
            crowd.Tick(TimeSpan.FromMilliseconds(100));
            Equal(0.5, crowd.Get(agent, camp.Fear));
            crowd.SetUnfiltered(agent, camp.Fear, -8);
            var fears = new double[2];
            crowd.GetMany(new[] { camp.Recruit(0), agent }, camp.Fear, new Span<double>(fears));
            Equal("0 -8", string.Join(" ", fears));
        });

        public static void HooksAndSensorsShapeThePlan() => InCamp((camp, crowd, agent) =>
        {
            Equal("go_to_tür", camp.Tick(0));
            Equal(2, crowd.Plan(agent).Length);
            Equal("tür", crowd.Parameter<string>(crowd.Agent(agent).Action, "post"));
            Equal(false, crowd.TryGetAim(agent, camp.Target, out var target));
            camp.Succeed();
            Equal("Succeeded fire", camp.Tick(1));
            Equal(true, crowd.TryGetAim(agent, camp.Target, out target));
            Equal(74UL, target.Value);
        });

        public static void ActionsAndGoalsTurnOffAndOn() => InCamp((camp, crowd, agent) =>
        {
            crowd.Disable(agent, camp.Go, TimeSpan.FromSeconds(5));
            Equal("Impossible", camp.Tick(0));
            Equal("go_to_tür", camp.Tick(5));
            crowd.Disable(agent, camp.Soldier.Goal("defend"));
            Equal("Interrupted", camp.Tick(6));
            crowd.Enable(agent, camp.Soldier.Goal("defend"));
            Equal("go_to_tür", camp.Tick(7));
        });

        public static void EveryEventOfALargeBudgetedSquadArrives() => InCamp((camp, crowd, agent) =>
        {
            var squad = crowd.AddSquad();
            for (ulong actor = 0; actor < 300; actor++) crowd.SetSquad(camp.Recruit(actor), squad);
            Equal(300, crowd.Members(squad).Length);
            crowd.SetBudget(50);
            var first = camp.Tick(0);
            Equal(true, crowd.WorkSpent > 0 && crowd.WorkSpent <= 50);
            crowd.ClearBudget();
            Equal(301, (first + camp.Tick(1)).Split(new[] { "go_to_tür" }, StringSplitOptions.None).Length - 1);
            var last = crowd.Agents().ToArray()[300];
            Equal(299UL, last.Actor);
            Equal(squad, last.Squad);
            Equal(camp.Go, last.Kind);
            crowd.Disband(squad);
            Refused(ErrorCode.StaleId, "no longer", () => crowd.Members(squad));
        });

        public static void MistakesThrow() => InCamp((camp, crowd, agent) =>
        {
            Refused(ErrorCode.UnknownName, "\"amo\"", () => camp.Soldier.Fact<long>("amo"));
            Refused(ErrorCode.WrongType, "int", () => camp.Soldier.Fact<bool>("ammo"));
            Refused(ErrorCode.WrongType, "Single", () => camp.Soldier.Fact<float>("fear"));
            Refused(ErrorCode.WrongType, "Text",
                () => crowd.Parameter<long>(camp.Soldier.Action("go_to_wall"), "post"));
            Refused(ErrorCode.NotFinite, "NaN", () => crowd.Set(agent, camp.Fear, double.NaN));
            Refused(ErrorCode.ForeignHandle, "a fact", () => crowd.Get(agent, default(Fact<bool>)));
            Refused(ErrorCode.InvalidArchetype, "bad.json:1:11", () => crowd.LoadText("bad.json", "{ \"name\": 7 }"));
            Refused(ErrorCode.Io, "guard", () => crowd.Load("guard.goap.json", new Dictionary<string, string>()));
            Refused(ErrorCode.InvalidSave, "not a save", () => crowd.Restore(new byte[0]));
            Throws<ArgumentException>(() => camp.Soldier.Goal("defend\0"));
            Throws<ArgumentOutOfRangeException>(() => camp.Tick(-1));
            crowd.Despawn(agent);
            Refused(ErrorCode.StaleId, "no longer", () => crowd.Stop(agent));
            crowd.Dispose();
            Throws<ObjectDisposedException>(() => camp.Tick(0));
        });

        public static void ARefusedWriteCostsNeitherTheTickNorItsEvents() => InCamp((camp, crowd, agent) =>
        {
            var batch = new Batch();
            batch.Set(agent, camp.Fear, double.NaN);
            batch.SetUnfiltered(agent, camp.Fear, 3);
            Refused(ErrorCode.NotFinite, "writes[0]", () => camp.Tick(0, batch));
            Equal(3, crowd.Get(agent, camp.Fear));
            Equal("go_to_tür", camp.Tick(0, batch));
        });

        public static void WhatCallbacksThrowComesOutOfTheTick() => InCamp((camp, crowd, agent) =>
        {
            camp.OnSense = () => { throw new InvalidOperationException("blind"); };
            Equal("blind", Throws<InvalidOperationException>(() => camp.Tick(0)).Message);
            Equal(0, crowd.Get(agent, camp.Ammo));
            camp.OnAsk = () => camp.Tick(0);
            crowd.Stop(agent);
            var thrown = Throws<AggregateException>(() => camp.Tick(5)).InnerExceptions;
            Equal(ErrorCode.Busy, ((GoapException)thrown[thrown.Count - 1]).Code);
            camp.OnAsk = camp.OnSense = null;
            crowd.RequestReplan(agent);
            Equal("go_to_tür Interrupted Impossible go_to_tür", camp.Tick(6));
        });

        public static void DisposingInACallbackWaitsForTheTick() => InCamp((camp, crowd, agent) =>
        {
            crowd.Set(agent, camp.Alert, false);
            camp.OnSense = crowd.Dispose;
            Equal("", camp.Tick(0));
            Throws<ObjectDisposedException>(() => camp.Tick(1));
        });

        public static void AnotherCrowdGoesOnFromASave() => InCamp((camp, crowd, agent) =>
        {
            camp.Tick(0);
            using (var loaded = new Camp())
            {
                Equal(0, loaded.Crowd.Restore(crowd.Save()).Dropped.Count);
                loaded.Succeed();
                Equal("Succeeded fire", loaded.Tick(1));
            }
        });

        public static void AReloadNamesItsLosses() => InCamp((camp, crowd, agent) =>
        {
            camp.Tick(0);
            var files = new Dictionary<string, string> { [Camp.Path] = Camp.Text.Replace("tür", "gate") };
            var losses = camp.Soldier.Reload(Camp.Path, files);
            Contains("go_to_tür", Only(losses.Dropped));
            Equal(agent, Only(losses.Interrupted));
            Equal(Outcome.Interrupted, Only(crowd.DrainEvents().ToArray()).Outcome);
            Equal("go_to_gate", camp.Tick(1));
            Contains("unused-fact", string.Concat(Archetype.Validate(Camp.Path, files)));
            Equal(0, Archetype.Validate("guard.goap.json").Count);
        });

        public static void ATraceHoldsStreamsAndRings() => InCamp((camp, crowd, agent) =>
        {
            var trace = Traced(path =>
            {
                crowd.RecordRing(camp.Recruit(0), Verbosity.Full, 1 << 16, "extra");
                crowd.CreateTrace(path);
                crowd.Record(agent);
                crowd.Note(agent, "a horn sounds");
                camp.Tick(0);
                crowd.FinishTrace();
            });
            Contains("a horn sounds", trace);
            Contains("\"extra\"", trace);
        });

        /// <summary>Freeing a crowd finishes its trace, which is how this can see it happen.</summary>
        public static void ACrowdThatNobodyDisposesOfIsFreed() => Contains("\"end\"", Traced(path =>
        {
            // On a thread of its own, since Mono takes anything on a live stack for a reference.
            var thread = new Thread(() => new Camp().Crowd.CreateTrace(path));
            thread.Start();
            thread.Join();
            for (var round = 0; round < 3; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }));

        public static void ATickMakesNoGarbage() => InCamp((camp, crowd, agent) =>
        {
            for (ulong actor = 0; actor < 100; actor++) camp.Recruit(actor);
            var batch = new Batch();
            PlayFrames(camp, batch, 0);

            var asked = camp.Asked;
            var before = GC.GetAllocatedBytesForCurrentThread();
            var started = PlayFrames(camp, batch, 100);
            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);

            Equal(true, started > 10000 && camp.Asked - asked > 10000);
            GC.KeepAlive(new byte[100]);
            Equal(true, GC.GetAllocatedBytesForCurrentThread() > before);
        });

        /// <summary>Does for 100 frames all that a game does in one, and counts the actions that start.</summary>
        private static int PlayFrames(Camp camp, Batch batch, int first)
        {
            var started = 0;
            for (var frame = first; frame < first + 100; frame++)
            {
                foreach (var mind in camp.Crowd.Agents())
                {
                    batch.Set(mind.Agent, camp.Fear, frame + camp.Crowd.Get(mind.Agent, camp.Fear));
                    batch.Set(mind.Agent, camp.Target, null);
                }
                foreach (var happened in camp.Crowd.Tick(TimeSpan.FromSeconds(frame), batch))
                {
                    if (happened.Type != AgentEventType.ActionStarted) continue;
                    started++;
                    camp.Crowd.Name(happened.Action);
                    camp.Crowd.TryGetAim(happened.Agent, camp.Target, out ulong? target);
                    batch.Report(happened.Agent, happened.Ticket, Status.Succeeded);
                }
            }
            return started;
        }

        private static void InCamp(Action<Camp, Crowd, AgentId> test)
        {
            using (var camp = new Camp()) test(camp, camp.Crowd, camp.Agent);
        }

        private static string Traced(Action<string> play)
        {
            var path = Path.GetTempFileName();
            try
            {
                play(path);
                return File.ReadAllText(path);
            }
            finally
            {
                File.Delete(path);
            }
        }
    }
}
