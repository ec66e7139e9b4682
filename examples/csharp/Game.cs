// A guard with a key and a thief without one make for the far side of a wall. Start, Update and
// OnDestroy are what a Unity script would have, and Main stands in for the engine.
using System;
using System.Threading;
using Tusk;

sealed class Game
{
    static readonly Point Treasure = new Point(18, 5);

    Pathfinder paths;
    ulong door, guard, thief;
    bool thiefWasShutOut;
    int arrivals;
    Route scouted;

    void Start()
    {
        paths = new Pathfinder(new Point(0, 0), new Point(20, 10), "profiles.keys.allow = ['door']");
        paths.AddBox(new Point(9, 0), new Point(10, 7));
        door = paths.AddBox(new Point(9, 7), new Point(10, 10), "door");

        Body withKeys = Body.Disc(0.4, "keys");
        guard = paths.AddAgent(withKeys, new Point(2, 8), speed: 12);
        thief = paths.AddAgent(Body.Disc(0.3), new Point(2, 2), speed: 15);
        paths.MoveTo(guard, Treasure, range: 1);
        paths.MoveTo(thief, Treasure);
        paths.AgentEvent += OnAgentEvent;

        // A path can also be asked for with no agent to walk it.
        paths.RequestPath(withKeys, new Point(2, 5), Treasure, route => scouted = route);
    }

    // In Unity, pass Time.deltaTime, and then copy each PositionOf into its transform.
    void Update(double deltaTime) => paths.Tick(deltaTime);

    void OnDestroy() => paths.Dispose();

    void OnAgentEvent(ulong agent, EventKind kind)
    {
        Point at = paths.PositionOf(agent);
        Console.WriteLine($"{(agent == guard ? "guard" : "thief")}: {kind} at {at.X:F1}, {at.Y:F1}");
        if (kind == EventKind.Arrived) arrivals++;
        if (kind == EventKind.AsCloseAsItGets && agent == thief)
        {
            thiefWasShutOut = true;
            paths.SetEnabled(door, false);  // The lock is picked, and the thief goes on unbidden.
        }
    }

    static int Main()
    {
        var game = new Game();
        game.Start();
        for (int frame = 0; frame < 3000 && game.arrivals < 2; frame++)
        {
            game.Update(1.0 / 60);
            Thread.Sleep(5);
        }
        Route path = game.scouted;
        Console.WriteLine($"scout: {path.Status}, {path.Length:F2} long, in {path.Points.Length} points");
        bool played = game.arrivals == 2 && game.thiefWasShutOut && path.Status == Status.Found &&
                      path.Points[path.Points.Length - 1].Equals(Treasure);
        game.OnDestroy();
        return played ? 0 : 1;
    }
}
