namespace Tusk
{
    /// <summary>Where to go. A point converts to the order to go there.</summary>
    public struct Order
    {
        public GoalKind Goal;
        public Point3 To;
        /// <summary>How near is near enough or, for AwayFrom, how far is far enough.</summary>
        public double Range;
        /// <summary>A goal in range counts only with no obstacle in between.</summary>
        public bool ClearLine;
        public ulong Obstacle;
        public Point[] Points;
        /// <summary>One for each of Points. Null: all are at the height of To.</summary>
        public double[] Heights;
        public ulong Seed;

        public static implicit operator Order(Point to) => Near(to, 0);
        public static implicit operator Order(Point3 to) => Near(to, 0);

        public static Order Near(Point3 to, double range) => new() { To = to, Range = range };

        public static Order ToObstacle(ulong obstacle, double range = 0) =>
            new() { Goal = GoalKind.Obstacle, Obstacle = obstacle, Range = range };

        /// <summary>To whichever is cheapest to reach.</summary>
        public static Order ToAnyOf(Point[] points, double range = 0) =>
            new() { Goal = GoalKind.AnyOf, Points = points, Range = range };

        public static Order AwayFrom(Point3 danger, double range) =>
            new() { Goal = GoalKind.AwayFrom, To = danger, Range = range };

        public static Order Wander(Point3 home, double range, ulong seed) =>
            new() { Goal = GoalKind.Wander, To = home, Range = range, Seed = seed };

        // The arguments are Points and Heights, which the caller holds still.
        internal readonly unsafe Native.Order ToNative(Point* points, double* heights)
        {
            int count = Points?.Length ?? 0;
            if (heights != null && Heights.Length != count)
                throw new TuskException($"{count} points cannot have {Heights.Length} heights", ErrorKind.Refused);
            return new Native.Order
            {
                Size = Native.SizeOf<Native.Order>(), Goal = (int)Goal, To = To.Plan, ToHeight = To.Z, Range = Range,
                ClearLine = Native.Flag(ClearLine), Obstacle = Obstacle, Seed = Seed,
                Points = points, PointCount = (nuint)count, Heights = heights
            };
        }

        internal static unsafe Order From(in Native.Order order) => new()
        {
            Goal = (GoalKind)order.Goal, To = new Point3(order.To, order.ToHeight), Range = order.Range,
            ClearLine = order.ClearLine != 0, Obstacle = order.Obstacle, Seed = order.Seed,
            Points = Native.Span(order.Points, order.PointCount).ToArray(),
            Heights = order.Heights != null ? Native.Span(order.Heights, order.PointCount).ToArray() : null
        };
    }

    /// <summary>The rest of a request. Zero is each field's default.</summary>
    public struct RequestOptions
    {
        /// <summary>Extra distance kept from walls, where there is room.</summary>
        public double Margin;
        /// <summary>How far a start that does not fit may be moved. 0: a tenth of the body's radius. Negative: not at all.</summary>
        public double Snap;
        /// <summary>Higher is served sooner.</summary>
        public int Priority;
        /// <summary>The game's own number for who asks. Requests that share one throttle and replace each other.</summary>
        public ulong Asker;
        /// <summary>Goes on to the shortest path.</summary>
        public bool Refine;
    }
}
