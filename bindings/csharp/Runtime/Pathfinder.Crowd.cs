// The agents that Tick walks.
using System;

namespace Tusk
{
    public sealed unsafe partial class Pathfinder
    {
        /// <summary>
        /// With avoidance, agents steer round each other. With squeezing, a jammed one slips through as
        /// a last resort. A tick asks for at most <c>requestsPerTick</c> paths; 0 is the default.
        /// </summary>
        public void SetCrowdOptions(bool avoidance, bool squeezing = true, int requestsPerTick = 0)
        {
            var options = new Native.CrowdOptions
            {
                Size = Native.SizeOf<Native.CrowdOptions>(), Avoidance = Native.Flag(avoidance),
                NoSqueezing = Native.Flag(!squeezing), RequestsPerTick = requestsPerTick
            };
            Native.SetCrowdOptions(service, &options);
        }

        public ulong AddAgent(Body body, Point3 at, double speed) => AddAgent(body, at, new AgentSpec { Speed = speed });

        /// <summary>By default it faces along x.</summary>
        public ulong AddAgent(Body body, Point3 at, AgentSpec spec, Point heading = default)
        {
            Native.AgentSpec given = spec.ToNative(body.Address);
            given.At = at.Plan;
            given.Height = at.Z;
            given.Heading = heading;
            ulong id;
            Native.AgentAdd(service, &given, &id);
            body.KeepAlive();
            return id;
        }

        public void RemoveAgent(ulong agent) => Native.AgentRemove(service, agent);

        public AgentSpec SpecOf(ulong agent) => AgentSpec.From(NativeSpecOf(agent));

        /// <summary>It keeps its order and, unless another is given, its body.</summary>
        public void SetSpec(ulong agent, AgentSpec spec, Body? body = null)
        {
            Native.AgentSpec given = spec.ToNative(body?.Address ?? NativeSpecOf(agent).Body);
            Native.AgentSetSpec(service, agent, &given);
            body?.KeepAlive();
        }

        /// <summary>Here, 0 makes it stand still.</summary>
        public void SetSpeed(ulong agent, double speed) => Native.AgentSetSpeed(service, agent, speed);

        /// <summary>Cheap enough to call on every tick, which is how to chase.</summary>
        public void MoveTo(ulong agent, Point3 to, double range = 0) => Give(agent, Order.Near(to, range));

        public void Give(ulong agent, Order order)
        {
            fixed (Point* points = order.Points)
            fixed (double* heights = order.Heights)
            {
                Native.Order given = order.ToNative(points, heights);
                Native.AgentGive(service, agent, &given);
            }
        }

        /// <summary>Sends each member to its own place round the goal.</summary>
        public void GiveGroup(ReadOnlySpan<ulong> members, Order order)
        {
            fixed (Point* points = order.Points)
            fixed (double* heights = order.Heights)
            fixed (ulong* ids = &Native.First(members))
            {
                Native.Order given = order.ToNative(points, heights);
                Native.GiveGroup(service, ids, (nuint)members.Length, &given);
            }
        }

        public void Stop(ulong agent) => Native.AgentStop(service, agent);

        /// <summary>A knockback or a teleport. With no height, the agent follows its floor there.</summary>
        public void SetPosition(ulong agent, Point at) => Native.AgentSetPosition(service, agent, at);
        public void SetPosition(ulong agent, Point3 at) => Native.AgentSetPosition3d(service, agent, at);

        /// <summary>Where the game has moved an agent that is MovedByGame since the last tick.</summary>
        public void ReportPosition(ulong agent, Point at) => Native.AgentReportPosition(service, agent, at);
        public void ReportPosition(ulong agent, Point3 at) => Native.AgentReportPosition3d(service, agent, at);

        /// <summary>Puts an agent that waits at a link at the far end.</summary>
        public void CrossLink(ulong agent) => Native.AgentCrossLink(service, agent);

        public Point PositionOf(ulong agent) => StatusOf(agent).At.Plan;

        public AgentStatus StatusOf(ulong agent)
        {
            var status = new Native.AgentStatus { Size = Native.SizeOf<Native.AgentStatus>() };
            Native.AgentGetStatus(service, agent, &status);
            return new AgentStatus
            {
                State = (AgentState)status.State, At = new Point3(status.At, status.Height),
                Velocity = status.Velocity, Heading = status.Heading
            };
        }

        /// <summary>Null once the agent has arrived or been stopped.</summary>
        public Order? OrderOf(ulong agent)
        {
            using var lease = new Lease(service);
            var order = new Native.Order { Size = Native.SizeOf<Native.Order>() };
            int hasOrder;
            Native.AgentGetOrder(service, agent, &hasOrder, &order);
            return hasOrder != 0 ? Order.From(order) : (Order?)null;
        }

        /// <summary>Writes as much as fits of what it has left to walk, and returns how many points that has.</summary>
        public int PathOf(ulong agent, Span<Point3> points)
        {
            nuint count;
            fixed (Point3* first = points) Native.AgentGetPath3d(service, agent, first, (nuint)points.Length, &count);
            return (int)count;
        }

        /// <summary>Writes as many as fit of those whose bodies come within reach, nearest first, and returns how many there are.</summary>
        public int AgentsNear(Point at, double reach, Span<ulong> agents)
        {
            nuint count;
            fixed (ulong* ids = agents) Native.AgentsNear(service, at, reach, ids, (nuint)agents.Length, &count);
            return (int)count;
        }

        /// <summary>The same for one floor.</summary>
        public int AgentsNear(Point3 at, double reach, Span<ulong> agents)
        {
            nuint count;
            fixed (ulong* ids = agents) Native.AgentsNear3d(service, at, reach, ids, (nuint)agents.Length, &count);
            return (int)count;
        }

        public ulong[] Agents() => All<ulong>((ids, capacity, count) => Native.GetAgents(service, ids, capacity, count));

        Native.AgentSpec NativeSpecOf(ulong agent)
        {
            var spec = new Native.AgentSpec { Size = Native.SizeOf<Native.AgentSpec>() };
            Native.AgentGetSpec(service, agent, &spec);
            return spec;
        }
    }
}
