// That each call reaches the library with its arguments, and brings back its answer.
using System;
using System.IO;
using System.Linq;
using System.Text;
using Tusk;

static partial class Tests
{
    const string Profiles = "profiles.keys.allow = ['door']\nprofiles.cart.cost.mud = 3";
    static readonly Point West = new(2, 5), East = new(18, 5);
    static readonly Body Disc = Body.Disc(0.5);
    static readonly Feature Barrier = Feature.Box(new Point(8, 0), new Point(12, 10), "door", "mud");

    static Pathfinder Yard(string toml = Profiles) => new(new Point(0, 0), new Point(20, 10), toml);

    static Point[] Square(double least, double most) =>
        new Point[] { new(least, least), new(most, least), new(most, most), new(least, most) };

    static void Step(Pathfinder paths)
    {
        paths.Wait();
        paths.Tick(0.1);
    }

    static CrowdEvent NextEvent(Pathfinder paths)
    {
        for (int tick = 0; tick < 1000; tick++)
        {
            Step(paths);
            if (paths.Events.Length > 0) return paths.Events.ToArray()[0];
        }
        throw new Exception("nothing happened");
    }

    public static void EveryKindOfGoal()
    {
        using Pathfinder paths = Yard();
        ulong rock = paths.Add(Feature.Circle(new Point(10, 8), 1));
        True(paths.FindNow(Disc, West, East).Points.SequenceEqual(new[] { West, East }));
        Near(paths.FindNow(Disc, West, Order.Near(East, 6)).Length, 10);
        Near(paths.FindNow(default, new Point(10, 1), Order.ToObstacle(rock, 2)).Length, 4, 0.05);
        Equal(paths.FindNow(Disc, West, Order.ToAnyOf(new[] { East, new Point(4, 5) })).GoalIndex, 1);
        Near(paths.FindNow(Disc, new Point(5, 5), Order.AwayFrom(West, 5)).Length, 2);
        True(paths.FindNow(Disc, West, Order.Wander(East, 1, 1)).Length != paths.FindNow(Disc, West, Order.Wander(East, 1, 2)).Length);
        Point grazing = new(10, 6.52), left = new(2, 8), right = new(18, 8);
        Equal(paths.FindNow(Disc, grazing, West).Status, Status.Found);
        Equal(paths.FindNow(Disc, grazing, West, new RequestOptions { Snap = -1 }).Status, Status.StartBlocked);
        True(paths.FindNow(Disc, left, right, new RequestOptions { Margin = 1 }).Length > paths.FindNow(Disc, left, right).Length + 0.1);
        True(paths.FindNow(Disc, left, new Order { To = right, Range = 20, ClearLine = true }).Length > 0);
    }

    public static void AnswersComeFromTicks()
    {
        using Pathfinder paths = Yard();
        paths.Add(Barrier);
        paths.Prewarm(Disc, paths.Bounds);
        Route shut = null, cancelled = null, odd = null, forgotten = null;
        ulong ticket = paths.RequestPath(Disc, West, East, route => shut = route);
        paths.Cancel(paths.RequestPath(Disc, West, East, route => cancelled = route));
        paths.RequestPath(Body.Disc(1, "ghöst"), West, East, route => odd = route);
        paths.RequestPath(Disc, West, East, route => forgotten = route, new RequestOptions { Asker = 7 });
        paths.ForgetAsker(7);
        Step(paths);
        Equal((shut.Ticket, shut.Status, cancelled.Status, forgotten.Status), (ticket, Status.Unreachable, Status.Cancelled, Status.Cancelled));
        Near(shut.Closest.Value.X, 7.5);
        True(odd.Reason.Contains("ghöst"));
        True(paths.Metrics().Contains("{status=\"invalid\"} 1\n"));
    }

    public static void EditsAndProfiles()
    {
        using Pathfinder paths = Yard();
        ulong id = paths.Add(Barrier);
        Route Across(params string[] profiles) => paths.FindNow(Body.Disc(0, profiles), West, East);
        Equal((Across().Status, Across("keys").Status), (Status.Unreachable, Status.Found));
        paths.SetTags(id);
        Equal(Across("keys").Status, Status.Unreachable);
        paths.SetEnabled(id, false);
        Route open = Across();
        True(paths.IsClear(default, open));
        paths.SetEnabled(id, true);
        True(!paths.IsClear(default, open));

        Feature door = Feature.Link(new Point(4, 5), new Point(16, 5));
        (door.Cost, door.OneWay) = (1, true);
        ulong link = paths.Add(door);
        Route linked = Across();
        Equal((linked.Cost, linked.StartsLink(0), linked.StartsLink(1), paths.IsClear(default, linked)), (5, false, true, true));
        Equal(paths.FindNow(default, East, West).Status, Status.Unreachable);
        paths.Remove(link);
        paths.Move(id, new Point(0, 6));
        Equal(Across().Length, 16);
        paths.Replace(id, Barrier.AsArea());
        Near(Across("cart").Cost, 24);
        paths.Reconfigure("profiles.cart.cost.mud = 2");
        Near(Across("cart").Cost, 20);
        Refused(() => paths.Reconfigure("service.lokstep = true"), "lockstep");
    }

    public static void HolesFloorsAndGrids()
    {
        using Pathfinder paths = Yard("profiles.wary.cost.danger = 1");
        ulong ring = paths.Add(new Feature { Points = Square(1, 9), Holes = new[] { Square(3, 7) } });
        True(!paths.Fits(default, new Point(2, 2)) && paths.Fits(default, new Point(5, 5)));
        paths.Remove(ring);
        using Pathfinder floor = Pathfinder.OnFloor(new[] { new[] { Square(1, 9), Square(3, 7) }, new[] { Square(11, 12) } });
        True(floor.Fits(default, new Point(11.5, 11.5)) && !floor.Fits(default, new Point(5, 5)));

        ulong grid = paths.AddCostGrid(paths.Bounds, 2, new float[] { 1, 1 }, "danger");
        paths.SetCosts(grid, 1, 0, 1, new[] { 2.5f });
        Near(paths.FindNow(Body.Disc(0, "wary"), West, East).Cost, 8 + 8 * 2.5, 0.1);
        Refused(() => paths.AddGrid("walls", paths.Bounds, 2, new uint[3]), "rows of 2");
        paths.AddGrid("walls", paths.Bounds, 2, new uint[] { 1, 0 });
        True(!paths.Fits(default, West) && paths.Fits(default, East));
        paths.SetCell("walls", 0, 0, 0);
        True(paths.Fits(default, West));
    }

    public static void EditMakesOneVersionAndPassesOnWhatIsThrown()
    {
        using Pathfinder paths = Yard();
        ulong id = paths.Add(Barrier), before = paths.WorldVersion;
        paths.Edit(() =>
        {
            paths.Move(id, new Point(1, 0));
            paths.Edit(() => paths.Move(id, new Point(1, 0)));
            Refused(() => paths.Tick(0), "inside");
        });
        Equal(paths.WorldVersion, before + 1);
        Throws<FormatException>(() => paths.Edit(() => { paths.Remove(id); throw new FormatException(); }));
        Equal(paths.FindNow(Disc, West, East).Status, Status.Found);
    }

    public static void SmallQueries()
    {
        using Pathfinder paths = Yard();
        ulong id = paths.Add(Barrier);
        SweepHit hit = paths.Cast(Disc, West, East).Value;
        Equal(hit.Obstacle, id);
        Near(hit.Normal.X, -1);
        Near(hit.At.X, 7.5);
        Equal(paths.Cast(Disc, West, new Point(3, 5)), null);
        Near(paths.Slide(Disc, West, new Point(10, 8)).Y, 8);
        Near(paths.NearestFit(Disc, new Point(8.5, 5), 2).Value.X, 7.5);
        Equal(paths.NearestFit(Disc, new Point(10, 5), 1), null);
        True(!paths.Fits(Body.Convex(new Point[] { new(0, 0), new(7, 0), new(0, 1) }), West));
        Near(paths.RegionWithin(default, new Point(4, 5), 2).Single().Max(point => point.X), 6, 0.1);
    }

    public static void Agents()
    {
        using Pathfinder paths = Yard();
        paths.Add(Barrier);
        ulong link = paths.Add(Feature.Link(new Point(4, 5), new Point(16, 5)));
        var spec = new AgentSpec { Speed = 5, Acceleration = 50, TurnRate = 40, Margin = 0.1, Priority = 1, Mass = 3, Team = 2, WaitsAtLinks = true };
        ulong agent = paths.AddAgent(Disc, West, spec, heading: new Point(0, 1));
        Equal((paths.SpecOf(agent), paths.StatusOf(agent).Heading), (spec, new Point(0, 1)));
        spec.HoldsPosition = true;
        paths.SetSpec(agent, spec);
        var ids = new ulong[1];
        Equal((paths.AgentsNear(new Point(2, 5.9), 0.5, ids), ids[0]), (1, agent));  // It has kept its body.
        paths.Give(agent, Order.ToAnyOf(new[] { East }, 1));
        Equal((paths.OrderOf(agent).Value.Points.Length, paths.OrderOf(agent).Value.Range), (1, 1));
        CrowdEvent reached = NextEvent(paths);
        Equal((reached.Agent, reached.Kind, reached.Link, reached.To.X), (agent, EventKind.ReachedLink, link, 16));
        True(paths.PathOf(agent, default) > 1);
        paths.CrossLink(agent);
        Equal((NextEvent(paths).Kind, paths.OrderOf(agent)), (EventKind.Arrived, null));

        paths.SetPosition(agent, new Point(1, 1));
        paths.SetSpec(agent, new AgentSpec { MovedByGame = true }, Body.Disc(0.1));
        paths.SetSpeed(agent, 0);
        paths.ReportPosition(agent, new Point(1.1, 1));
        paths.MoveTo(agent, West);
        paths.Stop(agent);
        Step(paths);
        Equal((paths.PositionOf(agent), paths.StatusOf(agent).State, paths.SpecOf(agent).Speed), (new Point(1.1, 1), AgentState.Idle, 0));
        Equal(paths.AgentsNear(new Point(1.1, 1.9), 0.5, ids), 0);
        paths.RemoveAgent(agent);
        Refused(() => paths.PositionOf(agent), "agent");
    }

    public static void Layers()
    {
        using Pathfinder paths = Yard();
        Point[] Strip(double left, double right) => new Point[] { new(left, 3), new(right, 3), new(right, 7), new(left, 7) };
        ulong ramp = paths.Add(Feature.Layer(Strip(4, 10), 0, slope: new Point(0.5, 0)));
        ulong bridge = paths.Add(Feature.Layer(Strip(10, 19), 3));
        Point3 above = new(East, 3), below = East;
        Route up = paths.FindNow(Disc, West, above);
        Near(up.Length, 10 + Math.Sqrt(45), 0.3);
        Near(up.Heights.ToArray().Last(), 3, 0.2);
        True(paths.IsClear(Disc, up));
        Equal(paths.FindNow(Body.Disc(0, new Walker { Slope = 10, Step = 0.1 }), West, above).Status, Status.Unreachable);
        Order either = Order.ToAnyOf(new[] { new Point(13, 5), East });
        either.Heights = new double[] { 0, 3 };
        Equal(paths.FindNow(Disc, new Point3(12, 5, 3), either).GoalIndex, 1);
        either.Heights = new double[1];
        Refused(() => paths.FindNow(Disc, West, either), "1 heights");
        True(paths.Fits(Disc, below) && !paths.Fits(Body.Disc(0, new Walker { Height = 4 }), below));
        Near(paths.FloorAt(Disc, new Point3(15, 5, 9)).Value.Z, 3, 0.2);
        Near(paths.Slide(Disc, West, new Point(12, 5)).Z, 3, 0.2);

        Feature high = Feature.Box(new Point(14, 0), new Point(15, 10));
        high.Heights = (3, 4);
        ulong crate = paths.Add(high);
        Equal((paths.Cast(Disc, above, new Point(12, 5))?.Obstacle, paths.Cast(Disc, below, new Point(12, 5))), (crate, null));
        paths.Remove(crate);

        ulong agent = paths.AddAgent(Disc, above, 5);
        Equal((paths.AgentsNear(above, 1, default), paths.AgentsNear(below, 1, default), paths.AgentsNear(East, 1, default)), (1, 0, 1));
        paths.SetPosition(agent, below);
        paths.MoveTo(agent, above);
        Near(NextEvent(paths).At.Z, 3, 0.2);
        Near(paths.StatusOf(agent).At.Z, 3, 0.2);

        paths.Remove(ramp);
        paths.Raise(bridge, 2);
        paths.Add(Feature.Link(new Point(11, 5), new Point3(12, 5, 5)));
        Equal(paths.FindNow(Disc, West, new Point3(East, 5)).Status, Status.Found);
    }

    public static void Levels()
    {
        using Pathfinder paths = Pathfinder.WithNoGround(new Point(0, 0), new Point(20, 10));
        Equal(paths.FloorAt(Disc, West), null);
        paths.AddMesh(new Point3[] { new(0, 0, 0), new(20, 0, 5), new(20, 10, 5), new(0, 10, 0) }, new[] { 0, 1, 2, 0, 2, 3 });
        using Pathfinder loaded = Pathfinder.Load(paths.Save(), out _);
        Near(loaded.FindNow(Disc, new Point3(West, 0.5), new Point3(East, 4.5)).Length, Math.Sqrt(16 * 16 + 4 * 4), 0.2);
        Refused(() => paths.AddMesh(new Point3[3], new[] { 0, 1, -1 }), "");

        byte[] obj = Encoding.UTF8.GetBytes("v 0 0 1\nv 9 0 1\nv 9 9 1\nv 0 9 1\nf 1 2 3 4\n");
        using Pathfinder level = Pathfinder.FromMap("floor.obj", obj, options: new MapOptions { ZUp = true });
        Near(level.FloorAt(Disc, new Point3(5, 5, 2)).Value.Z, 1, 0.2);
    }

    public static void ALoadedGameGoesOnAsTheSavedOneDoes()
    {
        using Pathfinder paths = Yard("service.lockstep = true");
        ulong[] agents = Troop(paths);
        paths.GiveGroup(agents, East);
        for (int tick = 0; tick < 10; tick++) paths.Tick(0.1);
        ulong ticket = paths.RequestPath(Disc, West, East, null);
        byte[] save = paths.Save(new byte[] { 0, 7 });
        using Pathfinder loaded = Pathfinder.Load(save, out byte[] extra);
        True(extra.SequenceEqual(new byte[] { 0, 7 }) && loaded.Agents().SequenceEqual(agents));
        var answer = new Route();
        loaded.Listen(ticket, null, answer);
        for (int tick = 0; tick < 60; tick++)
        {
            paths.Tick(0.1);
            loaded.Tick(0.1);
        }
        True(loaded.Save().SequenceEqual(paths.Save()) && agents.All(agent => loaded.PositionOf(agent).X > 10));
        Equal(answer.Length, 16);
        Refused(() => Pathfinder.Load(save.AsSpan(0, 100), out _), "cut short");
    }

    static ulong[] Troop(Pathfinder paths)
    {
        paths.SetCrowdOptions(avoidance: true);
        return Enumerable.Range(0, 30).Select(i => paths.AddAgent(Body.Disc(0.3), new Point(1 + i % 3, 0.5 + i / 3), 5)).ToArray();
    }

    public static void Maps()
    {
        string file = Path.Combine(sources, "examples", "town.geojson");  // Tusk has no Path to clash with this one.
        using Pathfinder town = Pathfinder.FromMap(file);
        Equal(town.FindNow(Disc, new Point(4, 30), new Point(110, 52)).Status, Status.Found);
        Refused(() => Pathfinder.FromMap(file, Array.Empty<byte>()), "town.geojson");
        Refused(() => Pathfinder.FromMap("été.tmx"), "été.tmx");

        byte[] json = Encoding.UTF8.GetBytes(@"{'type': 'FeatureCollection', 'features': [{'type': 'Feature', 'id': 'well',
            'properties': {'a': 1}, 'geometry': {'type': 'Polygon', 'coordinates': [[[1, 50], [1.001, 50], [1, 50.001], [1, 50]]]}}]}".Replace('\'', '"'));
        using Pathfinder village = Pathfinder.FromMap("village", json, options: new MapOptions { Coords = Coords.Degrees, Where = new[] { "a=1" } });
        Near(village.ToMetres(new Point(1, 50.001)).Y - village.ToMetres(new Point(1, 50)).Y, 111.2, 0.1);
        Near(village.ToDegrees(village.ToMetres(new Point(1, 50))).Y, 50, 1e-9);
        Equal((village.FindFeatures("well").Length, village.FindFeatures("inn").Length), (1, 0));
    }
}
