namespace Tusk
{
    /// <summary>How an agent moves. Zero is each field's default.</summary>
    public struct AgentSpec
    {
        /// <summary>In the map's units a second. 0: one for a new agent, and otherwise as it was.</summary>
        public double Speed;
        /// <summary>0: no limit.</summary>
        public double Acceleration;
        /// <summary>In radians a second. 0: no limit.</summary>
        public double TurnRate;
        /// <summary>As in RequestOptions.</summary>
        public double Margin;
        /// <summary>As in RequestOptions.</summary>
        public int Priority;
        /// <summary>It is never pushed by a lighter agent. 0: one.</summary>
        public double Mass;
        /// <summary>It is never pushed by another team.</summary>
        public int Team;
        /// <summary>It is never pushed while it has no order.</summary>
        public bool HoldsPosition;
        /// <summary>Tick only sets its velocity; the game moves it, and calls ReportPosition.</summary>
        public bool MovedByGame;
        /// <summary>It stands at each link until CrossLink.</summary>
        public bool WaitsAtLinks;

        internal readonly Native.AgentSpec ToNative(System.IntPtr body) => new()
        {
            Size = Native.SizeOf<Native.AgentSpec>(), Body = body, Speed = Speed, Acceleration = Acceleration,
            TurnRate = TurnRate, Margin = Margin, Priority = Priority, Mass = Mass, Team = Team,
            HoldsPosition = Native.Flag(HoldsPosition), MovedByGame = Native.Flag(MovedByGame),
            WaitsAtLinks = Native.Flag(WaitsAtLinks)
        };

        internal static AgentSpec From(in Native.AgentSpec spec) => new()
        {
            Speed = spec.Speed, Acceleration = spec.Acceleration, TurnRate = spec.TurnRate, Margin = spec.Margin,
            Priority = spec.Priority, Mass = spec.Mass, Team = spec.Team, HoldsPosition = spec.HoldsPosition != 0,
            MovedByGame = spec.MovedByGame != 0, WaitsAtLinks = spec.WaitsAtLinks != 0
        };
    }

    public struct AgentStatus
    {
        public AgentState State;
        public Point3 At;
        /// <summary>Over the last tick or, if the game moves the agent, the one to aim for.</summary>
        public Point Velocity;
        /// <summary>A unit vector.</summary>
        public Point Heading;
    }

    public struct CrowdEvent
    {
        public ulong Agent;
        public EventKind Kind;
        public Point3 At;
        /// <summary>The far end of a link, or where a displaced agent was put.</summary>
        public Point3 To;
        /// <summary>With ReachedLink.</summary>
        public ulong Link;
        /// <summary>With Stuck.</summary>
        public string Reason;
    }
}
