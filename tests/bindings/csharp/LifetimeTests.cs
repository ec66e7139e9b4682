// Listeners that misbehave, handles that outlive one another, and the collector.
using System;
using System.Linq;
using Tusk;

static partial class Tests
{
    public static void AListenerThatThrowsLosesNoOtherAnswer()
    {
        using Pathfinder paths = Yard();
        int heard = 0;
        for (int i = 0; i < 3; i++) paths.RequestPath(Disc, West, East, route => { if (heard++ == 0) throw new FormatException(); });
        Throws<FormatException>(() => Step(paths));
        Equal(heard, 3);

        paths.AgentEvent += (agent, kind) => throw new FormatException();
        paths.AgentEvent += (agent, kind) => heard++;
        paths.Add(Barrier);
        for (int i = 0; i < 2; i++) paths.AddAgent(Disc, new Point(8, 5), 1);  // Each is displaced.
        Equal(Throws<AggregateException>(() => Step(paths)).InnerExceptions.Count, 2);
        Equal(heard, 5);
        Step(paths);
    }

    public static void AListenerMaySaveOrDisposeButNotTick()
    {
        Pathfinder paths = Yard();
        int heard = 0;
        for (int i = 0; i < 3; i++)
        {
            paths.RequestPath(Disc, West, East, route =>
            {
                Equal(route.Points.ToArray()[1], East);
                Throws<InvalidOperationException>(() => paths.Tick(0));
                if (heard++ == 0) paths.Save();
                else paths.Dispose();
            });
        }
        Step(paths);
        Equal(heard, 3);
        Throws<ObjectDisposedException>(() => paths.Tick(0));
        Throws<ObjectDisposedException>(() => paths.Fits(Disc, West));
    }

    public static void ABodyOutlivesThePathfinderThatMadeIt()
    {
        Body body;
        using (Pathfinder first = Yard()) body = first.Disc(3);
        for (int i = 0; i < 100; i++) Yard().Disc(0.1);  // The collector frees these.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        using Pathfinder second = Yard();
        True(!second.Fits(body, new Point(2.9, 5)) && second.Fits(body, new Point(3.1, 5)));
    }

    public static void ASteadyTickAllocatesNothing()
    {
        using Pathfinder paths = Yard();
        ulong rock = paths.Add(Feature.Circle(new Point(10, 5), 1));
        ulong grid = paths.AddCostGrid(paths.Bounds, 1, new float[] { 1 }, "danger");
        ulong[] agents = Troop(paths);
        float[] costs = { 2 };
        Route asked = new(), found = new();
        int answers = 0, events = 0;
        Action<Route> listener = route => answers += route.Status == Status.Found ? 1 : 0;
        paths.AgentEvent += (agent, kind) => events++;

        long Play()
        {
            Span<ulong> near = stackalloc ulong[8];
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int tick = 0; tick < 400; tick++)
            {
                if (tick % 100 == 0) paths.GiveGroup(agents, new Point(tick % 200 == 0 ? 16 : 4, 5));
                paths.Move(rock, new Point(0, tick % 2 - 0.5));
                paths.SetCosts(grid, 0, 0, 1, costs);
                paths.RequestPath(Disc, West, East, listener, into: asked);
                paths.FindNow(Disc, West, East, into: found);
                paths.MoveTo(agents[0], paths.PositionOf(agents[1]), range: 1);
                Step(paths);
                paths.Cast(Disc, West, East);
                paths.AgentsNear(West, 3, near);
                foreach (ulong agent in agents) paths.StatusOf(agent);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        True(Play() > 0);  // The buffers grow, which shows that the meter works.
        (answers, events) = (0, 0);
        Equal(Play(), 0);
        True(answers == 400 && events >= 100);
    }

    public static void NoTypeHasTheNameOfOneInTheUsualNamespaces()
    {
        var usual = new[] { typeof(object), typeof(Uri), typeof(Enumerable), typeof(System.IO.DriveInfo) }
            .SelectMany(type => type.Assembly.GetExportedTypes()).Where(type => !type.IsNested)
            .Where(type => type.Namespace is "System" or "System.IO" or "System.Linq" or "System.Threading" or "System.Collections.Generic")
            .Select(type => type.Name).ToHashSet();
        True(usual.Contains("Path"));
        Equal(string.Join(" ", typeof(Pathfinder).Assembly.GetExportedTypes().Select(type => type.Name).Where(usual.Contains)), "");
    }
}
