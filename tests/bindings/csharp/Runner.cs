// Runs every public method of Tests. A test framework would need a feed of packages.
using System;
using System.Reflection;

static partial class Tests
{
    static string sources;

    static int Main(string[] arguments)
    {
        sources = arguments[0];
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try { test.Invoke(null, null); }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.Name} failed: {failure.InnerException}");
                failed++;
            }
        }
        Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    static void Equal<T>(T value, T expected)
    {
        if (!Equals(value, expected)) throw new Exception($"{value} is not {expected}");
    }

    static void True(bool condition) => Equal(condition, true);

    static void Near(double value, double expected, double within = 0.01)
    {
        if (!(Math.Abs(value - expected) < within)) throw new Exception($"{value} is not near {expected}");
    }

    static T Throws<T>(Action call, string cause = "") where T : Exception
    {
        try { call(); }
        catch (T exception) when (exception.Message.Contains(cause)) { return exception; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static void Refused(Action call, string cause) => Equal(Throws<Tusk.TuskException>(call, cause).Kind, Tusk.ErrorKind.Refused);
}
