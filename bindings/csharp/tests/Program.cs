using System;
using System.Collections.Generic;
using System.Reflection;

namespace StableGoap.Tests
{
    /// <summary>
    /// Runs in fixtures/. It uses no test framework, so that it needs no package and runs on Mono too.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            switch (string.Join(" ", arguments))
            {
                case "patrol-chase":
                    PatrolChase.Play();
                    return 0;
                case "tests":
                    return RunTests();
                default:
                    Console.Error.WriteLine("usage: tests | patrol-chase");
                    return 2;
            }
        }

        /// <summary>Every public method of <see cref="CrowdTests"/> is a test.</summary>
        private static int RunTests()
        {
            var tests = typeof(CrowdTests).GetMethods(BindingFlags.Public | BindingFlags.Static);
            var failures = 0;
            foreach (var test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"{test.Name} FAILED: {failure.InnerException}");
                    failures++;
                }
            }
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }
    }

    internal static class Assert
    {
        internal static void Equal<T>(T wanted, T got)
        {
            if (!EqualityComparer<T>.Default.Equals(wanted, got)) throw new Exception($"wanted {wanted}, got {got}");
        }

        internal static T Only<T>(IReadOnlyList<T> items)
        {
            Equal(1, items.Count);
            return items[0];
        }

        internal static void Contains(string words, string text)
        {
            if (!text.Contains(words)) throw new Exception($"\"{words}\" is not in \"{text}\"");
        }

        internal static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new Exception($"no {typeof(T).Name} was thrown");
        }

        internal static void Refused(ErrorCode code, string words, Action action)
        {
            var exception = Throws<GoapException>(action);
            Equal(code, exception.Code);
            Contains(words, exception.Message);
        }
    }
}
